"""Draw the report from saved results, without measuring.

Writes report.html, report.md, results.csv and figures/, and prints the main table.

Example:
  recbench-report results/latest
"""

import argparse
import signal
import sys
from pathlib import Path

from report.answer import answer_for
from report.results import BadResults, load


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    parser = argparse.ArgumentParser(prog="recbench-report", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, help="a results file, or a folder with results.json")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR",
                        help="where the report goes (default: beside the results)")
    arguments = parser.parse_args()
    path = arguments.results / "results.json" if arguments.results.is_dir() else arguments.results
    folder = arguments.output or path.parent
    try:
        results = load(path)
        # Here, because matplotlib takes a second to load: --help and Ctrl-C need not wait.
        from report.publish import publish
        publish(results, folder)
    except (BadResults, OSError) as error:
        parser.exit(2, f"recbench-report: {error}\n")
    except KeyboardInterrupt:
        return 130
    print(answer_for(results, results.headline).as_text())
    if len(results.functions) > 1:
        print("\nThe report has a table like this for each function.")
    print(f"\nReport: {folder / 'report.html'}\nPlots:  {folder / 'figures'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
