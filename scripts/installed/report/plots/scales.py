"""The limits and ticks of an axis, in the units that people read."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from .. import wording

UNITS: dict[str, Callable[[float], str]] = {
    "n": wording.short_count,
    "count": wording.short_count,
    "bytes": wording.size,
    "ns": wording.duration,
    "ratio": lambda value: f"{wording.rounded(value)}×",
}

# A logarithmic axis has no zero. A count of zero is drawn here instead, at a tick that says 0.
PLACE_OF_ZERO = 0.25

# A ratio gets a linear axis, on which 1.35 is easy to see, unless its values span more than this.
WIDEST_LINEAR_SPAN = 12


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    unit: str
    is_logarithmic: bool = True
    has_zero: bool = False

    def place(self, value: float) -> float:
        return PLACE_OF_ZERO if value == 0 and self.is_logarithmic else value

    def fraction(self, value: float) -> float:
        """How far along the axis the value lies: 0 at its start and 1 at its end."""
        if self.is_logarithmic:
            return math.log(self.place(value) / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value_at(self, fraction: float) -> float:
        if self.is_logarithmic:
            return float(self.low * (self.high / self.low) ** fraction)
        return self.low + fraction * (self.high - self.low)

    def holds(self, value: float) -> bool:
        return self.low <= self.place(value) <= self.high

    def round_values(self) -> Iterator[list[float]]:
        """Sets of ticks for a logarithmic axis, from the finest to the coarsest."""
        if self.unit == "bytes":
            for step in 1, 2, 5, 10, 20:
                yield [2.0 ** power for power in range(0, 64, step)]
            return
        first_power = 0 if self.unit in ("n", "count") else -12
        yield [digit * 10.0 ** power for power in range(first_power, 20) for digit in (1, 2, 5)]
        for step in 1, 2, 3, 6:
            yield [10.0 ** power for power in range(first_power, 20, step)]

    def ticks(self, most: int, preferred: Sequence[float] = ()) -> list[float]:
        """Round values that are at least 1 / most of the axis apart."""
        if not self.is_logarithmic:
            locator = MaxNLocator(min(most, 8), steps=[1, 2, 2.5, 5, 10])
            # Only ratios get a linear axis. The reference strategy's 1 must have a tick, so any
            # round value that would crowd it gives way.
            least_gap = 0.5 * (self.high - self.low) / most
            others = [tick for tick in locator.tick_values(self.low, self.high)
                      if self.holds(tick) and abs(tick - 1) >= least_gap]
            return sorted([1, *others])
        candidates = [list(preferred)] if preferred else []
        # The first set whose ticks are far enough apart wins, or else the last and coarsest.
        for values in [*candidates, *self.round_values()]:
            ticks = [value for value in values if self.holds(value)]
            gaps = [self.fraction(b) - self.fraction(a) for a, b in pairwise(ticks)]
            if min(gaps, default=1) >= 1 / most:
                break
        if self.has_zero:
            clear_of_zero = self.fraction(0) + 1 / most
            return [0, *(tick for tick in ticks if self.fraction(tick) >= clear_of_zero)]
        return ticks

    def apply(self, axes: Axes, which: str, most_ticks: int,
              preferred: Sequence[float] = ()) -> None:
        axis = axes.xaxis if which == "x" else axes.yaxis
        if self.is_logarithmic:
            axes.set(**{f"{which}scale": "log"})
            axis.set_minor_locator(NullLocator())
        ticks = self.ticks(max(most_ticks, 1), preferred)
        axis.set_ticks([self.place(tick) for tick in ticks], in_words(ticks, self.unit))
        axes.set(**{f"{which}lim": (self.low, self.high)})


def in_words(values: Sequence[float], unit: str) -> list[str]:
    return [UNITS[unit](value) for value in values]


def scale_for(values: Sequence[float], unit: str) -> Scale:
    """A scale that holds all the values, with a margin at each end."""
    if unit == "ratio":
        values = [*values, 1]
        if max(values) <= WIDEST_LINEAR_SPAN * min(values):
            low, high = min(values), max(*values, 1.25)
            margin = 0.08 * (high - low)
            return Scale(max(low - margin, 0), high + margin, unit, is_logarithmic=False)
    places = [value or PLACE_OF_ZERO for value in values] or [1]
    span = max(places) / min(places)
    # Values that are all alike still get an axis that is long enough for two ticks.
    margin = max(span ** 0.06, math.sqrt(5.5 / span))
    return Scale(min(places) / margin, max(places) * margin, unit, has_zero=0 in values)
