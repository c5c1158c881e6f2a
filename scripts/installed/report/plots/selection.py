"""Chooses the series that recbench-plot was asked for, and says what it could not find."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .. import wording
from ..results import BadResults, Function, Results
from .series import MEASURES, Series, all_series

# More series than this could not be read on any figure, and would take minutes to draw.
MOST_SERIES = 1000


@dataclass(frozen=True)
class Request:
    """The names are as the user typed them. An empty list leaves the default."""
    measure: str
    functions: list[str]
    strategies: list[str]
    builds: list[str]


def split_names(options: Iterable[str]) -> list[str]:
    return [name for option in options for name in re.split(r"[,\s]+", option) if name]


def folded(name: str) -> str:
    return name.lower().replace("_", "-")


def means_all(typed: Sequence[str]) -> bool:
    return any(folded(name) == "all" for name in typed)


def unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def files_hold(files: Sequence[Results]) -> str:
    return f"{files[0].name} holds" if len(files) == 1 else "the files hold"


def matched(typed: Sequence[str], known: list[str], kind: str,
            files: Sequence[Results]) -> list[str]:
    """Returns the known names that were typed. As in recbench, letter case does not matter, _ may
    stand for -, and an exact spelling wins."""
    names = []
    for name in typed:
        matches = [name] if name in known else [each for each in known
                                                if folded(each) == folded(name)]
        if not matches:
            raise BadResults(f"there is no {kind} '{name}': {files_hold(files)} "
                             f"{wording.listed(known)}")
        names.append(matches[0])
    return unique(names)


def series_with_data(measure: str, results: Results, function: Function) -> list[Series]:
    strategies = [strategy.name for strategy in function.strategies]
    return [series for series in all_series(measure, results, function, strategies,
                                            results.build_names) if has_data(measure, [series])]


def has_data(measure: str, every_series: Sequence[Series]) -> bool:
    # That a strategy does not overflow is a result too, although it gives no figure.
    if measure == "threshold":
        return any(series.points for series in every_series)
    return any(series.measured() for series in every_series)


def chosen_functions(request: Request, files: Sequence[Results]) -> list[str]:
    known = unique(function.name for results in files for function in results.functions)
    if means_all(request.functions):
        return known
    if request.functions:
        return matched(request.functions, known, "function", files)
    for results in files:
        for function in results.functions:
            if series_with_data(request.measure, results, function):
                return [function.name]
    return known[:1]


def default_strategies(results: Results, function: Function) -> list[str]:
    if results.is_narrowed("strategy"):
        return [strategy.name for strategy in function.strategies]
    return function.plotted_strategies()


def default_builds(measure: str, results: Results, function: Function) -> list[str]:
    if not results.is_narrowed("build"):
        return [results.main_build]
    # A bench takes some measures in only some builds.
    measured = {series.build for series in series_with_data(measure, results, function)}
    return [build for build in results.build_names if build in measured] or [results.main_build]


def what_a_function_has(measure: str, results: Results, function: Function) -> str:
    builds_by_strategy: dict[str, list[str]] = {}
    for series in series_with_data(measure, results, function):
        builds_by_strategy.setdefault(series.strategy, []).append(series.build)
    if not builds_by_strategy:
        measures = [name for name in MEASURES if series_with_data(name, results, function)]
        return wording.listed(measures) or "no figures"
    strategies_by_builds: dict[str, list[str]] = {}
    for strategy, builds in builds_by_strategy.items():
        strategies_by_builds.setdefault(wording.listed(unique(builds)), []).append(strategy)
    return f"{measure} " + "; and ".join(f"at {builds} for {wording.listed(strategies)}"
                                         for builds, strategies in strategies_by_builds.items())


def what_is_held(measure: str, results: Results, names: list[str]) -> str:
    functions = [function for function in results.functions if function.name in names]
    if not functions:
        return f"{results.name} holds {wording.listed([f.name for f in results.functions])}."
    return " ".join(f"For {function.name}, {results.name} holds "
                    f"{what_a_function_has(measure, results, function)}." for function in functions)


def select(request: Request, files: Sequence[Results]) -> list[Series]:
    """Returns the series in order of function, and then of strategy. Something that was asked for
    and is not in a file becomes a series with no points, so that it is reported."""
    names = chosen_functions(request, files)
    pairs = [(results, results.function_named(name)) for name in names for results in files]
    known_strategies = unique(s.name for _, function in pairs for s in function.strategies)
    known_builds = unique(record["build"] for results in files for record in results.records)
    strategies = builds = None
    if request.strategies and not means_all(request.strategies):
        strategies = matched(request.strategies, known_strategies, "strategy", files)
    if request.builds and not means_all(request.builds):
        builds = matched(request.builds, known_builds, "build", files)

    selected = []
    for results, function in pairs:
        own_strategies = default_strategies(results, function)
        if means_all(request.strategies):
            own_strategies = [strategy.name for strategy in function.strategies]
        own_builds = default_builds(request.measure, results, function)
        if means_all(request.builds):
            own_builds = results.build_names
        # A file that lacks the function has no strategies of its own to be named by.
        selected += all_series(request.measure, results, function,
                               strategies or own_strategies or ["any strategy"],
                               builds or own_builds)
    if not has_data(request.measure, selected):
        held = " ".join(what_is_held(request.measure, results, names) for results in files)
        raise BadResults(f"there is no {request.measure} result for that selection. {held}")
    if len(selected) > MOST_SERIES:
        raise BadResults(f"that selects {len(selected):,} series, and the limit is "
                         f"{MOST_SERIES:,}. Narrow it with -f, -s or -b")
    order = unique(series.strategy for series in selected)
    return sorted(selected, key=lambda series: (names.index(series.function.name),
                                                order.index(series.strategy)))


def left_out_by_default(request: Request, files: Sequence[Results],
                        selected: Sequence[Series]) -> list[str]:
    """Returns notes that tell the user what the files hold beyond the defaults."""
    functions = unique(series.function.name for series in selected)
    records = [record for results in files for record in results.records
               if record["measure"] == MEASURES[request.measure].stored_as
               and record["kind"] != "language"]
    own_records = [record for record in records if record["function"] in functions]
    notes = []
    for option, typed, plural, held, drawn in [
        ("-f", request.functions, "functions", [r["function"] for r in records], functions),
        ("-s", request.strategies, "strategies", [r["strategy"] for r in own_records],
         [series.strategy for series in selected]),
        ("-b", request.builds, "builds", [r["build"] for r in own_records],
         [series.build for series in selected]),
    ]:
        others = [name for name in unique(held) if name not in drawn]
        if others and not typed:
            notes.append(f"other {plural}, for {option}: {', '.join(others)}")
    return notes
