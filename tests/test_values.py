"""Every case gives the right value. Python's integers check the references themselves."""

import functools
import math
import random
import sys

import pytest

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def fib(n):
    current, following = 0, 1
    for _ in range(n):
        current, following = following, current + following
    return current


def sum_quotients(n):
    return sum(i // ((i + 1) % 1000) for i in range(1, n + 1) if (i + 1) % 1000)


# Each function, with the sizes at which it crosses a machine word.
TRUTH = {
    "fib": (fib, [7, 10, 30, 93, 94, 187, 10_000, 20_000]),
    "sum": (lambda n: n * (n + 1) // 2, [3, 10, 65_536, 100_000]),
    "factorial": (math.factorial, [3, 13, 21, 10_000]),
    "sum-squares": (lambda n: n * (n + 1) * (2 * n + 1) // 6, [3, 1861]),
    "sum-quotients": (sum_quotients, [998, 999, 1000, 10_000]),
    "fib-u64": (lambda n: fib(n) % 2**64, [20, 93, 94, 10_000]),
    "factorial-u64": (lambda n: math.factorial(n) % 2**64, [*range(3, 68, 3), 20, 65, 67]),
    "parity": (lambda n: 1 - n % 2, [7, 8, 100_001]),
    "tree-sum": (lambda n: n * (n + 1) // 2, [3, 4, 5, 6, 100_000]),
    "list-map": (lambda n: sum(i * i * i for i in range(n + 1)) % 2**64, [3, 92_681, 92_682]),
    "interpreter": (lambda n: n * (n + 1) // 2, [3, 65_536]),
    "tail-call": (lambda n: n * (n + 1) // 2, [7, 8, 9]),
}


@pytest.mark.parametrize("function", TRUTH)
def test_every_case_agrees_with_python(recbench, catalog, function):
    truth, boundaries = TRUTH[function]
    sizes = [0, 1, 2, *boundaries, *random.Random(function).sample(range(100, 3000), 3)]
    for n in sizes:
        assert recbench(f"eval {function} {n}").stdout == f"{truth(n)}\n"
    # `stack` checks each case against the same reference that `eval` has just passed.
    records = recbench.records(f"stack {function} {' '.join(map(str, sizes))} -b all --stack 64M")
    assert {record["status"] for record in records} == {"ok"}
    (described,) = [f for f in catalog["functions"] if f["name"] == function]
    assert len({(r["strategy"], r["build"]) for r in records}) == sum(
        len(catalog["builds"]) - len(s.get("unavailable", {})) for s in described["strategies"])


def test_fib_10000_prints_in_full_from_every_case_that_can_reach_it(recbench, catalog, builds):
    expected = f"{fib(10_000)}\n"
    assert len(expected) == 2091
    (described,) = [f for f in catalog["functions"] if f["name"] == "fib"]
    for strategy in described["strategies"]:
        for build in set(builds) - set(strategy.get("unavailable", {})):
            if strategy["name"] not in ("naive", "explicit-stack-tree"):
                done = recbench(f"eval fib 10000 -s {strategy['name']} -b {build}")
                assert done.stdout == expected


@pytest.mark.parametrize("function, expected", [
    ("sum", 50000005000000), ("sum-squares", 333333383333335000000),
    ("sum-quotients", 374200932236)])
def test_ten_million_terms(recbench, function, expected):
    assert recbench(f"eval {function} 10000000").stdout == f"{expected}\n"
    records = recbench.records(f"stack {function} 10000000 --stack 512M -b all -s trampoline,loop")
    assert {record["status"] for record in records} == {"ok"}


def test_fast_doubling_at_a_million(recbench):
    digits = recbench("eval fib 1000000 -s divide-and-conquer").stdout.strip()
    low_bits = functools.reduce(lambda value, digit: (10 * value + int(digit)) % 2**128, digits, 0)
    assert low_bits == 123785022675589311052109717904557544635


def test_the_exponential_tree_ends_at_its_time_limit(recbench):
    done = recbench("eval fib 10000 -s naive --timeout 0.3", code=3)
    assert done.stdout == ""
    assert "exponential" in done.stderr and "naive-linear" in done.stderr
