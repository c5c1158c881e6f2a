"""Figures of time: each strategy's cost, the cost of depth, and algorithm against tail position."""

from typing import Optional

from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from . import wording
from .canvas import MUTED, Drawing, label_rows, new_figure, new_panels, set_log_axis, set_rows
from .colours import colour_of
from .results import Function, Record, Results, was_busy

STYLES = {"time": "-", "cold-time": "--"}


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
    axes = figure.add_subplot(xlabel=f"time ÷ time of {function.baseline} (logarithmic)",
                              xscale="log")
    axes.set_xlim(ratio_limits(axes.xaxis, records))
    set_rows(axes, [record["strategy"] for record in records])
    for y, record in enumerate(records):
        colour = colour_of(results, function, record["strategy"])
        axes.plot([record["ratio_low"], record["ratio_high"]], [y, y], color=colour, marker="|",
                  markersize=11, linewidth=1)
        axes.plot(record["ratio"], y, "o", color=colour, markersize=5)
    label_rows(axes, [wording.time_ratio(record) for record in records])
    return Drawing(figure, title)


def times_by_n(results: Results, function: Function, name: str, measure: str) -> list[Record]:
    timed = results.select(measure, function.name, strategy=name, build=results.main_build)
    return [r for r in timed if r["status"] == "ok" and r["n"] and not r.get("stateful")]


def cost_of_depth_figure(results: Results, function: Function) -> Optional[Drawing]:
    names = [s.name for s in function.strategies if s.name in results.ratios(function)
             and len(times_by_n(results, function, s.name, "time")) > 1]
    if not names:
        return None
    has_cold = bool(results.select("cold-time", function.name))
    timed = [r for measure in STYLES for name in names
             for r in times_by_n(results, function, name, measure)]
    title = f"Time a level against n: {function.name} at {results.main_build}"
    figure, panels = new_panels(
        title, names,
        ("Solid: a repeated call. Dashed: a first call, with its page faults at the last n. "
         if has_cold else "") + "At a small n, few levels share the cost of starting. A line ends "
        f"early where the strategy overflows or refuses. Both axes are logarithmic. "
        f"On {results.cpu}."
        + " At a circle the machine was busy, so the time is too high." * was_busy(timed))
    sizes, times = [], []
    for axes, name in zip(panels, names):
        for measure, style in STYLES.items():
            records = times_by_n(results, function, name, measure)
            n, a_level = [r["n"] for r in records], [r["median_ns"] / r["n"] for r in records]
            # The wider dashes still show where the two lines meet.
            axes.plot(n, a_level, style, color=colour_of(results, function, name),
                      linewidth=1.2 if style == "-" else 2.2)
            busy = [(r["n"], r["median_ns"] / r["n"]) for r in records if was_busy([r])]
            if busy:
                axes.plot(*zip(*busy), "o", color=MUTED, markerfacecolor="white", markersize=4)
            sizes += n
            times += a_level[-4:]  # the scale is for the deep end
            if records and "page_faults" in records[-1]:
                faults = records[-1]["page_faults"]
                axes.text(0.98, 0.98, f"{faults:,} fault{'s' * (faults != 1)}", fontsize=9,
                          transform=axes.transAxes, ha="right", va="top")
    set_log_axis(panels[0], "x", sizes, "n", most_ticks=3)
    set_log_axis(panels[0], "y", times, "ns", most_ticks=5)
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
    set_log_axis(axes, "x", times, "ns", most_ticks=4)
    set_rows(axes, [record["strategy"] for record in records])
    for y, record in enumerate(records):
        axes.plot(times[y], y, "o", color=colour_of(results, function, record["strategy"]))
    label_rows(axes, [wording.duration(time) for time in times])
    return Drawing(figure, title)
