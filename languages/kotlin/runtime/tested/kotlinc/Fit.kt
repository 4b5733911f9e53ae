package tested.kotlinc

import java.math.BigDecimal
import java.math.BigInteger
import java.util.LinkedList
import java.util.TreeMap
import java.util.TreeSet
import kotlin.reflect.KClass
import kotlin.reflect.KType
import kotlin.reflect.typeOf

/** Gives a suite's literal the type that the compiler expects in its place. */
inline fun <reified T> fit(value: Any?): T = convert(value, typeOf<T>()) as T

fun convert(value: Any?, type: KType?): Any? {
    val target = (type?.classifier as? KClass<*>)?.javaObjectType ?: return value
    val parts = type.arguments.map { it.type }
    return when (value) {
        is Map<*, *> -> {
            val map = value.entries.associate { convert(it.key, parts.getOrNull(0)) to convert(it.value, parts.getOrNull(1)) }
            if (target.isAssignableFrom(LinkedHashMap::class.java)) LinkedHashMap(map) else TreeMap(map)
        }
        is Array<*> -> convert(value.toList(), type)
        is Collection<*> -> if (target.isArray) array(value, target.componentType, parts.getOrNull(0)) else collection(value, target, parts.getOrNull(0))
        else -> scalar(value, target)
    }
}

private fun array(items: Collection<*>, component: Class<*>, element: KType?): Any {
    val array = java.lang.reflect.Array.newInstance(component, items.size)
    for ((i, item) in items.withIndex()) {
        java.lang.reflect.Array.set(array, i, if (element == null) scalar(item, component.kotlin.javaObjectType) else convert(item, element))
    }
    return array
}

private fun collection(items: Collection<*>, target: Class<*>, element: KType?): Any {
    val empty: List<MutableCollection<Any?>> =
        if (items is Set<*>) listOf(LinkedHashSet(), TreeSet()) else listOf(ArrayList(), LinkedList(), ArrayDeque(), java.util.ArrayDeque())
    return items.mapTo(empty.first(target::isInstance)) { convert(it, element) }
}

private fun scalar(value: Any?, target: Class<*>): Any? =
    when (if (value == null) Any::class else target.kotlin) {
        Byte::class -> value.toString().toByte()
        Short::class -> value.toString().toShort()
        Long::class -> value.toString().toLong()
        Float::class -> (value as Number).toFloat()
        Double::class -> (value as Number).toDouble()
        BigInteger::class -> BigInteger(value.toString())
        BigDecimal::class -> BigDecimal(value.toString())
        Char::class -> value.toString().single()
        else -> value
    }
