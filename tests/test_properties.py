"""Seeded properties of the number parser and the threshold search, called through ctypes."""

import ctypes
import re
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from support import BUILD

LIBRARY = ctypes.CDLL(str(BUILD / "tests/properties.so"))
LIBRARY.parse_count.restype = LIBRARY.parse_size.restype = ctypes.c_char_p
NO_N = 2**64 - 1
EXACT, NONE = 0, 1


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


class Model(ctypes.Structure):
    """As in tests/unit/model_search.c."""
    _fields_ = [(name, ctypes.c_double if name == "assumed_slope" else ctypes.c_ulong) for name in
                "stack base stair_bytes stair_levels depth_limit assumed_slope range "
                "completes_at overflows_at probes status".split()]

    def search(self):
        LIBRARY.search_model(ctypes.byref(self))
        return self

    def truth(self):
        if self.base > self.stack:
            return -1
        stairs = (self.stack - self.base) // self.stair_bytes
        return min((stairs + 1) * self.stair_levels - 1, self.depth_limit)


STAIRS = {"stair_bytes": st.integers(2, 4096).map(lambda words: 16 * words),
          "stair_levels": st.integers(1, 8)}


@given(st.builds(Model, stack=st.integers(2**16, 2**23), base=st.integers(0, 2000),
                 depth_limit=st.just(NO_N), **STAIRS))
def test_a_known_slope_gives_the_exact_threshold_in_ten_probes(model):
    model.assumed_slope = model.stair_bytes / model.stair_levels
    assert (model.search().status, model.completes_at) == (EXACT, model.truth())
    assert model.overflows_at == model.completes_at + 1 and model.probes <= 10


@given(st.builds(Model, stack=st.integers(2**12, 2**33), base=st.integers(0, 100_000),
                 depth_limit=st.just(NO_N) | st.integers(0, 10**6),
                 assumed_slope=st.floats(0.01, 10**6), **STAIRS))
def test_a_wrong_prediction_costs_probes_but_never_the_answer(model):
    assert (model.search().status, model.overflows_at) == (EXACT, model.truth() + 1)
    assert model.probes <= 70


@given(st.builds(Model, stack=st.integers(2**12, 2**30), base=st.integers(0, 10_000),
                 depth_limit=st.just(NO_N), range=st.integers(1, 10**9), **STAIRS))
def test_without_a_slope_it_is_exact_within_the_range_and_claims_nothing_past_it(model):
    model.search()
    if model.truth() < model.range:
        assert (model.status, model.overflows_at) == (EXACT, model.truth() + 1)
    else:
        assert (model.status, model.completes_at, model.overflows_at) == (NONE, model.range, NO_N)
