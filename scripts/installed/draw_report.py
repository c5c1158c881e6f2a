"""Draw the report from saved results, without measuring.

Writes report.html, report.md, results.csv and figures/, and prints the main results.

Example:
  recbench-report results/latest
"""

import argparse
import sys
from pathlib import Path

from report.command import require_matplotlib, run_command
from report.ownership import claim
from report.results import load, results_file
from report.summary import print_summary


def main() -> int:
    parser = argparse.ArgumentParser(prog="recbench-report", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, help="a results file, or a folder with results.json")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR",
                        help="where the report goes (default: beside the results)")
    arguments = parser.parse_args()
    path = results_file(arguments.results)
    folder = arguments.output or path.parent
    require_matplotlib()
    results = load(path)
    claim(folder)
    # This import loads matplotlib, which is slow, so --help and bad input do not wait for it.
    from report.publish import publish
    publish(results, folder)
    print_summary(results, folder)
    return 0


if __name__ == "__main__":
    sys.exit(run_command("recbench-report", main))
