"""Fills in the templates of report.html and report.md."""

import base64
import os
import re
import textwrap
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

import jinja2

from . import wording
from .function_tables import faults_table, strategy_table
from .outline import title_for
from .pictures import Picture
from .results import Function, Results, Strategy
from .section import FigureKey, Section
from .stepper import runs_of, contrasting_runs

MACHINE = {"cpu": "CPU", "architecture": "Architecture", "kernel": "Kernel", "libc": "C library",
           "gmp": "GMP", "recbench": "recbench", "revision": "Revision", "date": "Date"}
DIGITS_PER_LINE = 90


class Verbatim(str):
    """One line of text that needs no escaping in Markdown, such as a line of a code block."""


def markdown_text(value: object) -> str:
    """Puts the text on one line, with a backslash before anything that Markdown would act on."""
    if isinstance(value, Verbatim):
        return value
    anywhere = r"[\\`*_\[\]<>|$&~#!@]"
    starts_a_list = r"^[-+=]|(?<=^\d)\.(?= )"
    return re.sub(f"({anywhere}|{starts_a_list})", r"\\\1", " ".join(str(value).split()))


def markdown_anchor(heading: str) -> str:
    """The anchor that GitHub gives a heading."""
    return Verbatim(re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")))


def source_link(results: Results, function: Function, strategy: Strategy, folder: Path) -> str:
    """A report inside a checkout links to the source file, if that is still what was measured.
    Otherwise the link leads to the copy in report.html."""
    for parent in folder.resolve().parents:
        path = parent / "impls" / function.name / f"{strategy.name}.c"
        if os.path.isfile(path) and path.read_bytes() == strategy.source.encode():
            return quote(os.path.relpath(path, folder.resolve()))
    return f"report.html#{results.source_anchor(function, strategy.name)}"


def source_links(results: Results, folder: Path) -> dict[str, str]:
    """Maps the anchor of each strategy's source to the link that report.md gives it."""
    return {results.source_anchor(function, strategy.name):
            Verbatim(source_link(results, function, strategy, folder))
            for function in results.functions for strategy in function.strategies
            if strategy.source}


def with_units_attached(text: str) -> str:
    """Puts a no-break space between a figure and its unit, so that a narrow cell keeps them
    together."""
    return re.sub(r"(?<=\d) (?=([nµm]?s|([KMG]i)?B)\b)", "\N{NO-BREAK SPACE}", text)


def code_lines(text: str) -> list[str]:
    """The lines of an indented block of Markdown, which keeps every character as it is."""
    return [Verbatim(line) for line in re.split(r"\r\n|\r|\n", text)]


def rows_with(command: str, commands: list[str]) -> str:
    """Such as "rows 1 and 2"."""
    numbers = [str(number) for number, each in enumerate(commands, 1) if each == command]
    return f"{'row' if len(numbers) == 1 else 'rows'} {wording.listed(numbers)}"


def digit_lines(value: str) -> list[str]:
    return textwrap.wrap(re.sub(r"[^-\d]", "", value), DIGITS_PER_LINE)


def as_pages(results: Results, sections: list[Section], pictures: dict[FigureKey, Picture],
             folder: Path) -> dict[str, str]:
    """Returns the text of each page, by its file's name. `folder` is where the files will be."""
    runs = runs_of(results, results.tutorial_function)
    html = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
                              autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True,
                              lstrip_blocks=True, keep_trailing_newline=True)
    html.globals.update({
        "results": results,
        "title": title_for(results),
        "sections": sections,
        "pictures": pictures,
        "faults": faults_table(results),
        "machine": {label: results.context[field] for field, label in MACHINE.items()
                    if field in results.context},
        "source_links": source_links(results, folder),
        # The stepper's two sides start on two kinds of run, or both on the only kind.
        "runs": runs,
        "first_runs": (contrasting_runs(runs) * 2)[:2],
        "traces": [asdict(run) for run in runs],
        "strategy_table": strategy_table,
        "markdown_anchor": markdown_anchor,
        "code_lines": code_lines,
        "rows_with": rows_with,
        "digit_lines": digit_lines,
        "with_units_attached": with_units_attached,
        "verbatim": lambda text: Verbatim(wording.printable(text)),
        "base64": lambda data: base64.b64encode(data).decode(),
    })
    markdown = html.overlay(autoescape=False, finalize=markdown_text, cache_size=0)
    return {"report.html": html.get_template("report.html.j2").render(),
            "report.md": markdown.get_template("report.md.j2").render()}
