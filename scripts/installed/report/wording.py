"""Figures and statuses in words, the same in every table, plot and sentence."""

import math
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Optional

from .results import FAULTS, Record

NOT_MEASURED = "–"
BUSY = "The machine was busy, so some of these times are less exact."


def printable(text: str) -> str:
    """Replaces control codes, which would steer a terminal, with spaces."""
    return "".join(character if character.isprintable() else " " for character in text)


def rounded(value: float, digits: int = 3) -> str:
    """Writes the value to that many significant digits, and never in exponent form."""
    value = float(f"{value:.{digits}g}")
    return f"{value:,.12f}".rstrip("0").rstrip(".")


def scaled(value: float, base: int, units: Sequence[str]) -> str:
    """Writes the value in the largest unit that leaves at least 1. Each unit is `base` times the
    one before."""
    for unit in units:
        if value < base or unit == units[-1]:
            break
        value /= base
    return f"{value:,.0f}{unit}" if value >= 100 else f"{rounded(value)}{unit}"


def size(value: float) -> str:
    return scaled(value, 1024, (" B", " KiB", " MiB", " GiB"))


def duration(ns: float) -> str:
    return scaled(ns, 1000, (" ns", " µs", " ms", " s"))


def short_count(value: float) -> str:
    return scaled(value, 1000, ("", "k", "M", "G"))


def at_least(count: int) -> str:
    """Writes a count to three digits. It is rounded down, so that it claims no n that was not
    run."""
    dropped_digits = max(0, len(str(count)) - 3)
    return short_count(count - count % 10 ** dropped_digits)


def ratio(value: float) -> str:
    return f"{rounded(value)}×"


def time_ratio(record: Record) -> str:
    """Writes a ratio with no more digits than its interval supports, and never more than three."""
    if record.get("equals_baseline"):
        return "equal"
    if record["strategy"] == record.get("baseline"):
        return "1×"
    digits = min(record.get("ratio_digits", 3), 3)
    decimals = digits - 1 - math.floor(math.log10(record["ratio"]))
    return f"{round(record['ratio'], decimals):,.{max(decimals, 0)}f}×"


def listed(names: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def kept_memory(strategies: Sequence[str]) -> list[str]:
    """What must be said wherever the repeated times of these strategies are compared."""
    return [f"{name} keeps its memory from one call to the next. That favours it in repeated calls "
            "over a strategy that allocates and frees its memory every time."
            for name in strategies]


def failure(record: Optional[Record]) -> str:
    """Why a record has no figures, or "" if it has them."""
    if record is None:
        return NOT_MEASURED
    return "" if record["status"] == "ok" else str(record["status"])


def failure_in_a_word(record: Optional[Record]) -> str:
    verbs = {"stack-overflow": "overflows", "stack-limit": "refuses"}
    return verbs.get(failure(record), failure(record))


def fault(record: Record) -> str:
    n = record.get("failed_at", record.get("n"))
    return str(record["status"]) + ("" if n is None else f" at n = {n:,}")


def growth(record: Optional[Record]) -> str:
    if record is None or failure(record):
        return failure(record)
    if record.get("growth") != "linear":
        return str(record.get("growth", NOT_MEASURED))
    return f"linear, {rounded(record['bytes_per_level'], 4)} B per level"


def stack(limit: Optional[int]) -> str:
    return "unlimited" if limit is None else size(limit)


@dataclass(frozen=True)
class Boundary:
    """The first n that does not complete, as a threshold record gives it."""
    n: int
    verb: str  # overflows, refuses, or stops where the record does not say which
    is_estimate: bool = False
    may_be_sooner: bool = False

    @property
    def is_exact(self) -> bool:
        return not self.is_estimate and not self.may_be_sooner

    @property
    def is_refusal(self) -> bool:
        return self.verb != "overflows"

    def figure(self) -> str:
        if self.is_estimate:
            return f"~{rounded(self.n)}"
        return f"{self.n:,} or sooner" if self.may_be_sooner else f"{self.n:,}"


def boundary_of(record: Record) -> Optional[Boundary]:
    if record["status"] in FAULTS and record["verdict"] != "overflows":
        return None
    if record.get("estimated_at"):
        verbs = {"stack-overflow": "overflows", "stack-limit": "refuses"}
        return Boundary(record["estimated_at"], verbs.get(record.get("limited_by", ""), "stops"),
                        is_estimate=True)
    if record["verdict"] == "overflows" and record.get("overflows_at") is not None:
        return Boundary(record["overflows_at"], "overflows",
                        may_be_sooner=record.get("or_sooner", False))
    if record["verdict"] == "refuses" and record.get("refuses_at") is not None:
        return Boundary(record["refuses_at"], "refuses")
    return None


def threshold(record: Optional[Record], runtime_mark: str = " (the runtime's limit)") -> str:
    """The verdict, with its n."""
    if record is None:
        return NOT_MEASURED
    boundary = boundary_of(record)
    if boundary and boundary.is_estimate:
        return f"{boundary.verb} near {rounded(boundary.n)} (estimate)"
    if boundary:
        whose = runtime_mark if record.get("runtime") else ""
        return f"{boundary.verb} at {boundary.figure()}{whose}"
    if record["status"] in FAULTS:
        return str(record["status"])
    if record["verdict"] == "fits" and record["completes_at"] is not None:
        return f"fits (tried to {at_least(record['completes_at'])})"
    if record["status"] == "exact" and record.get("refuses_at") is not None:
        return f"inconclusive; refuses at {record['refuses_at']:,}"
    return str(record["verdict"])


def short_threshold(record: Optional[Record]) -> str:
    """The same, for a place whose heading already says "first n that overflows"."""
    boundary = boundary_of(record) if record else None
    if boundary:
        return f"{boundary.verb} at {boundary.figure()}".removeprefix("overflows at ")
    if record and record["verdict"] == "fits" and record["completes_at"] is not None:
        return f"no overflow up to {at_least(record['completes_at'])}"
    return threshold(record)


def shape(record: Record) -> str:
    """A program's input, as the options that make it; or "" if it has none."""
    if record.get("generate"):
        return shlex.join(["--generate", record["generate"]])
    words = []
    for name, text in (record.get("shape") or {}).items():
        if text:
            words += [f"--{name}", text]
    return shlex.join(words) or str(record.get("sample") or "")
