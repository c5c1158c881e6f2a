"""Figures of time: each strategy's cost, algorithm against tail position, and the outside view."""

from typing import Optional

from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullLocator

from . import wording
from .canvas import (BLUE, COLOURS, FAINT, INK, MUTED, Drawing, label_lines, label_rows,
                     new_figure, set_log_axis, set_rows)
from .results import Function, Record, Results


def ratio_limits(axis: Axis, records: list[Record]) -> tuple[float, float]:
    """Sets round ticks on a logarithmic axis, and returns its limits."""
    low = min(1, *(record["ratio_low"] for record in records)) / 1.15
    high = max(2, *(record["ratio_high"] for record in records)) * 1.15
    steps = (1, 2, 5) if high / low < 60 else (1,)
    ticks = [step * 10.0 ** power for power in range(-9, 10) for step in steps]
    axis.set_major_locator(FixedLocator([tick for tick in ticks if low <= tick <= high]))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{wording.rounded(value)}×"))
    axis.grid(True)
    return low, high


def cost_figure(results: Results, function: Function) -> Optional[Drawing]:
    records = list(results.ratios(function).values())
    if len(records) < 2:
        return None
    title = (f"Time against {function.baseline}: {function.name} at {results.main_build}, "
             f"n = {function.typical_n:,}")
    figure = new_figure(title, 1 + 0.27 * len(records), f"On {results.cpu}. Each dot is the median "
                        "of several processes, and its whiskers are the interval.")
    axes = figure.add_subplot(xlabel=f"time ÷ time of {function.baseline}", xscale="log")
    axes.set_xlim(ratio_limits(axes.xaxis, records))
    set_rows(axes, [record["strategy"] for record in records])
    for y, record in enumerate(records):
        axes.plot([record["ratio_low"], record["ratio_high"]], [y, y], color=INK, marker="|",
                  markersize=9, linewidth=1)
    axes.plot([record["ratio"] for record in records], range(len(records)), "o", color=BLUE)
    label_rows(axes, [wording.time_ratio(record) for record in records])
    return Drawing(figure, title)


def cost_by_n_figure(results: Results, function: Function) -> Optional[Drawing]:
    ratios = results.ratios(function)
    names = [s.name for s in function.strategies if s.name in ratios
             and s.name != function.baseline]
    timed = results.select("time", function.name, build=results.main_build)
    curves = {name: [r for r in timed if r["strategy"] == name and r.get("ratio") and r["n"]]
              for name in names[:len(COLOURS) - 2]}
    curves = {name: records for name, records in curves.items() if len(records) > 1}
    if not curves:
        return None
    title = f"Time against {function.baseline}, as n grows: {function.name} at {results.main_build}"
    figure = new_figure(title, 3.8, f"On {results.cpu}. The bands are the intervals. A line ends "
                        "early where the strategy overflows or refuses.")
    axes = figure.add_subplot(xlabel="n", ylabel=f"time ÷ time of {function.baseline}",
                              yscale="log")
    for records, colour in zip(curves.values(), COLOURS):
        n, ratio, low, high = ([record[field] for record in records]
                               for field in ("n", "ratio", "ratio_low", "ratio_high"))
        axes.plot(n, ratio, color=colour, marker=".")
        axes.fill_between(n, low, high, color=colour, alpha=0.15, linewidth=0)
    everything = [record for records in curves.values() for record in records]
    set_log_axis(axes, "x", [record["n"] for record in everything], "n", most_ticks=6)
    axes.set_ylim(ratio_limits(axes.yaxis, everything))
    label_lines(axes, [(records[-1]["ratio"], name, colour)
                       for (name, records), colour in zip(curves.items(), COLOURS)])
    return Drawing(figure, title)


def contrasted(results: Results, function: Function) -> list[Record]:
    timed = results.by_strategy("time", function, n=function.contrast_n, status="ok")
    return [timed[name] for name in function.contrast
            if name in timed and not timed[name].get("stateful")]


def algorithm_figure(results: Results, function: Function) -> Optional[Drawing]:
    records = contrasted(results, function)
    if len(records) < 2:
        return None
    title = f"Algorithm and tail position: {function.name}({function.contrast_n})"
    figure = new_figure(title, 1 + 0.35 * len(records),
                        f"At {results.main_build}, on {results.cpu}.")
    axes = figure.add_subplot(xlabel="time a run (logarithmic)")
    times = [record["median_ns"] for record in records]
    set_log_axis(axes, "x", [min(times) / 3, max(times)], "ns", most_ticks=4)
    set_rows(axes, [record["strategy"] for record in records])
    axes.barh(range(len(times)), times, height=0.55, color=BLUE)
    label_rows(axes, [wording.duration(time) for time in times])
    return Drawing(figure, title)


def outside_figure(results: Results, function: Function) -> Optional[Drawing]:
    runs = results.select("hyperfine", function.name, build=results.main_build, status="ok")
    if not runs or not runs[-1]["n"]:
        return None
    n, start_up = runs[-1]["n"], 0 if runs[0]["n"] else runs[0]["median_ns"]
    inside = results.by_strategy("time", function, n=n, status="ok")
    records = [record for name, record in results.by_strategy(
        "hyperfine", function, n=n, status="ok").items() if name in inside]
    if not records:
        return None
    title = f"From outside: {function.name}({n}) at {results.main_build}"
    figure = new_figure(title, 1 + 0.27 * len(records),
                        "Grey: start-up. Blue: the time inside. Dots: hyperfine's median and range "
                        "for the whole process, which also touches its memory for the first time, "
                        f"and checks and prints the value. On {results.cpu}.")
    axes = figure.add_subplot(xlabel="time")
    set_rows(axes, [record["strategy"] for record in records])
    for y, record in enumerate(records):
        axes.barh(y, start_up, height=0.6, color=FAINT)
        axes.barh(y, inside[record["strategy"]]["median_ns"], left=start_up, height=0.6, color=BLUE)
        axes.plot([record["min_ns"], record["max_ns"]], [y, y], color=MUTED, linewidth=1)
        axes.plot(record["median_ns"], y, "o", color=INK, markersize=5)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda ns, _: wording.duration(ns) if ns else "0"))
    axes.xaxis.grid(True)
    return Drawing(figure, title)
