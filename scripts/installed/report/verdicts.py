"""The report on a user's own code: is it safe, and if not, what takes the stack?

Every verdict, limit and failed expectation here is read from a record. None is decided here.
"""

import math
import shlex
from collections.abc import Iterator
from dataclasses import replace

from . import wording
from .results import Function, Record, Results
from .section import Section
from .table import Table
from .verdict_tables import case_name, cycle_table, verdict_in_words, verdict_table

WORST_FIRST = ["overflows", "inconclusive", "refuses", "fits"]


def is_safe(record: Record) -> bool:
    return record["verdict"] in ("fits", "refuses")


def badness(record: Record) -> tuple[bool, int, float, int]:
    """A key that sorts the worst threshold first. Its parts are whether every expectation was met,
    the verdict, the n of the boundary, and the peak stack with the highest first."""
    boundary = record["overflows_at" if record["verdict"] == "overflows" else "refuses_at"]
    return (not record.get("unmet"), WORST_FIRST.index(record["verdict"]),
            math.inf if boundary is None else boundary, -(record["peak_stack_bytes"] or 0))


def thresholds_of(results: Results, function: Function) -> list[Record]:
    """Returns the function's thresholds, with the worst first."""
    return sorted(results.select("threshold", function.name), key=badness)


def functions_worst_first(results: Results) -> list[Function]:
    """Functions that are equally bad keep their order."""
    def rank(function: Function) -> tuple[bool, int]:
        records = thresholds_of(results, function)
        return badness(records[0])[:2] if records else (True, len(WORST_FIRST))

    return sorted(results.functions, key=rank)


def failed_expectations(results: Results) -> Iterator[Section]:
    failures = list(results.context.get("unmet", []))
    for function in functions_worst_first(results):
        for record in thresholds_of(results, function) + results.select("growth", function.name):
            name = case_name(record)
            if record["kind"] != "program":
                name = f"{function.name} {name}"
            if record["measure"] == "threshold":
                name += f", on {wording.stack(record['stack_limit_bytes'])}"
            failures += [f"{name}: {text}" for text in record.get("unmet", [])]
    if failures:
        heading = ("An expectation failed" if len(failures) == 1
                   else f"{len(failures):,} expectations failed")
        yield Section("unmet", heading, findings=failures, is_bad=True)


def what_was_run(results: Results, function: Function, records: list[Record]) -> dict[str, str]:
    # A saved check is stored under the name "question".
    checks = [record["question"] for record in records if "question" in record]
    saved = [shlex.join(check["command"]) for check in checks + explorations_of(results, function)]
    commands = "\n".join(dict.fromkeys(saved)) or function.command
    facts = {"Command": commands, "Input": "" if records else function.input}
    return {label: text for label, text in facts.items() if text}


def as_far_as_run(records: list[Record]) -> str:
    ends = [record["completes_at"] for record in records
            if record["verdict"] == "fits" and record["completes_at"]]
    return f"up to n = {min(ends):,}" if ends else "as far as it was run"


def worst_build_of_each(records: list[Record]) -> list[Record]:
    """One record for each strategy and size of stack. They must be sorted with the worst first."""
    worst: dict[tuple[str, int], Record] = {}
    for record in records:
        worst.setdefault((record["strategy"], record["stack_limit_bytes"]), record)
    return list(worst.values())


def danger_in_words(records: list[Record], limit_field: str) -> str:
    """Describes the worst verdict among the records, of which at least one must be unsafe."""
    # The slice leaves out the failed expectations, which could put a safe verdict first.
    worst = min(records, key=lambda record: badness(record)[1:])
    stack = wording.stack(worst["stack_limit_bytes"])
    name = worst["function"] if worst["kind"] == "program" else case_name(worst)
    if worst["verdict"] == "inconclusive":
        cause = f": {worst['cause']}" if worst.get("cause") else ""
        return f"On {stack}, the verdict on {name} is inconclusive{cause}."
    said = f"On {stack}, {name} {verdict_in_words(worst)}."
    if worst.get(limit_field):
        said += f" The recommended limit on n is {worst[limit_field]:,}."
    return said


def answer_for_one(records: list[Record], limit_field: str) -> str:
    verdicts = {record["verdict"] for record in records}
    if "overflows" in verdicts:
        return f"No. {danger_in_words(records, limit_field)}"
    if "inconclusive" in verdicts:
        return f"That is not known. {danger_in_words(records, limit_field)}"
    if any(record.get("unmet") for record in records):
        return f"It did not overflow, {as_far_as_run(records)}, but it failed an expectation."
    return (f"Yes, {as_far_as_run(records)}: it fits, or stops at its depth limit, on every stack "
            "below.")


