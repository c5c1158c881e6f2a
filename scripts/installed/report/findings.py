"""The few sentences that open the report. Each is computed from the core results, and is left out
where they do not bear it out."""

from collections.abc import Iterator

from . import wording
from .results import Function, Record, Results

# The arithmetic is said to hide a strategy if its extra time falls to this share of what it was.
HIDDEN_SHARE = 0.25
# That is said only of a strategy whose ratio started above this, and so was large enough to matter.
NOTABLE_RATIO = 1.3
# Another algorithm is said to fall behind if its ratio grows by more than this factor.
FALLING_BEHIND_FACTOR = 10


def core_forms(results: Results) -> list[str]:
    names = [name for function in results.core_functions()
             for name in function.plotted_strategies() if name != function.baseline]
    return list(dict.fromkeys(names))


def thresholds_of(results: Results, strategy: str, build: str) -> list[Record]:
    """Returns its threshold on the largest stack, for each core function that has one."""
    found = [results.largest_thresholds(function, build).get(strategy)
             for function in results.core_functions()]
    return [record for record in found if record]


def overflows_in_words(records: list[Record]) -> str:
    """Such as "698,649 for sum and about 175,000 for fib", or "" if none overflows."""
    places = []
    for record in records:
        boundary = wording.boundary_of(record)
        if boundary and record["verdict"] == "overflows":
            places.append(f"{boundary.figure().replace('~', 'about ')} for {record['function']}")
    return wording.listed(places)


def all_fit(records: list[Record]) -> bool:
    return bool(records) and all(record["verdict"] == "fits" for record in records)


def overflow_findings(results: Results) -> Iterator[str]:
    unoptimised = results.unoptimised_build() or results.main_build
    for strategy in core_forms(results):
        in_main = thresholds_of(results, strategy, results.main_build)
        in_unoptimised = thresholds_of(results, strategy, unoptimised)
        if overflows_in_words(in_main):
            stack = wording.size(in_main[0]["stack_limit_bytes"])
            yield (f"{strategy} overflows a stack of {stack} at {results.main_build}. "
                   f"It does so at n = {overflows_in_words(in_main)}.")
        elif all_fit(in_main) and overflows_in_words(in_unoptimised):
            yield (f"{strategy} depends on the optimiser. It did not overflow at "
                   f"{results.main_build}, but at {unoptimised} it overflows "
                   f"{wording.size(in_unoptimised[0]['stack_limit_bytes'])} at n = "
                   f"{overflows_in_words(in_unoptimised)}.")


def safe_form_findings(results: Results) -> Iterator[str]:
    for strategy in core_forms(results):
        records = [record for function in results.core_functions()
                   for record in results.select("threshold", function.name, strategy=strategy)]
        if not all_fit(records):
            continue
        said = f"{strategy} did not overflow on any stack or in any build, as far as it was run."
        costs = []
        for function in results.core_functions():
            timed = results.ratios(function).get(strategy)
            if timed:
                costs.append(f"{wording.time_ratio(timed)} for {function.name}({timed['n']})")
        if costs:
            reference = results.core_functions()[0].baseline
            said += f" Its time relative to {reference} is {wording.listed(costs)}."
        yield said


def ratios_by_n(results: Results, function: Function, strategy: str) -> list[Record]:
    return [record for record in results.of_case("time", function, strategy, results.main_build)
            if record.get("ratio")]


def cost_findings(results: Results) -> Iterator[str]:
    for function in results.core_functions():
        curves = [ratios_by_n(results, function, name) for name in function.plotted_strategies()]
        curves = [curve for curve in curves if len(curve) > 1]
        for first, *_, last in curves:
            falls_behind = last["ratio"] > FALLING_BEHIND_FACTOR * first["ratio"]
            if last.get("other_algorithm") and falls_behind:
                yield (f"For {function.name}, {last['strategy']} is another algorithm, and falls "
                       f"ever further behind: it takes {wording.time_ratio(first)} "
                       f"{function.baseline}'s time at n = {first['n']:,}, and "
                       f"{wording.time_ratio(last)} at n = {last['n']:,}.")
        comparable = [curve for curve in curves if not curve[0].get("other_algorithm")]
        if not comparable:
            continue
        # The example is the strategy that costs the most at the smallest n.
        first, *_, last = max(comparable, key=lambda curve: float(curve[0]["ratio"]))
        is_hidden = last["ratio"] - 1 < HIDDEN_SHARE * (first["ratio"] - 1)
        if first["ratio"] > NOTABLE_RATIO and is_hidden:
            yield (f"As the numbers grow, their arithmetic hides the strategy. The time of "
                   f"{first['strategy']} relative to {function.baseline} is "
                   f"{wording.time_ratio(first)} for {function.name}({first['n']}), but "
                   f"{wording.time_ratio(last)} for {function.name}({last['n']}).")


def findings(results: Results) -> list[str]:
    return [*overflow_findings(results), *safe_form_findings(results), *cost_findings(results)]
