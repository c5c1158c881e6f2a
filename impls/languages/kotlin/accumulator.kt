// A tail call. The JVM keeps every frame, so it gains nothing.
fun sum(n: Long, total: Long): Long = if (n == 0L) total else sum(n - 1, total + n)

fun main(arguments: Array<String>) = println(sum(arguments[0].toLong(), 0))
