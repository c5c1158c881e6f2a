"""Figures of time: each strategy's cost, algorithm against tail position, and the outside view."""

import statistics
from operator import itemgetter
from typing import Optional

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from . import wording
from .canvas import (FAINT, INK, MUTED, Drawing, add_legend, clipped, draw_curve, legend_entry,
                     marks_for, new_figure, set_log_axis, set_rows)
from .results import Function, Record, Results


def in_main_build(results: Results, measure: str, function: Function,
                  **fields: object) -> dict[str, Record]:
    """By strategy, in the function's order."""
    found = {r["strategy"]: r
             for r in results.select(measure, function.name, build=results.main_build, **fields)}
    return {s.name: found[s.name] for s in function.strategies if s.name in found}


def label_point(axes: Axes, x: float, y: int, text: str) -> None:
    axes.annotate(text, (x, y), xytext=(9, 0), textcoords="offset points", va="center",
                  in_layout=False)


def ratio_figure(results: Results, function: Function) -> Optional[Drawing]:
    timed = in_main_build(results, "time", function, n=function.typical_n)
    others = [name for name, record in timed.items() if record.get("other_algorithm")]
    rows = sorted((record for name, record in timed.items() if name not in others),
                  key=lambda record: record.get("ratio") or float("inf"))
    paired = [record for record in rows if record.get("ratio")]
    if len(paired) < 2:
        return None
    title = (f"Time against {function.baseline}: {function.name} at {results.main_build}, "
             f"n = {function.typical_n:,}")
    caption = "The median of ten or more processes. Whiskers show the interval across them."
    if others:
        caption += f" Left out, as other algorithms: {wording.listed(others)}."
    figure, marks = new_figure(title, 2 + 0.32 * len(rows), caption), marks_for(results)
    axes = figure.add_subplot(xlabel=f"time ÷ time of {function.baseline}")
    set_rows(axes, [record["strategy"] for record in rows])
    axes.set_xlim(0, 1.4 * max(record["ratio_high"] for record in paired))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{wording.rounded(value)}×"))
    axes.axvline(1, color=FAINT, zorder=0)
    for y, record in enumerate(rows):
        if not record.get("ratio"):
            label_point(axes, 0, y, "stateful" if record.get("stateful") else record["status"])
            continue
        mark = marks[record["strategy"]]
        axes.barh(y, record["ratio"], height=0.5, color=mark.colour, alpha=0.18)
        axes.plot([record["ratio_low"], record["ratio_high"]], [y, y], color=INK, marker="|",
                  markersize=13, linewidth=1)
        axes.plot(record["ratio"], y, **mark.style())
        label_point(axes, record["ratio_high"], y,
                    f"{wording.time_ratio(record)}  ({wording.duration(record['median_ns'])})")
    costs = [f"{r['strategy']} {wording.time_ratio(r)}" for r in paired
             if r["strategy"] != function.baseline]
    return Drawing(figure, title, f"Against {function.baseline}: {wording.listed(costs)}.")


def time_figure(results: Results, function: Function) -> Optional[Drawing]:
    timed = [r for r in results.select("time", function.name, build=results.main_build, status="ok")
             if r["n"] and not r.get("stateful")]
    strategies = [s for s in function.strategies if any(r["strategy"] == s.name for r in timed)]
    if not timed:
        return None
    title = f"Time against n: {function.name} at {results.main_build}"
    caption = "Dots are measurements; each n is timed apart."
    others = results.other_algorithms(function)
    if others:
        caption += " Dashed lines are other algorithms."
    figure = new_figure(title, max(5.4, 1.6 + 0.25 * len(strategies)), caption)
    axes, marks = figure.add_subplot(xlabel="n", ylabel="time a run"), marks_for(results)
    entries = []
    for position, strategy in enumerate(strategies):
        other, mark = strategy.name in others, marks[strategy.name]
        points = [(r["n"], r["median_ns"]) for r in timed if r["strategy"] == strategy.name]
        draw_curve(axes, points, mark, (position + 1) / (len(strategies) + 1), dashed=other)
        label = f"{strategy.name} ({strategy.algorithm})" if other else strategy.name
        entries.append(legend_entry(label, mark, dashed=other))
    set_log_axis(axes, "x", [record["n"] for record in timed], "n")
    set_log_axis(axes, "y", [record["median_ns"] for record in timed], "ns", most_ticks=10)
    add_legend(axes, entries)
    n = timed[-1]["n"]
    last = sorted((r for r in timed if r["n"] == n), key=itemgetter("median_ns"))
    ends = [f"{r['strategy']} takes {wording.duration(r['median_ns'])}"
            for r in (last[0], last[-1])]
    return Drawing(figure, title, f"At n = {n:,}, {' and '.join(dict.fromkeys(ends))}.")


