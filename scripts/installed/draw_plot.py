"""Draw one plot from saved results, without measuring.

The x axis is n, or for threshold the size of the stack. Each function gets a panel, and each
strategy, build and file gets a line. A measure with only one x gets a row for each instead.

Examples:
  recbench-plot time results/latest -f factorial -s naive,trampoline -o time.png
  recbench-plot stack results/latest -f sum -s accumulator -b gcc-O0,gcc-O2 -o stack.svg
  recbench-plot ratio results/latest results/reference -f sum -s trampoline --csv
  recbench threshold sum --stack 64K,1M,8M --json | recbench-plot threshold - -o depth.pdf
"""

import argparse
import csv
import sys
from pathlib import Path

from report import wording
from report.command import require_matplotlib, run_command
from report.ownership import require_replaceable, sealed
from report.plots.remarks import place_in_words, remarks_on
from report.plots.selection import Request, left_out_by_default, select, split_names
from report.plots.series import MEASURES, NO_X, Series
from report.results import BadResults, Results, load, results_file
from report.spreadsheet import as_cell

FORMATS = (".png", ".svg", ".pdf")
STANDARD_INPUT = "/dev/stdin"
SLIDE_PIXELS = 1920
FEWEST_DOTS_PER_INCH = 80
LARGEST_PNG_PIXELS = 8000


def note(message: str) -> None:
    print(wording.printable(f"recbench-plot: {message}"), file=sys.stderr)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="recbench-plot", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", metavar="MEASURE", type=str.lower, choices=MEASURES,
                        help=", ".join(MEASURES))
    parser.add_argument("files", metavar="FILE", nargs="+",
                        help="a results file, a folder with results.json, or - for standard input")
    for short, long, text in [
        ("-f", "--function", "functions, or all (default: the first)"),
        ("-s", "--strategy", "strategies, or all (default: the core forms and loop)"),
        ("-b", "--build", "builds, or all (default: the main build)"),
    ]:
        parser.add_argument(short, long, metavar="A,B", action="append", default=[], help=text)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path,
                        help="a .png, .svg or .pdf file (default: MEASURE.png)")
    parser.add_argument("--csv", action="store_true", help="print the plotted points instead")
    arguments = parser.parse_intermixed_args()
    if arguments.output and arguments.output.suffix.lower() not in FORMATS:
        parser.error(f"-o {arguments.output}: the name must end in .png, .svg or .pdf")
    return arguments


def load_file(name: str) -> Results:
    if name != "-":
        return load(results_file(Path(name)), name)
    try:
        return load(Path(STANDARD_INPUT), "standard input")
    except BadResults as error:
        raise BadResults(str(error).replace(STANDARD_INPUT, "standard input")) from None


def print_csv(selected: list[Series]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["file", "function", "strategy", "build", "x", "y"])
    for series in selected:
        names = [series.results.name, series.function.name, series.shape or series.strategy,
                 series.build]
        for point in series.measured():
            writer.writerow([*(as_cell(wording.printable(name)) for name in names),
                             "" if point.x == NO_X else point.x, point.y])


def note_what_points_do_not_show(measure: str, selected: list[Series], is_csv: bool) -> None:
    """A figure marks these itself, so it needs a note only for a series that has nothing at all."""
    x_unit = MEASURES[measure].x_unit
    for series in selected:
        remarks = remarks_on(series, x_unit) if is_csv or not series.points else []
        estimates = [point.x for point in series.points if point.is_estimate]
        if is_csv and estimates:
            remarks.append(f"the figure {place_in_words(estimates, x_unit)} is not exact")
        for remark in remarks:
            note(f"{series.function.name} {series.shape or series.strategy} {series.build} in "
                 f"{series.results.name}: {remark}")


def image_of(measure: str, selected: list[Series], suffix: str) -> bytes:
    require_matplotlib()
    # matplotlib is slow to load, so --help, --csv and bad input do not wait for it.
    from report.plots import image_formats, sheet, slide
    sheet.use_settings()
    drawing = slide.draw_slide(measure, selected)
    if not slide.is_legible_on_a_slide(drawing):
        note("everything is drawn, but it is too much to read on a slide. Narrow it with -f, -s "
             "or -b")
    figure, width = drawing.sheet.figure, drawing.sheet.width
    if suffix == ".png":
        pixels = min(max(SLIDE_PIXELS, FEWEST_DOTS_PER_INCH * width), LARGEST_PNG_PIXELS)
        return sealed(suffix, image_formats.as_png(figure, pixels / width))
    return image_formats.as_svg(figure) if suffix == ".svg" else image_formats.as_pdf(figure)


def main() -> int:
    arguments = parse_arguments()
    output = arguments.output
    if not output and not arguments.csv:
        output = Path(f"{arguments.measure}.png")
        require_replaceable(Path(), str(output), "name a file with -o")
    files = [load_file(name) for name in dict.fromkeys(arguments.files)]
    request = Request(arguments.measure, split_names(arguments.function),
                      split_names(arguments.strategy), split_names(arguments.build))
    selected = select(request, files)
    for message in left_out_by_default(request, files, selected):
        note(message)
    note_what_points_do_not_show(request.measure, selected, arguments.csv)
    if output:
        image = image_of(request.measure, selected, output.suffix.lower())
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(image)
    if arguments.csv:
        print_csv(selected)
    else:
        print(f"Wrote {output}")
    return 0


if __name__ == "__main__":
    sys.exit(run_command("recbench-plot", main))
