"""The tutorial's first figure: what is in one frame, and where three strategies keep theirs."""

from dataclasses import dataclass
from typing import Optional

from ..results import Function, Results
from ..stepper import Run, callee_in, runs_of, contrasting_runs
from .figures import COLUMN_WIDTH
from .lettering import HEADING, NORMAL, SMALL, shortened, width_of
from .sheet import MUTED, Box, Layout, Sheet

ON_THE_STACK, ON_THE_HEAP = "#fbe5cc", "#dcedf8"
TITLE_HEIGHT = 0.36
NAMES_HEIGHT = 0.42
SLOT_HEIGHT = 0.3
SLOT_PADDING = 0.06
COLUMN_GAP = 0.12
MOST_ARGUMENTS = 4


def draw_title(sheet: Sheet, box: Box, title: str) -> None:
    sheet.text(box.left, box.top + TITLE_HEIGHT / 2,
               shortened(title, box.width, HEADING, is_bold=True), HEADING, is_bold=True)


def draw_slot(sheet: Sheet, left: float, top: float, width: float, text: str, colour: str) -> None:
    sheet.rectangle(Box(left, top + 0.015, width, SLOT_HEIGHT - 0.03), facecolor=colour,
                    edgecolor=MUTED, linewidth=0.5)
    sheet.text(left + width / 2, top + SLOT_HEIGHT / 2, shortened(text, width - SLOT_PADDING),
               ha="center")


@dataclass(frozen=True)
class OneFrame:
    run: Run

    def slots(self) -> list[tuple[str, str]]:
        return [("return address", "where to go when this call ends"),
                ("saved registers", "the caller's values, to put back"),
                *((name, "an argument of this call")
                  for name in self.run.parameters[:MOST_ARGUMENTS])]

    def height(self, width: float) -> float:
        return TITLE_HEIGHT + SLOT_HEIGHT * len(self.slots()) + 0.1

    def draw(self, sheet: Sheet, box: Box) -> None:
        call = self.run.deepest().stack[0]
        size = self.run.frame_bytes.get(callee_in(call))
        draw_title(sheet, box,
                   f"One frame: {call} in {self.run.strategy}" + (f", {size} B" if size else ""))
        slot_width = box.width / 3
        for number, (name, purpose) in enumerate(self.slots()):
            top = box.top + TITLE_HEIGHT + number * SLOT_HEIGHT
            draw_slot(sheet, box.left, top, slot_width, name, ON_THE_STACK)
            sheet.text(box.left + slot_width + 0.15, top + SLOT_HEIGHT / 2, purpose, color=MUTED)


@dataclass(frozen=True)
class DeepestFrames:
    runs: list[Run]

    def height(self, width: float) -> float:
        frames = max(len(run.deepest().stack) + len(run.deepest().heap) for run in self.runs)
        return TITLE_HEIGHT + NAMES_HEIGHT + SLOT_HEIGHT * frames + 0.05

    def column_widths(self, width: float) -> list[float]:
        """The columns share the width in proportion to their longest texts."""
        needs = [max(map(width_of, [run.strategy, *run.deepest().stack, *run.deepest().heap]))
                 for run in self.runs]
        room = width - COLUMN_GAP * (len(self.runs) - 1)
        return [room * need / sum(needs) for need in needs]

    def draw(self, sheet: Sheet, box: Box) -> None:
        draw_title(sheet, box, "All the frames, at the deepest point")
        left, top = box.left, box.top + TITLE_HEIGHT
        for run, width in zip(self.runs, self.column_widths(box.width)):
            sheet.text(left + width / 2, top + 0.1, shortened(run.strategy, width), NORMAL,
                       ha="center")
            sheet.text(left + width / 2, top + 0.29, shortened(run.build, width, SMALL), SMALL,
                       ha="center", color=MUTED)
            frames = [*((text, ON_THE_STACK) for text in run.deepest().stack),
                      *((text, ON_THE_HEAP) for text in run.deepest().heap)]
            for number, (text, colour) in enumerate(frames):
                draw_slot(sheet, left, top + NAMES_HEIGHT + number * SLOT_HEIGHT, width, text,
                          colour)
            left += width + COLUMN_GAP


def frames_figure(results: Results, function: Function) -> Optional[Layout]:
    runs = contrasting_runs(runs_of(results, function))
    if not runs:
        return None
    # The first of these is an ordinary recursion, if the results have one.
    panels: list[OneFrame | DeepestFrames] = [OneFrame(runs[0]), DeepestFrames(runs)]
    return Layout(f"The frames of {function.name}",
                  "Orange frames are on the stack, which grows downward. Blue frames are on the "
                  "heap.", [panels], COLUMN_WIDTH)
