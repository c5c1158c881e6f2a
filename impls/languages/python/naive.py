# The definition as it is written, with work left after the call. Python refuses at a depth of
# 1,000.
import sys


def sum_to(n: int) -> int:
    return 0 if n == 0 else sum_to(n - 1) + n


print(sum_to(int(sys.argv[1])))
