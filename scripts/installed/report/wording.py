"""Figures and statuses in words, the same in every table, figure and sentence."""

import math
from collections.abc import Sequence
from typing import Optional

from .results import Record

NOT_MEASURED = "–"
FAULTS = ("wrong-value", "crashed")


def printable(text: str) -> str:
    """Without control codes, which would steer a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def rounded(value: float, digits: int = 3) -> str:
    """To that many significant digits, never in exponent form."""
    value = float(f"{value:.{digits}g}")
    return f"{value:,.12f}".rstrip("0").rstrip(".")


def scaled(value: float, base: int, units: Sequence[str]) -> str:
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
    """Short, and rounded down, so that it names no n that was not reached."""
    return short_count(count - count % 10 ** max(0, len(str(count)) - 3))


def ratio(value: float) -> str:
    return f"{value:.2f}×" if 0.1 <= value < 100 else f"{rounded(value, 2)}×"


def time_ratio(record: Record) -> str:
    """With no more digits than its interval supports."""
    if record.get("equals_baseline"):
        return "equal"
    if "ratio_digits" not in record:
        return ratio(record["ratio"])
    if record["strategy"] == record["baseline"]:
        return "1×"
    decimals = record["ratio_digits"] - 1 - math.floor(math.log10(record["ratio"]))
    return f"{round(record['ratio'], decimals):,.{max(decimals, 0)}f}×"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def failure(record: Optional[Record]) -> str:
    """Why a record has no figures; empty if it has them."""
    if record is None:
        return NOT_MEASURED
    return "" if record["status"] == "ok" else str(record["status"])


def growth(record: Optional[Record]) -> str:
    if record is None or failure(record):
        return failure(record)
    if record.get("growth") != "linear":
        return str(record.get("growth", NOT_MEASURED))
    return f"linear, {rounded(record['bytes_per_level'], 4)} B a level"


def stack(limit: Optional[int]) -> str:
    return "unlimited" if limit is None else size(limit)


def threshold(record: Optional[Record]) -> str:
    """Only a boundary that was run on both sides reads as a bare number."""
    if record is None:
        return NOT_MEASURED
    completes = record["completes_at"]
    if record["status"] in FAULTS:
        return str(record["status"])
    if record["verdict"] == "fits":
        return f"fits up to {at_least(completes)}" if completes is not None else "fits"
    if record.get("runtime") and record["overflows_at"] is not None:
        return f"overflows at {record['overflows_at']:,} (the runtime's limit)"
    if record.get("sample"):
        return "overflows"
    if record["status"] == "exact":
        own = " (own limit)" if record.get("limited_by") == "stack-limit" else ""
        return "none fits" if completes is None else f"{completes:,}{own}"
    if record.get("estimated_at"):
        return f"est. {rounded(record['estimated_at'])}"
    if record["verdict"] == "overflows" and record["overflows_at"] is not None:
        return f"overflows at {record['overflows_at']:,}"
    return "inconclusive"


def shape(record: Record) -> str:
    """Enough of a program's input to tell it from others. It is empty if there is none."""
    if not record.get("shape"):
        return str(record.get("generate") or record.get("sample") or "")
    return " … ".join(f"'{text}'" for text in map(record["shape"].get, ("open", "close")) if text)
