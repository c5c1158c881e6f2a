"""Seeded properties of the number parser and the threshold search, called through ctypes."""

import ctypes
import math
import re
from fractions import Fraction

from hypothesis import example, given, settings
from hypothesis import strategies as st

from support import BUILD

LIBRARY = ctypes.CDLL(str(BUILD / "tests/properties.so"))
LIBRARY.parse_count.restype = LIBRARY.parse_size.restype = ctypes.c_char_p
NONE = 2**64 - 1


def parse(text, parser=LIBRARY.parse_count):
    value = ctypes.c_ulong()
    return None if parser(text.encode(), ctypes.byref(value)) else value.value


@given(st.integers(0, 2**63 - 1), st.sampled_from(["{}", "{:,}", "{:_}", " +{} ", "{}e0"]))
def test_every_way_to_write_a_count_reads_back(n, form):
    assert parse(form.format(n)) == n


@given(st.integers(2**63, 2**200) | st.integers(max_value=-1))
def test_counts_out_of_range_never_wrap(n):
    assert parse(str(n)) is None


@given(st.text("0123456789,._ekM-+ ", max_size=9)
       | st.from_regex(r"\A[0-9]{1,4}\.[0-9]{1,4}[kM]\Z"))
def test_what_is_accepted_is_read_exactly(text):
    value = parse(text)
    if value is not None:
        number, unit = re.fullmatch(r"(.*?) *([kM]?)", text.strip()).groups()
        assert re.fullmatch(r"[^,]*|\+?[1-9][\d_]{0,2}(,\d{3}(?!\d)[\d_]*)+[^,]*", number)
        assert value == Fraction(re.sub("[,_]", "", number)) * {"": 1, "k": 10**3, "M": 10**6}[unit]


@given(st.integers(1, 1024), st.integers(1, 3), st.sampled_from(["", "B", "iB"]), st.booleans())
def test_sizes_are_powers_of_1024(count, power, ending, lower):
    text = f"{count}{' KMG'[power]}{ending}"
    assert parse(text.lower() if lower else text, LIBRARY.parse_size) == count * 1024**power


INCONCLUSIVE, OVERFLOWS, REFUSES, FITS = range(4)
EXACT, RESERVE = 1, 4400
FLAT, HALVING, SQUARE_ROOT, LINE, N_LOG_N, SQUARE, DOUBLING = range(7)
DEPTHS = [lambda n: 0, int.bit_length, math.isqrt, lambda n: n, lambda n: n * n.bit_length(),
          lambda n: n * n, lambda n: 2 ** min(n, 100)]


