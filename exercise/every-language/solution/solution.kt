fun turn(c: Char): Char =
    when (c) {
        in 'a'..'m', in 'A'..'M' -> c + 13
        in 'n'..'z', in 'N'..'Z' -> c - 13
        else -> c
    }

fun rot13(text: String): String = text.map(::turn).joinToString("")

fun main() {
    generateSequence(::readLine).forEach { println(rot13(it)) }
}
