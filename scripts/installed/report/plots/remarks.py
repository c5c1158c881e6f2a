"""Says in words what the points of a series leave out."""

from collections.abc import Sequence

from .. import wording
from .series import NO_X, Series


def place_in_words(xs: Sequence[float], x_unit: str) -> str:
    """Such as "at n = 10 and 20", or "on 64 KiB"."""
    if x_unit == "bytes":
        return "on " + wording.listed([wording.stack(None if x == NO_X else int(x)) for x in xs])
    if NO_X in xs:
        return "with no n"
    sizes = wording.listed([wording.short_count(x) for x in xs])
    return f"at n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{sizes}"


def remarks_on(series: Series, x_unit: str) -> list[str]:
    """What a reader must be told because a plain point does not show it."""
    if not series.points and not series.threshold:
        return [series.why_empty()]
    places: dict[str, list[float]] = {}
    for point in series.points:
        if point.y is None or point.x == NO_X:
            places.setdefault(point.text, []).append(point.x)
        elif point.is_refusal:
            places.setdefault("refuses deeper input", []).append(point.x)
    if x_unit == "bytes":
        # A remark that holds on every stack need not list them.
        return [text if len(xs) == len(series.points) else f"{text} {place_in_words(xs, x_unit)}"
                for text, xs in places.items()]
    return [f"{text} {place_in_words(xs, x_unit)}" for text, xs in places.items()]
