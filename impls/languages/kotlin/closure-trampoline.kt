// Each step returns its tail call as a closure, and one loop makes it.
sealed class Step
class Done(val total: Long) : Step()
class Call(val next: () -> Step) : Step()

fun sum(n: Long, total: Long): Step = if (n == 0L) Done(total) else Call { sum(n - 1, total + n) }

fun trampoline(first: Step): Long {
    var step = first
    while (step is Call) step = step.next()
    return (step as Done).total
}

fun main(arguments: Array<String>) = println(trampoline(sum(arguments[0].toLong(), 0)))
