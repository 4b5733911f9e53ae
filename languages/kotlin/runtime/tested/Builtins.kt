// The built-in functions of a suite. Overloads keep the type of the elements where the compiler knows it.
package tested.builtins

import java.lang.reflect.InvocationTargetException

object TestedBuiltins {
    // A sequence stands for a generator, so it goes on where next has left it.
    private val started = java.util.IdentityHashMap<Sequence<*>, Iterator<*>>()

    fun str(value: Any?): String = value.toString()

    fun len(value: Any?): Int = when {
        value is Collection<*> -> value.size
        value is Map<*, *> -> value.size
        value is CharSequence -> Character.codePointCount(value, 0, value.length)
        value != null && value.javaClass.isArray -> java.lang.reflect.Array.getLength(value)
        else -> (call(value, "size", "getSize", "length", "getLength") as Number).toInt()
    }

    fun <T> list(all: Iterable<T>): List<T> = all.toList()

    fun list(value: Any?): List<Any?> =
        if (value != null && value.javaClass.isArray) List(len(value)) { java.lang.reflect.Array.get(value, it) }
        else iterator(value).asSequence().toList()

    fun <T> next(iterator: Iterator<T>): T = iterator.next()

    fun next(value: Any?): Any? = when (value) {
        is Iterator<*> -> value.next()
        is Sequence<*> -> started.getOrPut(value) { value.iterator() }.next()
        else -> call(value, "next")
    }

    private fun iterator(value: Any?): Iterator<*> = when (value) {
        is Iterable<*> -> value.iterator()
        is Iterator<*> -> value
        is Sequence<*> -> started[value] ?: value.iterator()
        is Map<*, *> -> value.keys.iterator()
        is CharSequence -> value.codePoints().toArray().map { Character.toString(it) }.iterator()
        else -> call(value, "iterator") as Iterator<*>
    }

    // Calls the first of some methods that an object has.
    private fun call(owner: Any?, vararg names: String): Any? {
        val methods = owner?.javaClass?.methods.orEmpty().filter { it.parameterCount == 0 }
        val method = names.firstNotNullOfOrNull { name -> methods.find { it.name == name && it.trySetAccessible() } }
            ?: throw UnsupportedOperationException("${owner?.javaClass?.simpleName} has no ${names[0]}")
        try {
            return method.invoke(owner)
        } catch (e: InvocationTargetException) {
            throw e.targetException
        }
    }
}
