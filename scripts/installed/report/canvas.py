"""What every figure shares: the look, each strategy's mark, axes with units, and saving."""

import io
import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator
from PIL import Image

from . import wording
from .results import Results

WIDTH = 10.0
INK, MUTED, FAINT = "#1c1c1c", "#5f5f5f", "#e4e4e4"
TONES = {"good": "#dcedf8", "grows": "#fbe5cc", "bad": "#efb3b3", "aside": "#f2f2f2", "": "white"}

# Okabe and Ito's colour-blind-safe palette, less its yellow, which is lost on white. Its length
# and the markers' have no common factor, so a pair repeats only after 77 strategies.
COLOURS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#000000", "#56B4E9"]
MARKERS = ["o", "s", "^", "D", "v", "P", "<", ">", "p", "*", "h"]

LOOK = {
    "font.size": 10.5, "text.color": INK, "axes.edgecolor": MUTED, "axes.titlesize": 11,
    "axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True,
    "grid.color": FAINT, "legend.frameon": False, "legend.fontsize": 10,
    "text.parse_math": False,  # users' text stays text
    "svg.fonttype": "none", "svg.hashsalt": "recbench",  # the same bytes every time
}


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    title: str
    finding: str


@dataclass(frozen=True)
class Mark:
    colour: str
    marker: str

    def style(self) -> dict[str, Any]:
        return {"color": self.colour, "marker": self.marker,
                "markersize": 10 if self.marker == "*" else 7}


def use_look() -> None:
    """Also sets aside whatever the user's matplotlibrc says."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(LOOK)


def marks_for(results: Results) -> dict[str, Mark]:
    """A strategy's rank picks its mark, so that it is the same from one report to the next."""
    ranks = {s.name: s.rank for f in sorted(results.functions, key=lambda f: f.gallery)
             for s in f.strategies}
    slots: dict[str, int] = {}
    taken: set[int] = set()
    for name in sorted(ranks, key=lambda name: ranks[name] is None):
        slot = ranks[name] or 0
        while slot in taken:
            slot += 1
        slots[name] = slot
        taken.add(slot)
    return {name: Mark(COLOURS[slot % len(COLOURS)], MARKERS[slot % len(MARKERS)])
            for name, slot in slots.items()}


def clipped(text: str, length: int) -> str:
    text = wording.printable(text)
    return text if len(text) <= length else text[:length - 1] + "…"


def new_figure(title: str, height: float, caption: str = "") -> Figure:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    FigureCanvasAgg(figure)
    figure.get_layout_engine().set(w_pad=0.1, h_pad=0.1)
    figure.suptitle(textwrap.fill(wording.printable(title), 82), x=0.012, ha="left", fontsize=13,
                    fontweight="bold")
    if caption:
        figure.supxlabel(textwrap.fill(caption, 130, break_on_hyphens=False), x=0.012, ha="left",
                         fontsize=9.5, color=MUTED)
    return figure


def set_log_axis(axes: Axes, which: str, values: Sequence[float], unit: str,
                 most_ticks: int = 8) -> None:
    """A logarithmic axis that spans the values, with round ticks in the unit."""
    units: dict[str, tuple[int, Callable[[float], str]]] = {
        "bytes": (2, wording.size), "ns": (10, wording.duration), "n": (10, wording.short_count)}
    base, words = units[unit]
    low, high = max(min(values), 1), max(max(values), 1)
    first, last = math.floor(math.log(low, base) + 1e-9), math.ceil(math.log(high, base) - 1e-9)
    step = math.ceil((last - first + 1) / most_ticks)
    getattr(axes, f"set_{which}scale")("log")
    limits = min(base ** first, low / 1.3), max(base ** last, high * 1.3)
    getattr(axes, f"set_{which}lim")(limits)
    axis = getattr(axes, f"{which}axis")
    axis.set_major_locator(FixedLocator([base ** power for power in range(first, last + 1, step)]))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: words(value)))
    axis.grid(True)


def set_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [clipped(name, 44) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def draw_curve(axes: Axes, points: Sequence[tuple[float, float]], mark: Mark, place: float,
               dashed: bool = False) -> None:
    """Dots are the measurements. The markers sit `place` (0 to 1) along each segment, so that
    curves that coincide show all of their markers."""
    if not points:
        return
    axes.plot(*zip(*points), color=mark.colour, linewidth=1.4, marker=".", markersize=4,
              linestyle="--" if dashed else "-")
    between = [(x0 ** (1 - place) * x1 ** place, y0 ** (1 - place) * y1 ** place)
               for (x0, y0), (x1, y1) in zip(points, points[1:]) if x1 >= 4 * x0]
    axes.plot(*zip(*(between or points)), linestyle="none", markeredgecolor="white",
              markeredgewidth=0.5, zorder=3, **mark.style())


def legend_entry(label: str, mark: Mark, dashed: bool = False) -> Line2D:
    return Line2D([], [], label=clipped(label, 44), linestyle="--" if dashed else "-",
                  **mark.style())


def add_legend(axes: Axes, entries: Sequence[Any]) -> None:
    # The space keeps matplotlib from dropping a label that starts with an underscore.
    axes.legend(entries, [" " + entry.get_label() for entry in entries], loc="upper left",
                bbox_to_anchor=(1.01, 1), borderaxespad=0, handletextpad=0.3)


def as_svg(figure: Figure) -> bytes:
    stream = io.BytesIO()
    # Not savefig, which would draw it twice.
    FigureCanvasSVG(figure).print_svg(stream, metadata={"Date": None, "Creator": None})
    return stream.getvalue()


def as_png(figure: Figure) -> bytes:
    """With a palette: a third of the size, and flat colours lose nothing."""
    figure.set_dpi(150)
    figure.canvas.draw()
    image = Image.frombuffer("RGBA", figure.canvas.get_width_height(), figure.canvas.buffer_rgba())
    stream = io.BytesIO()
    image.convert("RGB").quantize(method=Image.MAXCOVERAGE).save(stream, format="png")
    return stream.getvalue()
