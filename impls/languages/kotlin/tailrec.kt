// The modifier has the compiler turn the tail call into a loop.
tailrec fun sum(n: Long, total: Long): Long = if (n == 0L) total else sum(n - 1, total + n)

fun main(arguments: Array<String>) = println(sum(arguments[0].toLong(), 0))
