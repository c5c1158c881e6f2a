"""Measures text, so that it can be wrapped or shortened to fit before anything is drawn."""

from functools import cache

from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ft2font import FT2Font

from .. import wording

# Sizes are in points, and lengths in inches.
POINTS_PER_INCH = 72
SMALL, NORMAL, HEADING, TITLE = 9.5, 10, 11, 13
LINE_HEIGHT = 0.19

FONT_FAMILY = "DejaVu Sans"  # matplotlib ships it


@cache
def font(is_bold: bool) -> FT2Font:
    """Returns the font at a size of one point, so that its widths are in ems."""
    weight = "bold" if is_bold else "normal"
    loaded = FT2Font(findfont(FontProperties(family=FONT_FAMILY, weight=weight)))
    loaded.set_size(1, POINTS_PER_INCH)
    return loaded


@cache
def character_width(character: str, is_bold: bool) -> float:
    """Returns the width in ems. A browser takes a character that the font lacks from another font,
    and such a character is often a full em wide."""
    if not font(is_bold).get_char_index(ord(character)):
        return 1
    units_per_pixel = 1 << 16
    return float(font(is_bold).load_char(ord(character)).linearHoriAdvance / units_per_pixel)


def width_of(text: str, size: float = NORMAL, is_bold: bool = False) -> float:
    # Hinting makes small text a little wider than its outlines are.
    hinting_allowance = 1.03
    ems = sum(character_width(character, is_bold) for character in wording.printable(text))
    return hinting_allowance * ems * size / POINTS_PER_INCH


def shortened(text: str, width: float, size: float = NORMAL, is_bold: bool = False) -> str:
    """Cuts out the middle, since names and paths often differ only at one end."""
    longest_that_could_fit = 200
    kept = min(len(text), longest_that_could_fit)
    result = text
    while kept > 0 and width_of(result, size, is_bold) > width + 1e-6:
        kept -= 1
        result = text[:kept - kept // 2] + "…" + text[len(text) - kept // 2:]
    return result


def wrapped(text: str, width: float, size: float = NORMAL, is_bold: bool = False) -> list[str]:
    lines: list[str] = []
    # The text is split only at plain spaces, so that a no-break space holds.
    for word in filter(None, text.split(" ")):
        if lines and width_of(f"{lines[-1]} {word}", size, is_bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, width, size, is_bold))
    return lines
