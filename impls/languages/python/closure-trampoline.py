# Each step returns its tail call as a closure, and one loop makes it.
import sys


def sum_to(n: int, total: int) -> object:
    return total if n == 0 else lambda: sum_to(n - 1, total + n)


def trampoline(step: object) -> object:
    while callable(step):
        step = step()
    return step


print(trampoline(sum_to(int(sys.argv[1]), 0)))
