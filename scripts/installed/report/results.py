"""A results document, indexed. recbench itself checks it, and migrates an older format."""

import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

Record = dict[str, Any]

IDENTITY = ("function", "strategy", "build", "measure", "status")
PROGRAM = "program"  # the strategy and the build of a program, which has neither
FAULTS = ("wrong-value", "crashed")


class BadResults(Exception):
    """The results cannot be used. The message names the file, and the cause."""


@dataclass(frozen=True)
class Strategy:
    """docs/results-format.md says what the fields mean."""
    name: str
    core: bool = False
    declared_growth: str = ""
    summary: str = ""
    algorithm: str = ""
    source: str = ""
    keeps_memory: bool = False
    unavailable: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Function:
    """docs/results-format.md says what the fields mean."""
    name: str
    strategies: list[Strategy]
    baseline: str = ""  # the reference strategy
    typical_n: int = 0
    core: bool = False
    summary: str = ""
    checked_by: str = ""
    prebuilt: str = ""
    gallery: bool = False
    machine_words: bool = False
    contrast: str = ""
    contrast_n: int = 0
    deep_n: int = 0
    heading: str = ""
    idea: str = ""
    command: str = ""
    input: str = ""

    @property
    def has_reference(self) -> bool:
        return self.checked_by != "agreement"

    def strategies_that_keep_memory(self, among: Iterable[str]) -> list[str]:
        names = set(among)
        return [strategy.name for strategy in self.strategies
                if strategy.keeps_memory and strategy.name in names]

    def plotted_strategies(self) -> list[str]:
        """The core forms and the reference strategy, or all of them if it lacks a core form."""
        has_core_forms = any(strategy.core for strategy in self.strategies)
        return [strategy.name for strategy in self.strategies
                if strategy.core or strategy.name == self.baseline or not has_core_forms]


def known_fields(kind: type[Strategy] | type[Function], description: Record) -> Record:
    return {name: value for name, value in description.items()
            if name in kind.__dataclass_fields__}


def described(descriptions: list[Record], names: list[str]) -> list[Record]:
    """The descriptions in their order, then a bare one for each name that has none."""
    by_name = {description["name"]: description for description in descriptions}
    return [by_name.get(name, {"name": name}) for name in dict.fromkeys([*by_name, *names])]


def function_from(description: Record, records: list[Record]) -> Function:
    """The records fill in what a document with a sparse context does not say."""
    names = [record["strategy"] for record in records] or [PROGRAM]
    strategies = [Strategy(**known_fields(Strategy, each))
                  for each in described(description.get("strategies", []), names)]
    fields: Record = {"baseline": strategies[0].name,
                      "typical_n": max((record.get("n", 0) for record in records), default=0),
                      **known_fields(Function, description), "strategies": strategies}
    return Function(**fields)


