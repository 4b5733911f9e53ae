// The solution to the conformance suite; see docs/pack-kit.md.
import java.io.File
import java.math.BigDecimal
import java.math.BigInteger
import kotlin.system.exitProcess

const val GREETING = "hello"
private var count = 0

fun main(arguments: Array<String>) {
    when (arguments.firstOrNull()) {
        "list" -> arguments.drop(1).forEach(::writeText)
        "copy" -> System.`in`.copyTo(System.out)
        "count" -> writeCount()
        "exit" -> exitNow()
    }
}

fun writeText(text: String) = println(text)
fun writeError(text: String) = System.err.println(text)
fun writeCount() = println(++count)
fun writeFileLine(name: String) = println(File(name).readLines().first())
fun copyLine() = println(readln())
fun askLine(prompt: String) { print(prompt); copyLine() }
fun raiseError(text: String): Nothing = error(text)
fun joinTexts(left: String, right: String) = left + right
fun difference(left: Int, right: Int) = left - right
fun greet(name: String = "world") = "hello $name"

fun exitNow() {
    println("leaving")
    exitProcess(3)
}

class Tally(var total: Int) {
    fun add(amount: Int): Int {
        total += amount
        return total
    }
}

fun echoInteger(value: Int) = value
fun echoInt8(value: Byte) = value
fun echoInt16(value: Short) = value
fun echoInt32(value: Int) = value
fun echoInt64(value: Long) = value
fun echoUint8(value: UByte) = value
fun echoUint16(value: UShort) = value
fun echoUint32(value: UInt) = value
fun echoUint64(value: ULong) = value
fun echoBigint(value: BigInteger) = value
fun echoReal(value: Double) = value
fun echoSinglePrecision(value: Float) = value
fun echoDoublePrecision(value: Double) = value
fun echoDoubleExtended(value: BigDecimal) = value
fun echoFixedPrecision(value: BigDecimal) = value
fun echoText(value: String) = value
fun echoString(value: String) = value
fun echoChar(value: Char) = value
fun echoBoolean(value: Boolean) = value
fun echoNothing(value: Any?) = value
fun echoNull(value: Any?) = value
fun echoUndefined(value: Any?) = value
fun echoSequence(value: List<Int>) = value
fun echoList(value: List<Int>) = value
fun echoTuple(value: List<Int>) = value
fun echoArray(value: Array<Int>) = value
fun echoSet(value: Set<Int>) = value
fun echoMap(value: Map<String, Int>) = value
fun echoDictionary(value: Map<String, Int>) = value
fun echoObject(value: Map<String, Int>) = value
fun echoNested(value: List<List<Int>>) = value
fun echoTable(value: Map<String, List<Double>>) = value
fun echoAny(value: Any) = value
fun echoMixed(value: List<Any>) = value
