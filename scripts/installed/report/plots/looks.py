"""A strategy's colour and marker, which follow from its name alone."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

# The core forms and the usual reference strategy. These colours differ in lightness as well as in
# hue, so that readers with any common kind of colour blindness can tell them apart.
CORE_LOOKS = {
    "naive": ("#e66100", "o"),
    "accumulator": ("#0060c0", "s"),
    "trampoline": ("#009a7a", "D"),
    "explicit-stack": ("#8fc4ff", "^"),
    "setjmp-guarded": ("#8a1c4a", "v"),
    "loop": ("#1c1c1c", "*"),
}

# Any other name is hashed to one colour and one marker. No marker here is a core form's.
OTHER_COLOURS = ["#332288", "#117733", "#999933", "#cc6677", "#aa4499", "#d9a400", "#3f93a8",
                 "#7a4b1e", "#777777"]
OTHER_MARKERS = ["<", ">", "p", "h", "d", "P", "X"]
# With this seed, no two strategies of a built-in function look alike.
HASH_SEED = 9893

# These tell apart the builds and files of one strategy. Dots and hollow markers are left out,
# because they mean an estimate.
DASHES = [(), (5, 2), (7, 2, 2, 2), (11, 3), (3, 3)]
FILLS = ["full", "left", "top", "right", "bottom"]

# These shapes cover less of their box than a circle does, so they are drawn larger.
MARKER_SCALES = {"*": 1.45, "^": 1.15, "v": 1.15, "<": 1.15, ">": 1.15, "p": 1.15, "h": 1.15,
                 "P": 1.15, "X": 1.15, "s": 0.9, "D": 0.85}


@dataclass(frozen=True)
class Look:
    colour: str
    marker: str
    variant: int = 0  # 0 for the first line with this colour and marker, 1 for the second...

    def line_options(self) -> dict[str, object]:
        dashes = DASHES[self.variant % len(DASHES)]
        return {"color": self.colour, "linewidth": 1.7, "linestyle": (0, dashes) if dashes else "-"}

    def marker_options(self, is_hollow: bool = False) -> dict[str, object]:
        # Each round of the dashes starts one fill later, which gives 25 different pairs.
        fill = FILLS[(self.variant + self.variant // len(DASHES)) % len(FILLS)]
        return {"linestyle": "none", "marker": self.marker, "fillstyle": fill,
                "markersize": 6 * MARKER_SCALES.get(self.marker, 1),
                "markerfacecolor": "white" if is_hollow else self.colour,
                "markerfacecoloralt": "white", "markeredgecolor": self.colour,
                "markeredgewidth": 1.2 if is_hollow else 0.7}


def look_of(strategy: str) -> Look:
    if strategy in CORE_LOOKS:
        return Look(*CORE_LOOKS[strategy])
    number = zlib.crc32(strategy.encode(), HASH_SEED)
    rest, colour = divmod(number, len(OTHER_COLOURS))
    return Look(OTHER_COLOURS[colour], OTHER_MARKERS[rest % len(OTHER_MARKERS)])


def looks_of(strategies: Sequence[str]) -> list[Look]:
    """One look for each line of a plot. No two are alike, even where a name is repeated."""
    times_used: Counter[Look] = Counter()
    looks = []
    for look in map(look_of, strategies):
        looks.append(Look(look.colour, look.marker, times_used[look]))
        times_used[look] += 1
    return looks
