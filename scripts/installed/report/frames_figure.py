"""The lesson's first figure: what is in one frame, and where three strategies keep theirs."""

from typing import Optional

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .canvas import MUTED, TONES, Drawing, clipped, new_figure
from .results import Function, Results
from .stepper import Run, callee_in, runs_of, three_kinds


def add_box(axes: Axes, y: float, text: str, tone: str, width: float = 0.96) -> None:
    axes.add_patch(Rectangle((0.02, y - 0.45), width, 0.9, facecolor=TONES[tone], edgecolor=MUTED,
                             linewidth=0.5))
    axes.text(0.02 + width / 2, y, clipped(text, 22), ha="center", va="center")


def draw_one_frame(axes: Axes, run: Run, slots: list[tuple[str, str]]) -> None:
    call = run.deepest().stack[0]
    size = run.frame_bytes.get(callee_in(call))
    axes.set_title(f"One frame: {clipped(call, 20)} in {clipped(run.strategy, 20)}"
                   + (f", {size} B" if size else ""), loc="left")
    axes.set(xlim=(0, 1), ylim=(len(slots) - 0.5, -0.5))
    axes.set_axis_off()
    for y, (slot, purpose) in enumerate(slots):
        add_box(axes, y, slot, "grows", width=0.32)
        axes.text(0.37, y, purpose, va="center", color=MUTED, in_layout=False)


def frames_figure(results: Results, function: Function) -> Optional[Drawing]:
    runs = three_kinds(runs_of(results, function))
    if not runs:
        return None
    rows = max(len(run.deepest().stack) + len(run.deepest().heap) for run in runs)
    slots = [("return address", "where to go on when this call ends"),
             ("saved registers", "the caller's, to be put back"),
             *((name, "an argument, kept until then") for name in runs[0].parameters[:4])]
    title = f"The frames of {function.name}"
    figure = new_figure(title, 1.5 + 0.34 * (rows + len(slots)), "Below: three strategies at "
                        "their deepest. Orange frames are on the stack, which grows downward. Blue "
                        "ones are on the heap.")
    grid = figure.add_gridspec(2, len(runs), height_ratios=[len(slots), rows])
    draw_one_frame(figure.add_subplot(grid[0, :]), runs[0], slots)
    for column, run in enumerate(runs):
        state, axes = run.deepest(), figure.add_subplot(grid[1, column])
        axes.set(xlim=(0, 1), ylim=(rows - 0.5, -0.5))
        axes.set_title(f"{clipped(run.strategy, 20)}\n{clipped(run.build, 20)}")
        axes.set_axis_off()
        for y, text in enumerate([*state.stack, *state.heap]):
            add_box(axes, y, text, "grows" if y < len(state.stack) else "good")
    return Drawing(figure, title)
