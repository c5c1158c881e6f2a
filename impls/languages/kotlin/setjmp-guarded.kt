// A handler around the tail call must outlive it, so it is no longer a tail call. The compiler
// only warns.
tailrec fun sum(n: Long, total: Long): Long =
    if (n == 0L) total
    else try { sum(n - 1, total + n) } catch (e: ArithmeticException) { sum(n - 1, total) }

fun main(arguments: Array<String>) = println(sum(arguments[0].toLong(), 0))
