"""The figures of the report, and of recbench-plot, as they are drawn."""

from itertools import combinations

import numpy
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.text import Text

from report.outline import outline_of
from report.pictures import keys_in, layout_of
from report.plots.looks import CORE_LOOKS, look_of, looks_of
from report.plots.scales import scale_for
from report.plots.selection import Request, select
from report.plots.sheet import draw, use_settings
from report.plots.slide import draw_slide
from report.results import load
from support import CORE_FORMS, CORE_FUNCTIONS, REFERENCE, ROOT


@pytest.fixture(scope="module")
def reference():
    use_settings()
    return load(REFERENCE / "results.json")


@pytest.fixture(scope="module")
def drawings(reference):
    return {"-".join(filter(None, key)): draw(layout_of(reference, key)) for key in keys_in(outline_of(reference))}


def labels_of(drawing):
    """The text and the place of each label that is shown."""
    figure = drawing.sheet.figure
    texts = list(figure.texts)
    for axes in figure.axes:
        texts += axes.texts
        texts += [label for axis in (axes.xaxis, axes.yaxis) if axis.get_visible()
                  for label in axis.get_majorticklabels()]
    renderer = FigureCanvasAgg(figure).get_renderer()
    return [(text.get_text(), text.get_window_extent(renderer)) for text in texts
            if isinstance(text, Text) and text.get_text().strip()]


def texts_of(drawing):
    return [text for text, _ in labels_of(drawing)]


def assert_legible(drawing):
    labels, figure = labels_of(drawing), drawing.sheet.figure
    for text, box in labels:
        assert figure.bbox.count_contains(box.corners()) == 4, (drawing.layout.title, text)
    assert [(a, b) for (a, first), (b, second) in combinations(labels, 2)
            if first.padded(-0.5).overlaps(second)] == [], drawing.layout.title


def test_no_label_of_the_report_overlaps_or_is_cut_off(drawings):
    assert len(drawings) > 36
    for drawing in drawings.values():
        assert_legible(drawing)
        assert [text for text in texts_of(drawing) if "…" in text] == []


def test_no_label_is_cut_when_the_page_stacks_the_columns(drawings):
    for name, drawing in drawings.items():
        dpi, columns = drawing.sheet.figure.dpi, drawing.column_boxes
        for text, box in labels_of(drawing):
            if columns[0].top < drawing.sheet.height - box.y1 / dpi < columns[0].bottom - 0.05:
                assert any(column.left <= box.x0 / dpi and box.x1 / dpi <= column.right for column in columns), (
                    name, text)


@pytest.mark.parametrize("file, request_", [
    ("results/reference/results.json", Request("stack", ["sum"], ["accumulator"], ["all"])),
    ("results/reference/results.json", Request("ratio", CORE_FUNCTIONS, [], [])),
    ("results/reference/results.json", Request("threshold", ["fib"], ["all"], ["gcc-O0", "gcc-O2"])),
    ("results/reference/results.json", Request("instructions", ["fib", "parity"], ["all"], [])),
    ("tests/fixtures/format-1.json", Request("time", [], [], [])),
    ("tests/fixtures/format-3.json", Request("cold", [], [], [])),
    ("tests/fixtures/format-3-questions.json", Request("threshold", [], [], [])),
])
def test_a_slide_is_16_by_9_and_grows_until_everything_fits(reference, file, request_):
    drawing = draw_slide(request_.measure, select(request_, [load(ROOT / file, file)]))
    assert drawing.sheet.width / drawing.sheet.height == pytest.approx(16 / 9)
    assert_legible(drawing)


def test_the_overview_says_what_overflows_where_and_what_the_rest_cost(reference, drawings):
    texts = texts_of(drawings["overview"])
    assert [texts.count(form) for form in CORE_FORMS] == [4] * 5  # the legend, and each function
    for name in CORE_FUNCTIONS:
        function = reference.function_named(name)
        assert f"{reference.largest_thresholds(function)['setjmp-guarded']['overflows_at']:,}" in texts
    assert {"698,649", "262,002", "~699,000", "no overflow up to 10M", "no overflow up to 10k"} < set(texts)
    assert len([text for text in texts if "loop's time at n" in text or "equal to loop" in text]) == 15


def test_the_overflow_at_O0_is_marked_and_a_value_off_the_scale_is_labelled(drawings):
    assert "accumulator overflows at 262,002" in texts_of(drawings["stack-sum"])
    assert any(text.startswith("naive: ") and text.endswith("× at n = 30") for text in texts_of(drawings["time-fib"]))
    assert drawings["time-fib"].sheet.figure.axes[1].get_ylim()[1] < 5


def test_an_estimate_is_hollow_and_dotted_and_a_measurement_is_neither(drawings):
    def marks(name):
        lines = drawings[name].sheet.figure.findobj(lambda artist: hasattr(artist, "get_markerfacecolor"))
        own = [line for line in lines if CORE_LOOKS["naive"][0] in (line.get_color(), line.get_markeredgecolor())]
        return any(line.get_markerfacecolor() == "white" for line in own), any(line.is_dashed() for line in own)

    assert marks("stack-factorial") == (True, True) and marks("stack-sum") == (False, False)


@pytest.mark.parametrize("ratios", [[1.01], [0.8, 1.3], [2.2], [7.5], [11], [400]])
def test_an_axis_of_ratios_has_a_tick_at_one(ratios):
    ticks = scale_for(ratios, "ratio").ticks(5)
    assert ticks.count(1) == 1 and len(ticks) >= 2


def test_lines_that_coincide_both_show(drawings):
    """naive and accumulator take the same stack at -O0, to a few bytes."""
    figure = drawings["stack-sum"].sheet.figure
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = numpy.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255
    seen = set()
    for n in numpy.geomspace(500, 8000, 60):
        x, y = figure.axes[0].transData.transform((n, 32 * n + 400))
        seen |= {name for name, (colour, _) in CORE_LOOKS.items()
                 if numpy.abs(pixels[int(y), int(x)] - to_rgb(colour)).max() < 0.1}
    assert seen == {"naive", "accumulator"}


def test_a_strategy_looks_the_same_in_every_figure_and_unlike_its_neighbours(reference, drawings):
    for name, drawing in drawings.items():
        assert all(look == look_of(label) for label, look in drawing.layout.legend), name
    for function in reference.functions:
        assert len({look_of(strategy.name) for strategy in function.strategies}) == len(function.strategies)
    first, second = looks_of(["naive", "naive"])
    assert first.colour == second.colour and first.line_options() != second.line_options()


# Machado, Oliveira and Fernandes (2009), for full protanopia, deuteranopia and tritanopia.
COLOUR_BLINDNESS = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]


@pytest.mark.parametrize("matrix", COLOUR_BLINDNESS)
def test_the_core_colours_differ_for_colour_blind_readers(matrix):
    def as_cielab(colour):
        linear = numpy.clip(numpy.array(matrix) @ numpy.array(to_rgb(colour)) ** 2.2, 0, 1)
        to_xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]
        x, y, z = numpy.cbrt(numpy.array(to_xyz) @ linear)
        return numpy.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])

    seen = {name: as_cielab(colour) for name, (colour, _) in CORE_LOOKS.items()}
    assert [(a, b) for a, b in combinations(seen, 2) if numpy.linalg.norm(seen[a] - seen[b]) < 18] == []
