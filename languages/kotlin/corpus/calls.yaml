- name: primitive arrays and mutable lists
  source: |
    fun largest(numbers: IntArray) = numbers.max()

    fun doubled(numbers: MutableList<Int>) = numbers.apply { replaceAll { 2 * it } }
  calls:
    - expression: largest([3, 9, 4])
    - expression: doubled([1, 2])
  driver: |
    fun main() = println("${largest(intArrayOf(3, 9, 4))}\n---\n${doubled(mutableListOf(1, 2))}\n---")
- name: own Pair beside a map
  source: |
    class Pair(val left: Int, val right: Int)

    tailrec fun gcd(pair: Pair): Int = if (pair.right == 0) pair.left else gcd(Pair(pair.right, pair.left % pair.right))

    fun total(prices: Map<String, Int>) = prices.values.sum()
  calls:
    - expression: gcd(Pair(12, 18))
    - expression: 'total({"a": 1, "b": 2})'
  driver: |
    fun main() = println("${gcd(Pair(12, 18))}\n---\n${total(mapOf("a" to 1, "b" to 2))}\n---")
- name: wrong own maxOf
  source: |
    fun maxOf(a: Number, b: Number) = a
  right: |
    fun maxOf(a: Number, b: Number) = if (a.toDouble() > b.toDouble()) a else b
  calls:
    - expression: max_of(1, 2)
  driver: |
    fun main() = println("${maxOf(1, 2)}\n---")
