"""The table of cost and depth, drawn as a figure for a README or a slide."""

from matplotlib.patches import Rectangle

from .answer import MOST_ROWS_DRAWN, Cell, Table, answer_for
from .canvas import MUTED, TONES, WIDE, Drawing, clipped, new_figure
from .results import Results

KEY = {"good": "safe, or does not grow", "grows": "grows with n, or overflows",
       "bad": "a wrong value or a crash", "aside": "not comparable, or not known"}
CHARACTERS_ACROSS_AT_10_POINTS = 12.2 * WIDE


def answer_figure(results: Results) -> Drawing:
    table = answer_for(results, results.headline)
    if results.of_programs and len(results.functions) > 1:
        rows = [[Cell(function.name), *row] for function in results.functions
                for row in answer_for(results, function).rows]
        rows.sort(key=lambda row: row[-1].tone == "good")
        table = Table(f"{len(results.functions)} programs, any that are not safe first",
                      ["program", *table.headings], rows[:MOST_ROWS_DRAWN])
    title = table.title if results.of_programs else f"Cost and depth by strategy: {table.title}"
    figure = new_figure(title, 0.9 + 0.33 * (len(table.rows) + 3), table.note, WIDE)
    axes = figure.add_subplot()
    axes.set_axis_off()
    lines = [[Cell(heading) for heading in table.headings], *table.rows]
    lines = [[Cell(clipped(cell.text, 40), cell.tone) for cell in line] for line in lines]
    lines[0] = [Cell(cell.text.replace(", ", ",\n")) for cell in lines[0]]
    widths = [max(len(part) for cell in column for part in cell.text.split("\n")) + 2
              for column in zip(*lines)]
    font_size = min(11, 10 * CHARACTERS_ACROSS_AT_10_POINTS / (sum(widths) + 2))
    axes.set_xlim(0, sum(widths))
    axes.set_ylim(len(lines) + 0.8, -1.1)
    for y, line in enumerate(lines):
        for column, cell in enumerate(line):
            x = sum(widths[:column])
            axes.add_patch(Rectangle((x, y - 0.5), widths[column], 1, facecolor=TONES[cell.tone],
                                     edgecolor="white", linewidth=2))
            axes.text(x + 0.7, y or 0.3, cell.text, va="center" if y else "bottom",
                      fontsize=font_size, in_layout=False,
                      fontstyle="italic" if cell.tone == "aside" else "normal",
                      color=MUTED if y == 0 or cell.tone == "aside" else None)
    axes.axhline(0.5, color=MUTED, linewidth=0.8)
    used = [tone for tone in KEY if any(cell.tone == tone for row in table.rows for cell in row)]
    for place, tone in enumerate(used):
        left, middle, unit = sum(widths) * place / len(KEY), len(lines) + 0.3, sum(widths) / 100
        axes.add_patch(Rectangle((left, middle - 0.3), 2 * unit, 0.6, facecolor=TONES[tone],
                                 edgecolor=MUTED, linewidth=0.5))
        axes.text(left + 2.6 * unit, middle, KEY[tone], va="center", fontsize=9.5, in_layout=False)
    return Drawing(figure, title)