def algorithm_figure(results: Results, function: Function) -> Optional[Drawing]:
    timed = in_main_build(results, "time", function, n=function.contrast_n, status="ok")
    rows = [timed[name] for name in function.contrast
            if name in timed and not timed[name].get("stateful")]
    if len(rows) < 2:
        return None
    algorithms = {strategy.name: strategy.algorithm for strategy in function.strategies}
    title = (f"A change of algorithm beside a change of strategy: "
             f"{function.name}({function.contrast_n}) at {results.main_build}")
    figure, marks = new_figure(title, 1.5 + 0.55 * len(rows)), marks_for(results)
    axes = figure.add_subplot(xlabel="time a run (logarithmic)")
    set_rows(axes, [""] * len(rows))
    axes.set_yticklabels([f"{clipped(r['strategy'], 30)}\n{clipped(algorithms[r['strategy']], 30)}"
                          for r in rows])
    times = [record["median_ns"] for record in rows]
    set_log_axis(axes, "x", [min(times) / 3, max(times) * 8], "ns", most_ticks=10)
    for y, record in enumerate(rows):
        mark = marks[record["strategy"]]
        axes.barh(y, record["median_ns"], height=0.5, color=mark.colour, alpha=0.18)
        axes.plot(record["median_ns"], y, **mark.style())
        label_point(axes, record["median_ns"], y, wording.duration(record["median_ns"]))
    steps = []
    for before, after in zip(rows, rows[1:]):
        same = algorithms[before["strategy"]] == algorithms[after["strategy"]]
        steps.append(f"From {before['strategy']} to {after['strategy']} the "
                     f"{'algorithm stays' if same else 'algorithm changes'}, and the speed is "
                     f"{wording.ratio(before['median_ns'] / after['median_ns'])} what it was.")
    return Drawing(figure, title, " ".join(steps))


def outside_figure(results: Results, function: Function) -> Optional[Drawing]:
    runs = results.select("hyperfine", function.name, build=results.main_build, status="ok")
    if not runs or not runs[-1]["n"]:
        return None
    n, start_up = runs[-1]["n"], 0 if runs[0]["n"] else runs[0]["median_ns"]
    inside = in_main_build(results, "time", function, n=n, status="ok")
    rows = [record for name, record in in_main_build(results, "hyperfine", function, n=n).items()
            if record["status"] == "ok" and name in inside]
    if not rows:
        return None
    title = (f"hyperfine beside the in-process time: {function.name} at {results.main_build}, "
             f"n = {n:,}")
    figure = new_figure(title, 2.1 + 0.3 * len(rows),
                        "A whole process also touches its stack and heap for the first time, "
                        "counts allocations, and checks and prints the value.")
    axes, marks = figure.add_subplot(xlabel="time"), marks_for(results)
    set_rows(axes, [record["strategy"] for record in rows])
    for y, record in enumerate(rows):
        mark = marks[record["strategy"]]
        axes.barh(y, start_up, height=0.6, color=FAINT)
        axes.barh(y, inside[record["strategy"]]["median_ns"], left=start_up, height=0.6,
                  color=mark.colour, alpha=0.4)
        axes.plot([record["min_ns"], record["max_ns"]], [y, y], color=MUTED, linewidth=1)
        axes.plot(record["median_ns"], y, **mark.style())
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda ns, _: wording.duration(ns) if ns else "0"))
    axes.xaxis.grid(True)
    add_legend(axes, [
        Patch(color=FAINT, label="process start-up"),
        Patch(color=MUTED, alpha=0.4, label="in-process time"),
        Line2D([], [], color=MUTED, marker="o", label="hyperfine: median and range")])
    gaps = [r["median_ns"] / (start_up + inside[r["strategy"]]["median_ns"]) for r in rows]
    finding = (f"hyperfine's time is {wording.ratio(statistics.median(gaps))} the sum of start-up "
               "and in-process time")
    if len(gaps) > 1:
        finding += f" at the median, from {wording.ratio(min(gaps))} to {wording.ratio(max(gaps))}"
    finding += f". Start-up takes {wording.duration(start_up)}" if start_up else ""
    if statistics.median(record["median_ns"] for record in inside.values()) < start_up / 4:
        finding += ", which drowns work this short: the outside view says little here"
    return Drawing(figure, title, finding + ".")