class Results:
    def __init__(self, context: Record, records: list[Record], name: str = "") -> None:
        self.context = context
        self.records = records
        self.name = name  # of the file, as the user gave it
        self.own_code: bool = context.get("own_code", False)
        self.of_programs = all(record["kind"] == "program" for record in records)
        self.cpu: str = context.get("cpu", "an unknown CPU")

        # Other languages have a table of their own. `select` and `builds` leave them out.
        every_build = context.get("builds", [])
        self.languages = [build for build in every_build if build.get("language")]
        self.language_records = [record for record in records if record["kind"] == "language"]
        # If a document holds only other languages, their records stand in for those of C.
        in_c = [record for record in records if record["kind"] != "language"] or records
        self.builds = described([build for build in every_build if not build.get("language")],
                                [record["build"] for record in in_c] or [PROGRAM])
        self.build_names: list[str] = [build["name"] for build in self.builds]
        main_build = context.get("main_build")
        self.main_build: str = main_build if main_build in self.build_names else self.build_names[0]

        self._by_case: dict[tuple[str, str, str, str], list[Record]] = defaultdict(list)
        self._by_measure: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for record in sorted(records, key=lambda record: record.get("n", 0)):
            measure, function = record["measure"], record["function"]
            self._by_case[measure, function, record["strategy"], record["build"]].append(record)
            if record["kind"] != "language":
                self._by_measure[measure, function].append(record)

        by_function: dict[str, list[Record]] = defaultdict(list)
        for record in in_c:
            by_function[record["function"]].append(record)
        self.functions = [function_from(each, by_function[each["name"]])
                          for each in described(context.get("functions", []), list(by_function))
                          if each["name"] in by_function or not records]
        # The tutorial follows one function. A gallery of tail calls serves only if it is alone.
        # min returns the first function that is not a gallery, since False is less than True.
        self.tutorial_function = min(self.functions, key=lambda function: function.gallery)

    def core_functions(self) -> list[Function]:
        return [function for function in self.functions if function.core]

    def function_named(self, name: str) -> Function:
        """It has no strategies if these results do not hold it."""
        for function in self.functions:
            if function.name == name:
                return function
        return Function(name, [])

    def is_narrowed(self, by: str) -> bool:
        """Whether -f, -s or -b left something out. `by` is function, strategy or build."""
        return bool(self.context.get("narrowed", {}).get(by))

    def of_case(self, measure: str, function: Function, strategy: str, build: str) -> list[Record]:
        """Returns the records of one case, in order of n."""
        return self._by_case[measure, function.name, strategy, build]

    def select(self, measure: str, function: str, **fields: object) -> list[Record]:
        """The matching records, by ascending n."""
        return [record for record in self._by_measure[measure, function]
                if all(record.get(name) == value for name, value in fields.items())]

    def one(self, measure: str, function: str, **fields: object) -> Optional[Record]:
        return next(iter(self.select(measure, function, **fields)), None)

    def by_strategy(self, measure: str, function: Function, build: Optional[str] = None,
                    **fields: object) -> dict[str, Record]:
        """Returns a matching record for each strategy that has one, in the order of the function's
        strategies. The default build is the main one."""
        records = self.select(measure, function.name, build=build or self.main_build, **fields)
        found = {record["strategy"]: record for record in records}
        return {strategy.name: found[strategy.name] for strategy in function.strategies
                if strategy.name in found}

    def threshold_stacks(self, function: Function) -> list[int]:
        """The limited stack sizes at which it has thresholds, smallest first."""
        sizes = {record["stack_limit_bytes"] for record in self.select("threshold", function.name)}
        return sorted(sizes - {None})

    def largest_stack(self, function: Function) -> Optional[int]:
        return max(self.threshold_stacks(function), default=None)

    def largest_thresholds(self, function: Function,
                           build: Optional[str] = None) -> dict[str, Record]:
        return self.by_strategy("threshold", function, build,
                                stack_limit_bytes=self.largest_stack(function))

    def ratios(self, function: Function) -> dict[str, Record]:
        """The times at the typical n that show the cost of a strategy, the cheapest first."""
        timed = self.by_strategy("time", function, n=function.typical_n).values()
        comparable = [record for record in timed
                      if record.get("ratio") and not record.get("other_algorithm")]
        comparable.sort(key=lambda record: float(record["ratio"]))
        return {record["strategy"]: record for record in comparable}

    def representative_time(self, function: Function, strategy: str) -> Optional[Record]:
        """Its ratio at the typical n or, if it cannot get that far, at the largest n below it."""
        timed = [record for record in self.of_case("time", function, strategy, self.main_build)
                 if record.get("ratio") and record["n"] <= function.typical_n]
        return timed[-1] if timed else None

    def contrasted_times(self, function: Function) -> list[Record]:
        """The times that its spec asks to have set side by side, in that order."""
        timed = self.by_strategy("time", function, n=function.contrast_n, status="ok")
        return [timed[name] for name in function.contrast.split(",")
                if name in timed and not timed[name].get("stateful")]

    def source_anchor(self, function: Function, name: str) -> str:
        """Where the page has that strategy's source, or "" if the source is not known."""
        for place, strategy in enumerate(function.strategies):
            if strategy.name == name and strategy.source:
                return f"source-{self.place_of(function)}-{place}"
        return ""

    def place_of(self, function: Function) -> int:
        """A number for its anchors in a page, since a name may hold any character."""
        return [each.name for each in self.functions].index(function.name)

    def unoptimised_build(self) -> Optional[str]:
        """The main build's compiler at -O0, or failing that any compiler at -O0."""
        compiler = self.builds[self.build_names.index(self.main_build)].get("compiler")
        plain = [build for build in self.builds if "-O0" in build.get("flags", "").split()]
        # False sorts first, so the main build's own compiler leads.
        plain.sort(key=lambda build: build.get("compiler") != compiler)
        return plain[0]["name"] if plain else None

    def plotted_builds(self) -> list[str]:
        """The unoptimised build, if there is one, and then the main build."""
        return list(dict.fromkeys([self.unoptimised_build() or self.main_build, self.main_build]))


def was_busy(timed: Iterable[Record]) -> bool:
    return any(record.get("machine_was_busy") for record in timed)


def recbench() -> str:
    """The launchers and the Makefile say which recbench goes with these scripts."""
    return os.environ["RECBENCH"]


def converted(path: Path) -> bytes:
    """The document in the current format and layout."""
    done = subprocess.run([recbench(), "convert", "--", path], capture_output=True)
    if done.returncode:
        raise BadResults(done.stderr.decode(errors="replace").strip().removeprefix("recbench: "))
    return done.stdout


def results_file(path: Path) -> Path:
    """A folder stands for the results.json in it."""
    return path / "results.json" if path.is_dir() else path


def load(path: Path, name: str = "") -> Results:
    document = json.loads(converted(path))
    # An exploration that found no shape has no records, and still has something to report.
    has_exploration = "samples" in document["context"] or "explorations" in document["context"]
    if not document["results"] and not has_exploration:
        raise BadResults(f"{path}: it holds no results")
    return Results(document["context"], document["results"], name or str(path))
