// The handler covers only the step, so the call is a tail call again.
fun tryStep(n: Long, total: Long): Long = try { total + n } catch (e: ArithmeticException) { total }

tailrec fun sum(n: Long, total: Long): Long = if (n == 0L) total else sum(n - 1, tryStep(n, total))

fun main(arguments: Array<String>) = println(sum(arguments[0].toLong(), 0))