class Recursion(ctypes.Structure):
    """As in tests/unit/simulation.h."""
    _fields_ = [*((name, ctypes.c_ulong) for name in
                  "shape stair_bytes stair_levels base scratch onset period phase deepest cut tooth "
                  "odd_n odd_bytes limit checks_late hangs_from runs_elsewhere range exponential jitter "
                  "has_jit knows_stack_size fails_when_called_twice".split()),
                ("seconds_per_n_squared", ctypes.c_double), ("time_base", ctypes.c_double)]

    def search(self, stack):
        answer = (ctypes.c_ulong * 9)()
        LIBRARY.simulate_for_python(ctypes.byref(self), ctypes.c_size_t(stack), answer)
        return dict(zip("verdict status completes_at refuses_at overflows_at tried_to probes "
                        "safe_limit peak".split(), answer))

    def is_too_deep(self, n, stack):
        depth = min(DEPTHS[self.shape](n), self.deepest or NONE)
        peak = max(self.scratch, depth // self.stair_levels * self.stair_bytes)
        return self.base + peak > stack - RESERVE

    def first_overflow(self, stack):
        """Worked out from the definition, wherever the recursion runs."""
        if self.base + self.scratch > stack - RESERVE:
            return 0
        low, high = 0, 2**63
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self.is_too_deep(middle, stack) else (middle + 1, high)
        n = max(low, self.onset)
        while low < (self.tooth or 2**63) and (n % (self.tooth or NONE) < low or n % (self.period or 1) != self.phase):
            n += max(1, low - n % (self.tooth or NONE))
            if self.tooth and n > self.onset + 20 * self.tooth:
                return NONE
        is_refused_first = self.limit and not self.checks_late and n > self.limit
        return NONE if is_refused_first or low >= (self.tooth or 2**63) or n > (self.cut or NONE) else n


def sometimes(low, high):
    """Spread evenly over the orders of magnitude."""
    return st.just(0) | st.floats(math.log(low), math.log(high)).map(lambda x: round(math.exp(x)))


STACKS = st.integers(16, 2048).map(lambda pages: 4096 * pages)
STAIRS = {"stair_bytes": st.integers(1, 4096).map(lambda words: 16 * words) | st.just(32),
          "stair_levels": st.integers(1, 8), "base": st.integers(0, 2000)}
# A compiler puts several levels in one frame only while that frame is small.
LINES = st.builds(Recursion, shape=st.just(LINE), **STAIRS).filter(
    lambda line: line.stair_levels == 1 or line.stair_bytes <= 2048)
RECURSIONS = st.builds(
    Recursion, shape=st.integers(FLAT, DOUBLING), scratch=sometimes(100, 200_000),
    onset=sometimes(2, 2 * 10**6), period=st.sampled_from([0, 2]), deepest=sometimes(2, 10**6),
    limit=sometimes(2, 10**6), checks_late=st.booleans(), range=sometimes(10**4, 10**7), **STAIRS)


def runs_to_find_the_exact_threshold(recursion, stack):
    found = recursion.search(stack)
    assert (found["status"], found["overflows_at"]) == (EXACT, recursion.first_overflow(stack))
    assert found["overflows_at"] == (found["completes_at"] + 1) % 2**64
    return found["probes"]


@settings(max_examples=500)
@given(LINES, STACKS)
def test_the_threshold_of_a_line_with_one_frame_per_level_takes_four_runs(recursion, stack):
    recursion.stair_levels = 1
    assert runs_to_find_the_exact_threshold(recursion, stack) <= 4


@settings(max_examples=500)
@given(LINES, STACKS)
def test_the_threshold_of_a_line_with_inlined_levels_takes_fewer_runs_than_a_bisection(recursion, stack):
    # A bisection takes about 30 runs. The search needs over ten only where one large frame holds many levels.
    assert runs_to_find_the_exact_threshold(recursion, stack) <= 24


def test_the_threshold_of_a_small_frame_with_inlined_levels_takes_ten_runs():
    assert runs_to_find_the_exact_threshold(Recursion(shape=LINE, stair_bytes=80, stair_levels=7), 143360) <= 10


@settings(max_examples=1500)
@example(Recursion(shape=N_LOG_N, stair_bytes=624, stair_levels=1, period=2), False, False, 65536)
@example(Recursion(shape=N_LOG_N, stair_bytes=32, stair_levels=2, scratch=59515, period=2), False, False, 65536)
@example(Recursion(shape=LINE, stair_bytes=32, stair_levels=1, onset=1208236, period=2, limit=133571,
                   checks_late=True), False, False, 65536)
@given(RECURSIONS, st.booleans(), st.sampled_from([False, False, False, True]), STACKS)
def test_no_verdict_is_safe_for_a_recursion_that_overflows_within_its_reach(
        recursion, is_odd, runs_elsewhere, stack):
    recursion.phase = is_odd if recursion.period else 0
    truth = recursion.first_overflow(stack)
    recursion.runs_elsewhere = runs_elsewhere
    found = recursion.search(stack)
    reach = recursion.range or max(2**20, stack // 8)
    if found["verdict"] in (REFUSES, FITS):
        assert truth > max(reach, found["tried_to"])
    if found["verdict"] == OVERFLOWS and not runs_elsewhere:
        assert found["overflows_at"] >= truth if recursion.period else found["overflows_at"] == truth
    assert found["safe_limit"] == NONE or found["safe_limit"] < truth
    assert found["probes"] <= 300


@settings(max_examples=1500)
@given(RECURSIONS, st.integers(0, 16), st.integers(0, 15), sometimes(10, 10**6), sometimes(10, 10**6), STACKS)
def test_an_irregular_stack_gets_no_limit_above_its_first_overflow(recursion, period, phase, cut, tooth, stack):
    recursion.period, recursion.phase, recursion.cut, recursion.tooth = period, phase % (period or 1), cut, tooth
    found = recursion.search(stack)
    assert found["safe_limit"] == NONE or found["safe_limit"] < recursion.first_overflow(stack)
    assert found["overflows_at"] == NONE or found["verdict"] == OVERFLOWS