def answer_for_several(records: list[Record], limit_field: str) -> str:
    by_strategy: dict[str, list[Record]] = {}
    for record in records:
        by_strategy.setdefault(record["strategy"], []).append(record)
    sentences = []
    safe_records = []
    for name, own in by_strategy.items():
        if not all(map(is_safe, own)):
            sentences.append(danger_in_words(own, limit_field))
        elif any(record.get("unmet") for record in own):
            sentences.append(f"{name} did not overflow, but it failed an expectation.")
        else:
            safe_records += own
    safe_names = list(dict.fromkeys(record["strategy"] for record in safe_records))
    if safe_names:
        sentences.append(f"{wording.listed(safe_names)} {'is' if len(safe_names) == 1 else 'are'} "
                         f"safe on every stack below, {as_far_as_run(safe_records)}.")
    return " ".join(sentences)


def cycle_tables(records: list[Record]) -> list[Table]:
    """One for each strategy and input that is not safe, from its worst record that has a cycle."""
    first: dict[tuple[str, str], Record] = {}
    for record in records:
        if record.get("cycle") and not is_safe(record) and not record.get("untested"):
            first.setdefault((record["strategy"], wording.shape(record)), record)
    return [cycle_table(record) for record in first.values()]


def safety_section(results: Results, function: Function, records: list[Record]) -> Section:
    """Returns the section that says whether a function, or a program with one shape, is safe."""
    rows = worst_build_of_each(records)
    has_several_builds = len(rows) < len(records)
    if has_several_builds:
        limit_field = "safe_limit_in_every_build"
        tables = [verdict_table("The verdict on each stack, in the worst build", rows, limit_field,
                                "A limit here holds in every build that was measured."),
                  *cycle_tables(records),
                  replace(verdict_table("Every build", records), is_folded=True)]
    else:
        limit_field = "safe_limit"
        tables = [verdict_table("The verdict on each stack", rows,
                                note="A verdict holds for this build and this shape of input."),
                  *cycle_tables(records)]
    if len({record["strategy"] for record in records}) > 1:
        heading = f"Which strategies of {function.name} are safe?"
        answer = answer_for_several(records, limit_field)
    else:
        heading = f"Is {function.name} safe?"
        answer = answer_for_one(records, limit_field)
    return Section(f"safe-{results.place_of(function)}", heading, answer,
                   facts=what_was_run(results, function, records), tables=tables)


def answer_for_shapes(records: list[Record]) -> str:
    overflowing = {wording.shape(record) for record in records if record["verdict"] == "overflows"}
    if overflowing:
        verb = "overflows" if len(overflowing) == 1 else "overflow"
        return f"{len(overflowing)} of the shapes below {verb} it."
    if not records:
        return "No shape of input was found that deepens its stack."
    if any(record.get("untested") for record in records):
        return "That is not known: its samples show a recursion that no shape of input deepens."
    if not all(map(is_safe, records)):
        return "None was seen to, but some of the shapes below are inconclusive."
    return f"None of the shapes below does, {as_far_as_run(records)}."


def explorations_of(results: Results, function: Function) -> list[Record]:
    """Only a baseline file has saved explorations."""
    return [saved for saved in results.context.get("explorations", [])
            if saved["name"] == function.name]


def coverage_sentences(results: Results, function: Function) -> list[str]:
    context = results.context
    if "coverage" in context:
        return [context["coverage"]]
    sentences = []
    # Results of format 3 have only the counts.
    if context.get("samples"):
        sentences.append(f"Samples: {context['samples']:,}; runs: {context['runs']:,}.")
    if context.get("untried"):
        sentences.append(f"Constructs in them that were not tried: {context['untried']:,}.")
    for saved in explorations_of(results, function):
        sentences.append(f"It was explored from {wording.listed(saved['samples'])}.")
        sentences += [f"The sample {path} overflows it as it is."
                      for path in saved.get("overflowing_samples", [])]
    return sentences


def shapes_section(results: Results, function: Function, records: list[Record]) -> Section:
    """Returns the section for a program with many shapes. Each shape has a verdict, but the program
    as a whole has none."""
    sentences = [answer_for_shapes(records), *coverage_sentences(results, function)]
    tables = [verdict_table("The verdict on each shape", records)] if records else []
    return Section(f"shapes-{results.place_of(function)}",
                   f"Which inputs overflow {function.name}?", " ".join(sentences),
                   facts=what_was_run(results, function, records),
                   tables=tables + cycle_tables(records))


def verdicts(results: Results) -> Iterator[Section]:
    """The failed expectations, and then a section for each function that has thresholds."""
    yield from failed_expectations(results)
    for function in functions_worst_first(results):
        records = thresholds_of(results, function)
        was_explored = ("samples" in results.context or not results.records
                        or explorations_of(results, function))
        if was_explored or len({wording.shape(record) for record in records}) > 1:
            yield shapes_section(results, function, records)
        elif records:
            yield safety_section(results, function, records)
    if results.context.get("notes"):
        yield Section("notes", "What else recbench said", findings=results.context["notes"])
