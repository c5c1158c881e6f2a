"""What every figure shares: the look, axes with units, labels, and saving."""

import io
import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator
from PIL import Image

from . import wording

# Narrow, so that a figure can still be read when a phone scales it down.
WIDTH, WIDE = 6.0, 10.0
INK, MUTED, FAINT = "#1c1c1c", "#5f5f5f", "#e4e4e4"
TONES = {"good": "#dcedf8", "grows": "#fbe5cc", "bad": "#efb3b3", "aside": "#f2f2f2", "": "white"}

PANELS_ACROSS, MOST_PANELS = 3, 18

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


def use_look() -> None:
    """Also sets aside whatever the user's matplotlibrc says."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(LOOK)


def clipped(text: str, length: int) -> str:
    text = wording.printable(text)
    return text if len(text) <= length else text[:length - 1] + "…"


def new_figure(title: str, height: float, caption: str = "", width: float = WIDTH) -> Figure:
    """`height` is without the title and the caption."""
    title = textwrap.fill(wording.printable(title), int(8.6 * width))
    caption = textwrap.fill(wording.printable(caption), int(12.6 * width), break_on_hyphens=False)
    height += 0.22 * len(title.splitlines()) + 0.17 * len(caption.splitlines())
    figure = Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    figure.get_layout_engine().set(w_pad=0.1, h_pad=0.1)
    figure.suptitle(title, x=0.012, ha="left", fontsize=12.5, fontweight="bold")
    if caption:
        figure.supxlabel(caption, x=0.012, ha="left", fontsize=9.5, color=MUTED)
    return figure


def set_log_axis(axes: Axes, which: str, values: Sequence[float], unit: str,
                 most_ticks: int = 8) -> None:
    """A logarithmic axis that spans the values, with round ticks in the unit."""
    units: dict[str, tuple[int, Callable[[float], str]]] = {
        "bytes": (2, wording.size), "ns": (10, wording.duration), "n": (10, wording.short_count)}
    base, words = units[unit]
    low, high = (max(end(values), 0.1 if unit == "ns" else 1) for end in (min, max))
    first, last = math.floor(math.log(low, base) + 1e-9), math.ceil(math.log(high, base) - 1e-9)
    step = math.ceil((last - first + 1) / most_ticks)
    getattr(axes, f"set_{which}scale")("log")
    limits = min(base ** first, low / 1.3), max(base ** last, high * 1.3)
    getattr(axes, f"set_{which}lim")(limits)
    axis = getattr(axes, f"{which}axis")
    axis.set_major_locator(FixedLocator([base ** power for power in range(first, last + 1, step)]))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: words(value)))
    for each in getattr(axes, f"get_shared_{which}_axes")().get_siblings(axes):
        each.grid(True, axis=which)


def set_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [clipped(name, 24) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def label_rows(axes: Axes, texts: Sequence[str]) -> None:
    """A column of figures to the right of the plot."""
    for y, text in enumerate(texts):
        axes.text(1.02, y, text, transform=axes.get_yaxis_transform(), va="center")


def new_panels(title: str, names: Sequence[str], caption: str) -> tuple[Figure, list[Axes]]:
    """A small plot for each name, all on the same axes, so that no line can hide another."""
    if len(names) > MOST_PANELS:
        caption += f" The first {MOST_PANELS} of {len(names)} are drawn."
    count = min(len(names), MOST_PANELS)
    rows, columns = math.ceil(count / PANELS_ACROSS), min(count, PANELS_ACROSS)
    figure = new_figure(title, 0.8 + 1.3 * rows, caption)
    grid = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False)
    panels = list(grid.flat)
    for place, axes in enumerate(panels):
        axes.tick_params(labelsize=9, length=0, labelbottom=place + columns >= count)
        if place < count:
            axes.set_title(clipped(names[place], 20), loc="left", fontsize=10, pad=3)
        else:
            axes.set_axis_off()
    return figure, panels[:count]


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
