"""Turns a drawn figure into the bytes of a PNG, an SVG or a PDF file."""

import io
import re
from xml.etree import ElementTree

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from PIL import Image

SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")

# Greater effort takes twice as long, and saves only a few percent.
PNG_EFFORT = 2

# Each of these calls the canvas directly. Figure.savefig would draw the figure twice.


def as_png(figure: Figure, dots_per_inch: float) -> bytes:
    figure.set_dpi(dots_per_inch)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    stream = io.BytesIO()
    image.convert("RGB").save(stream, format="png", compress_level=PNG_EFFORT)
    return stream.getvalue()


def as_pdf(figure: Figure) -> bytes:
    # It is slow to import, and the report never needs it.
    from matplotlib.backends.backend_pdf import FigureCanvasPdf
    stream = io.BytesIO()
    FigureCanvasPdf(figure).print_pdf(stream, metadata={"CreationDate": None})
    return stream.getvalue()


def as_svg(figure: Figure) -> bytes:
    stream = io.BytesIO()
    FigureCanvasSVG(figure).print_svg(stream, metadata={
        "Date": None, "Creator": None, "Format": None, "Type": None})
    root = ElementTree.fromstring(stream.getvalue())
    unwrap_groups(root)
    for element in root.iter():
        shorten(element)
    share_styles(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8")) + b"\n"


def unwrap_groups(parent: ElementTree.Element) -> None:
    """matplotlib puts everything that it draws into a named group, which nothing here needs."""
    children = []
    for child in parent:
        unwrap_groups(child)
        is_only_named = child.tag == f"{{{SVG}}}g" and set(child.attrib) <= {"id"}
        children += list(child) if is_only_named else [child]
    parent[:] = children


def share_styles(root: ElementTree.Element) -> None:
    """Writes each distinct style once, as a class."""
    classes: dict[str, str] = {}
    for element in root.iter():
        style = element.attrib.pop("style", None)
        if style:
            element.set("class", classes.setdefault(style, f"s{len(classes)}"))
    for sheet in root.iter(f"{{{SVG}}}style"):
        rules = [f".{name}{{{style}}}" for style, name in classes.items()]
        sheet.text = "".join([sheet.text or "", *rules])


def shorten(element: ElementTree.Element) -> None:
    """A report has dozens of figures. Most of their bytes are spaces and digits too fine to see."""
    element.tail = None
    if element.text and element.text.isspace():
        element.text = None
    if element.get("transform", "").startswith("rotate(-0 "):
        del element.attrib["transform"]
    for name in ("d", "x", "y", "transform"):
        if name in element.attrib:
            value = re.sub(r"\d+\.\d+", lambda number: f"{round(float(number[0]), 1):g}",
                           element.attrib[name])
            element.set(name, re.sub(r"\s*([A-Z])\s*", r"\1", value).strip())
