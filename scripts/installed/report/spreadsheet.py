"""results.csv: one row for each record that is a figure."""

import csv
import io
import json
import re

from .results import IDENTITY, Results

# A spreadsheet would round a long value to 15 digits, and a listing is not a figure.
MEASURES_LEFT_OUT = ("value", "trace", "asm")


def as_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that gets a quote in front."""
    if isinstance(value, (list, dict)):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and re.match(r"\s*[-=+@]|[\t\r]", value):
        return f"'{value}"
    return value


def as_csv(results: Results) -> str:
    descriptions = {(function.name, strategy.name): strategy
                    for function in results.functions for strategy in function.strategies}
    rows = []
    for record in results.records:
        if record["measure"] in MEASURES_LEFT_OUT:
            continue
        row = {field: value for field, value in record.items() if field != "points"}
        strategy = descriptions.get((record["function"], record["strategy"]))
        if strategy:
            row.update(algorithm=strategy.algorithm, summary=strategy.summary)
        rows.append({field: as_cell(value) for field, value in row.items()})

    first, last = [*IDENTITY, "n"], ["algorithm", "summary"]
    figures = sorted({field for row in rows for field in row} - {*first, *last})
    stream = io.StringIO()
    writer = csv.DictWriter(stream, [*first, *figures, *last])
    writer.writeheader()
    writer.writerows(rows)
    return stream.getvalue()
