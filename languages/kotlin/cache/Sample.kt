// Compiling this loads the classes that the compiler needs for most submissions, for the archive.
enum class Side { LEFT, RIGHT }

data class Point(val x: Int, val y: Double = 0.0)

class Path(private val points: MutableList<Point> = mutableListOf()) {
    val size get() = points.size

    fun add(point: Point?) = apply { points += point ?: throw IllegalArgumentException("no point") }

    companion object {
        const val LIMIT = 10
    }
}

fun <T> describe(value: T): String = when (value) {
    is Side -> value.name.lowercase()
    is Int -> if (value in 1..Path.LIMIT) "small" else "large"
    else -> "other $value"
}

fun main() {
    val path = Path()
    var total = 0L
    for (i in 0 until 3) {
        while (total < i) total++
        try {
            path.add(readlnOrNull()?.split(" ")?.map { it.toInt() }?.let { Point(it[0]) })
        } catch (e: Exception) {
            println(e.message)
        }
    }
    for ((key, value) in mapOf("a" to setOf(1))) println(describe(arrayOf(key, value)))
}
