// The definition as it is written, with work left after the call.
fun sum(n: Long): Long = if (n == 0L) 0 else sum(n - 1) + n

fun main(arguments: Array<String>) = println(sum(arguments[0].toLong()))
