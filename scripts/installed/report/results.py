"""A results document, indexed. recbench itself checks it, and migrates an older format."""

import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

Record = dict[str, Any]

IDENTITY = ("function", "strategy", "build", "measure", "status")
FAULTS = ("wrong-value", "crashed")


class BadResults(Exception):
    """The file cannot be used. The message names it, and the cause."""


@dataclass(frozen=True)
class Strategy:
    name: str
    declared_growth: str
    summary: str
    algorithm: str
    source: str
    same_frames_as: str
    unavailable: dict[str, str]


@dataclass(frozen=True)
class Function:
    name: str
    summary: str
    baseline: str
    typical_n: int
    has_reference: bool
    prebuilt: str
    gallery: bool
    machine_words: bool
    contrast: list[str]
    contrast_n: int
    deep_n: int
    heading: str
    idea: str
    command: str
    strategies: list[Strategy]


def described(descriptions: list[Record], names: list[str]) -> list[Record]:
    """The descriptions in their order, then a bare one for each name that has none."""
    known = {description["name"]: description for description in descriptions}
    return [known.get(name, {"name": name}) for name in dict.fromkeys([*known, *names])]


class Results:
    def __init__(self, context: Record, records: list[Record]) -> None:
        self.context = context
        self.records = records
        # Other languages have a table of their own. `select` and `builds` leave them out.
        self.languages: list[Record] = [b for b in context.get("builds", []) if b.get("language")]
        self.language_records = [record for record in records if record["kind"] == "language"]
        records = [record for record in records if record["kind"] != "language"]
        self._index: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for record in sorted(records, key=lambda record: record.get("n", 0)):
            self._index[record["measure"], record["function"]].append(record)

        self.builds = described([b for b in context.get("builds", []) if not b.get("language")],
                                [record["build"] for record in records])
        self.build_names: list[str] = [build["name"] for build in self.builds]
        main_build = context.get("main_build")
        self.main_build: str = main_build if main_build in self.build_names else self.build_names[0]
        self.own_code: bool = context.get("own_code", False)
        self.of_programs = all(record["kind"] == "program" for record in records)
        self.cpu: str = " ".join(context.get("cpu", "a CPU that was not recorded").split())
        self.stack_limit: Optional[int] = context.get("stack_limit_bytes")
        measured = list(dict.fromkeys(record["function"] for record in records))
        self.functions = [self._function(facts, records)
                          for facts in described(context.get("functions", []), measured)
                          if facts["name"] in measured]
        self.headline = min(self.functions, key=lambda function: function.gallery)

    def _function(self, facts: Record, in_c: list[Record]) -> Function:
        records = [record for record in in_c if record["function"] == facts["name"]]
        strategies = [
            Strategy(s["name"], s.get("declared_growth", ""), s.get("summary", ""),
                     s.get("algorithm", ""),
                     s.get("source", ""), s.get("same_frames_as", ""), s.get("unavailable", {}))
            for s in described(facts.get("strategies", []), [r["strategy"] for r in records])]
        return Function(
            name=facts["name"], summary=facts.get("summary", ""),
            baseline=facts.get("baseline", strategies[0].name),
            typical_n=facts.get("typical_n", max(record.get("n", 0) for record in records)),
            has_reference=facts.get("checked_by") != "agreement",
            prebuilt=facts.get("prebuilt", ""),
            machine_words=facts.get("machine_words", False),
            gallery=facts.get("gallery", False), contrast=facts.get("contrast", "").split(","),
            contrast_n=facts.get("contrast_n", 0), deep_n=facts.get("deep_n", 0),
            heading=facts.get("heading", ""), idea=facts.get("idea", ""),
            command=facts.get("command", ""), strategies=strategies)

    def select(self, measure: str, function: str, **fields: object) -> list[Record]:
        """The matching records, by ascending n."""
        return [record for record in self._index[measure, function]
                if all(record.get(name) == value for name, value in fields.items())]

    def one(self, measure: str, function: str, **fields: object) -> Optional[Record]:
        return next(iter(self.select(measure, function, **fields)), None)

    def by_strategy(self, measure: str, function: Function, build: Optional[str] = None,
                    **fields: object) -> dict[str, Record]:
        """In the function's order, and by default in the main build."""
        found = {record["strategy"]: record for record in self.select(
            measure, function.name, build=build or self.main_build, **fields)}
        return {s.name: found[s.name] for s in function.strategies if s.name in found}

    def largest_thresholds(self, function: Function,
                           build: Optional[str] = None) -> dict[str, Record]:
        stack = next(iter(self.threshold_stacks(function)), None)
        return self.by_strategy("threshold", function, build, stack_limit_bytes=stack)

    def ratios(self, function: Function) -> dict[str, Record]:
        """The typical times that show the cost of a strategy, the cheapest first."""
        timed = self.by_strategy("time", function, n=function.typical_n).values()
        paired = [r for r in timed if r.get("ratio") and not r.get("other_algorithm")]
        return {r["strategy"]: r for r in sorted(paired, key=lambda r: float(r["ratio"]))}

    def source_anchor(self, function: Function, name: str) -> str:
        """Where a page has that strategy's source; empty if it is not known."""
        places = [place for place, s in enumerate(function.strategies)
                  if s.name == name and s.source]
        return f"source-{self.functions.index(function)}-{places[0]}" if places else ""

    def faults(self, function: Function) -> list[Record]:
        """Its wrong values and crashes, in any measure."""
        return [record for record in self.records
                if record["function"] == function.name and record["status"] in FAULTS]

    def other_algorithms(self, function: Function) -> set[str]:
        """The strategies whose time shows a gap between algorithms, and not between strategies."""
        return {r["strategy"] for r in self.select("time", function.name, other_algorithm=True)}

    def unoptimised_build(self) -> Optional[str]:
        """The main build's compiler at -O0, or failing that any compiler at -O0."""
        compiler = self.builds[self.build_names.index(self.main_build)].get("compiler")
        plain = [build for build in self.builds if "-O0" in build.get("flags", "").split()]
        plain.sort(key=lambda build: build.get("compiler") != compiler)
        return plain[0]["name"] if plain else None

    def threshold_stacks(self, function: Function) -> list[int]:
        """The limited stack sizes at which it has thresholds, largest first."""
        return sorted({r["stack_limit_bytes"] for r in self.select("threshold", function.name)}
                      - {None}, reverse=True)


def was_busy(timed: Iterable[Record]) -> bool:
    return any(record.get("machine_was_busy") for record in timed)


def recbench() -> str:
    """recbench-report and the Makefile say which one goes with these scripts."""
    return os.environ["RECBENCH"]


def converted(path: Path) -> bytes:
    """The document in the current format and layout."""
    done = subprocess.run([recbench(), "convert", "--", path], capture_output=True)
    if done.returncode:
        raise BadResults(done.stderr.decode(errors="replace").strip().removeprefix("recbench: "))
    return done.stdout


def load(path: Path) -> Results:
    document = json.loads(converted(path))
    if not document["results"]:
        raise BadResults(f"{path}: it holds no results")
    return Results(document["context"], document["results"])
