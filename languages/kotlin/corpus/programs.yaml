- name: reads lines to the end
  source: |
    var total = 0

    fun main() {
        val name = readln()
        generateSequence(::readLine).forEach { total += it.toInt() }
        println("$name: %.1f".format(total / 2.0))
    }
  runs: [{stdin: "Ann\n1\n2\n"}, {stdin: "Bo\nx\nunread\n"}]
- name: main in an object
  source: |
    package school.week1

    object App {
        @JvmStatic
        fun main(args: Array<String>) = println(args.joinToString("+") + " " + javaClass.name)
    }
  runs: [{arguments: [a, "b c"]}]
- name: main in a companion
  source: |
    class Counter(var count: Int = 0) {
        companion object {
            private val shared = Counter()

            @JvmStatic
            fun main(args: Array<String>) {
                println(++shared.count + java.util.Scanner(System.`in`).nextInt())
            }
        }
    }
  runs: [{stdin: "4 5\n"}]
- name: named file with a hook and a thread
  source: |
    @file:JvmName("Shop")

    import kotlin.concurrent.thread
    import kotlin.system.exitProcess

    fun main(args: Array<String>) {
        Runtime.getRuntime().addShutdownHook(thread(start = false) { println("closed") })
        thread { println(Thread.currentThread().name) }.join()
        if (args.isNotEmpty()) exitProcess(3)
    }
  runs: [{}, {arguments: [stop]}]
- name: uncaught handler
  source: |
    fun main() {
        Thread.setDefaultUncaughtExceptionHandler { _, e -> println("failed: ${e.message}") }
        require(readln().isEmpty()) { "not empty" }
    }
  runs: [{stdin: "x\n"}]
- name: supplied package and a file
  files:
    geo/Shape.kt: "package geo\n\ndata class Square(val side: Int)\n"
    sides.txt: "2\n3\n"
  source: |
    import geo.Square
    import java.io.File

    fun main() = println(File("sides.txt").readLines().map { Square(it.toInt()) }.associateWith { it.side * it.side })
  runs: [{}]
- name: range that stops early
  source: |
    fun main() = println((1 until readln().toInt()).sum())
  right: |
    fun main() = println((1..readln().toInt()).sum())
  runs: [{stdin: "4\n"}]
