# A tail call. Python keeps every frame, so it gains nothing.
import sys


def sum_to(n: int, total: int) -> int:
    return total if n == 0 else sum_to(n - 1, total + n)


print(sum_to(int(sys.argv[1]), 0))
