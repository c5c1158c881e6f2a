"""Writes the report's files: the page, the Markdown, the CSV and the figures."""

import base64
import csv
import io
import json
import re
import signal
import tempfile
import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Optional

import jinja2

from . import wording
from .answer import answer_for, failures, outside_table, strategy_table
from .figures import Picture, pictures_for
from .lesson import lesson_for
from .ownership import require_free, sealed, stale_figures
from .results import IDENTITY, Results
from .section import Section
from .stepper import runs_of, three_kinds
from .verdicts import verdicts_for

MACHINE = {"cpu": "CPU", "architecture": "Architecture", "kernel": "Kernel", "libc": "C library",
           "gmp": "GMP", "recbench": "recbench", "revision": "Revision", "date": "Date"}


class Code(str):
    """One line of text for a place where Markdown's signs mean nothing, such as a code block."""


def markdown_text(value: object) -> str:
    if isinstance(value, Code):
        return value
    return re.sub(r"([\\`*_\[\]<>|$&~#!@]|^[-+=]|(?<=^\d)\.(?= ))", r"\\\1",
                  " ".join(str(value).split()))


def spreadsheet_text(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(value, str) and re.match(r"\s*[-=+@]|[\t\r]", value)
    return f"'{value}" if is_formula else value


def as_cell(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, (list, dict)) else value


def as_csv(results: Results) -> str:
    about = {(f.name, s.name): {"algorithm": s.algorithm, "summary": s.summary}
             for f in results.functions for s in f.strategies}
    # A spreadsheet would round a long value to 15 digits. Listings and points are not figures.
    rows = [{**{field: as_cell(value) for field, value in record.items() if field != "points"},
             **about.get((record["function"], record["strategy"]), {})}
            for record in results.records if record["measure"] not in ("value", "trace", "asm")]
    last = ["algorithm", "summary"]
    figures = sorted({field for row in rows for field in row} - {*IDENTITY, "n", *last})
    stream = io.StringIO()
    writer = csv.DictWriter(stream, [*IDENTITY, "n", *figures, *last])
    writer.writeheader()
    writer.writerows({field: spreadsheet_text(value) for field, value in row.items()}
                     for row in rows)
    return stream.getvalue()


def sections_for(results: Results) -> list[Section]:
    return verdicts_for(results) if results.own_code else lesson_for(results)


def title_for(results: Results) -> str:
    names = [function.name for function in results.functions]
    named = names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"]
    return f"How deep can {wording.listed(named) if results.own_code else 'this recursion'} go?"


def as_pages(results: Results, sections: list[Section], pictures: list[Picture]) -> dict[str, str]:
    runs = runs_of(results, results.headline)
    facts = {
        "results": results, "sections": sections, "failures": failures(results),
        "pictures": {picture.key: picture for picture in pictures},
        "title": title_for(results), "strategy_table": strategy_table, "answer_for": answer_for,
        "outside_table": outside_table,
        "runs": runs, "first_runs": (three_kinds(runs) * 2)[:2],
        "traces": [asdict(run) for run in runs],
        "sources": {results.source_anchor(results.headline, s.name): s
                    for s in results.headline.strategies if s.source},
        "slug": lambda heading: re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")),
        "machine": {label: results.context[field] for field, label in MACHINE.items()
                    if field in results.context},
        "values": [record for record in results.records
                   if record["measure"] == "value" and "value" in record],
        "wrapped": lambda digits: textwrap.wrap(re.sub(r"[^-\d]", "", digits), 90),
        "as_code": lambda text: Code(wording.printable(text)),
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    page = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent),
                              autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True,
                              lstrip_blocks=True, keep_trailing_newline=True)
    markdown = page.overlay(autoescape=False, finalize=markdown_text, cache_size=0)
    return {"report.html": page.get_template("report.html.j2").render(facts),
            "report.md": markdown.get_template("report.md.j2").render(facts)}


def publish(results: Results, folder: Path, results_file: Optional[Path] = None) -> None:
    """Nothing in the folder changes until every file has been written beside it. The caller holds
    the folder's lock. `results_file` is moved in too, as results.json."""
    require_free(folder, [function.name for function in results.functions])
    (folder / "figures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".report-") as drafts:
        sections = sections_for(results)
        pictures = pictures_for(results, sections)
        texts = {"results.csv": as_csv(results), **as_pages(results, sections, pictures)}
        files = {**{f"figures/{picture.name}.svg": picture.svg for picture in pictures},
                 **{f"figures/{picture.name}.png": picture.png for picture in pictures},
                 **{name: text.encode() for name, text in texts.items()}}
        for name, content in sealed(files).items():
            Path(drafts, Path(name).name).write_bytes(content)
        stale = stale_figures(folder) - files.keys()
        # So that Ctrl-C cannot leave half of each report.
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        try:
            for name in stale:
                (folder / name).unlink()
            for name in files:
                Path(drafts, Path(name).name).replace(folder / name)
            if results_file:
                results_file.replace(folder / "results.json")
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)
