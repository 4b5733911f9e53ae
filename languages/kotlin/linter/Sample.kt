// ktlint lints this once, so that the classes that it loads for common constructs and remarks get into the archive.
class Tally(val words: List<String>) {
    fun longest(): Int {
        return words.map { it.length }.maxOrNull()?:0
    }
}

fun main() {
    for (i in 1..3) if (i > 1) println("${Tally(listOf("a")).longest()}")
}
