# The definition as it is written, with work left after the call. It overflows Python's own limit,
# at a depth of 1,000.
import sys


def sum_to(n: int) -> int:
    return 0 if n == 0 else sum_to(n - 1) + n


print(sum_to(int(sys.argv[1])))
