"""Figures and statuses in words, the same in every table, figure and sentence."""

import math
from collections.abc import Sequence
from typing import Optional

from .results import FAULTS, Record

NOT_MEASURED = "–"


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


def may_overflow_sooner(record: Record) -> bool:
    """recbench recommends no limit where the runs below an overflow do not lead up to it."""
    return bool(record["verdict"] == "overflows" and (record.get("overflows_at") or 0) > 1
                and record.get("safe_limit") is None and not record.get("runtime"))


def fault(record: Record) -> str:
    n = record.get("failed_at", record.get("n"))
    return str(record["status"]) + ("" if n is None else f" at n = {n:,}")


def threshold(record: Optional[Record], runtime_mark: str = " (the runtime's limit)") -> str:
    """Says whether a limit was met. How far a safe case was tried is no measure of it."""
    if record is None:
        return NOT_MEASURED
    verdict, overflows_at = record["verdict"], record.get("overflows_at")
    if record["status"] in FAULTS:
        return str(record["status"])
    if verdict == "fits":
        tried = record["completes_at"]
        return "fits" if tried is None else f"fits (tried to {at_least(tried)})"
    if record.get("estimated_at"):
        ending = "refuses" if record.get("limited_by") == "stack-limit" else "overflows"
        return f"{ending} near {rounded(record['estimated_at'])} (est.)"
    if verdict == "overflows" and overflows_at is not None:
        whose = runtime_mark if record.get("runtime") else ""
        return f"overflows at {overflows_at:,}{whose}" + " or sooner" * may_overflow_sooner(record)
    if verdict == "refuses" and record["refuses_at"] is not None:
        return f"refuses at {record['refuses_at']:,}"
    if record["status"] == "exact" and record["refuses_at"] is not None:
        return f"inconclusive; refuses at {record['refuses_at']:,}"
    return str(verdict)


def shape(record: Record) -> str:
    """Enough of a program's input to tell it from others. It is empty if there is none."""
    if not record.get("shape"):
        return str(record.get("generate") or record.get("sample") or "")
    return " … ".join(f"'{text}'" for text in map(record["shape"].get, ("open", "close")) if text)


def whole_shape(record: Record) -> str:
    """How a program's input is made for n. It is empty if there is none."""
    if record.get("generate"):
        return f"what this prints: {record['generate']}"
    parts = record.get("shape") or {}
    said = [f"'{parts[part]}'" + " n times" * (part in ("open", "close"))
            for part in ("prefix", "open", "middle", "close", "suffix") if parts.get(part)]
    return ", then ".join(said) or str(record.get("sample") or "")
