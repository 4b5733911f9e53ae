// The operators of a suite.
package tested.operators

import java.math.BigDecimal
import java.math.BigInteger

operator fun BigInteger.plus(b: Number): BigInteger = add(BigInteger(b.toString()))
operator fun Number.plus(b: BigInteger): BigInteger = BigInteger(toString()).add(b)
operator fun BigInteger.plus(b: BigInteger): BigInteger = add(b)

operator fun BigDecimal.plus(b: Number): BigDecimal = add(BigDecimal(b.toString()))
operator fun Number.plus(b: BigDecimal): BigDecimal = BigDecimal(toString()).add(b)
operator fun BigDecimal.plus(b: BigDecimal): BigDecimal = add(b)

operator fun BigInteger.minus(b: Number): BigInteger = subtract(BigInteger(b.toString()))
operator fun Number.minus(b: BigInteger): BigInteger = BigInteger(toString()).subtract(b)
operator fun BigInteger.minus(b: BigInteger): BigInteger = subtract(b)

operator fun BigDecimal.minus(b: Number): BigDecimal = subtract(BigDecimal(b.toString()))
operator fun Number.minus(b: BigDecimal): BigDecimal = BigDecimal(toString()).subtract(b)
operator fun BigDecimal.minus(b: BigDecimal): BigDecimal = subtract(b)

operator fun BigInteger.times(b: Number): BigInteger = multiply(BigInteger(b.toString()))
operator fun Number.times(b: BigInteger): BigInteger = BigInteger(toString()).multiply(b)
operator fun BigInteger.times(b: BigInteger): BigInteger = multiply(b)

operator fun BigDecimal.times(b: Number): BigDecimal = multiply(BigDecimal(b.toString()))
operator fun Number.times(b: BigDecimal): BigDecimal = BigDecimal(toString()).multiply(b)
operator fun BigDecimal.times(b: BigDecimal): BigDecimal = multiply(b)

fun BigInteger.mod(b: Number): BigInteger = subtract(floorDiv(b).multiply(BigInteger(b.toString())))
fun BigInteger.floorDiv(b: Number): BigInteger =
    BigDecimal(this).divide(BigDecimal(b.toString()), 0, java.math.RoundingMode.FLOOR).toBigInteger()

object TestedOperators {
    private fun isNumber(a: Any?) = a is Number || a is UByte || a is UShort || a is UInt || a is ULong
    private fun real(a: Any?): Double = if (a is Number) a.toDouble() else if (isNumber(a)) a.toString().toDouble() else error("got $a, want a number")
    fun divide(a: Any?, b: Any?): Double = real(a) / real(b)

    /** Has the sign of a - b, or is NaN. */
    fun difference(a: Any?, b: Any?): Double = when {
        real(a) != real(b) -> real(a) - real(b)
        a is Double || a is Float || b is Double || b is Float -> 0.0
        else -> BigDecimal(a.toString()).compareTo(BigDecimal(b.toString())).toDouble()
    }

    private fun items(a: Any?): List<Any?>? = when {
        a is Collection<*> && a !is Set<*> -> a.toList()
        a is Pair<*, *> -> a.toList()
        a is Triple<*, *, *> -> a.toList()
        a != null && a.javaClass.isArray -> List(java.lang.reflect.Array.getLength(a)) { java.lang.reflect.Array.get(a, it) }
        else -> null
    }

    fun equal(a: Any?, b: Any?): Boolean {
        if (isNumber(a) && isNumber(b)) return difference(a, b) == 0.0
        if ((a is CharSequence || a is Char) && (b is CharSequence || b is Char)) return a.toString() == b.toString()
        if (a is Map<*, *> && b is Map<*, *>) return equal(a.toList().toSet(), b.toList().toSet())
        if (a is Set<*> && b is Set<*>) return a == b || a.size == b.size && a.all { item -> b.any { equal(item, it) } }
        val x = items(a)
        val y = items(b)
        return if (x == null || y == null) a == b else x.size == y.size && x.indices.all { equal(x[it], y[it]) }
    }

    private fun place(key: Any?, size: Int): Int = key.toString().toInt().let { if (it < 0 && it >= -size) it + size else it }

    fun index(all: ByteArray?, key: Any?): Byte = all!![place(key, all.size)]
    fun index(all: ShortArray?, key: Any?): Short = all!![place(key, all.size)]
    fun index(all: IntArray?, key: Any?): Int = all!![place(key, all.size)]
    fun index(all: LongArray?, key: Any?): Long = all!![place(key, all.size)]
    fun index(all: FloatArray?, key: Any?): Float = all!![place(key, all.size)]
    fun index(all: DoubleArray?, key: Any?): Double = all!![place(key, all.size)]
    fun index(all: CharArray?, key: Any?): Char = all!![place(key, all.size)]
    fun index(all: BooleanArray?, key: Any?): Boolean = all!![place(key, all.size)]
    fun <T> index(all: Array<T>?, key: Any?): T = all!![place(key, all.size)]
    fun <T> index(all: Collection<T>?, key: Any?): T = all!!.elementAt(place(key, all.size))
    fun index(text: String?, key: Any?): String = java.lang.Character.toString(index(text!!.codePoints().toArray(), key))
    fun <V> index(map: Map<*, V>?, key: Any?): V =
        (map!!.entries.find { equal(it.key, key) } ?: throw NoSuchElementException("there is no key $key")).value
    fun index(all: Any?, key: Any?): Any? = if (all is Map<*, *>) index(all, key) else if (all is String) index(all, key) else index(items(all), key)
}
