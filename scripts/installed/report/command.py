"""What `recbench-report` and `make bench` share as commands."""

import signal
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from . import wording
from .answer import answer_for
from .language_table import language_table
from .ownership import NotOurs
from .results import BadResults, Results
from .verdicts import verdicts

OLDEST_MATPLOTLIB = (3, 6)


class TooOld(Exception):
    """A tool cannot do what is needed. The message names it, and the version that can."""


def require_version(tool: str, found: str, oldest: tuple[int, int]) -> None:
    if tuple(int(part) for part in found.split(".")[:2]) < oldest:
        raise TooOld(f"{tool} {found} is too old: recbench needs {oldest[0]}.{oldest[1]} or later")


def require_matplotlib() -> None:
    require_version("matplotlib", version("matplotlib"), OLDEST_MATPLOTLIB)


def print_summary(results: Results, folder: Path) -> None:
    if results.own_code:
        for function in results.functions:
            for section in verdicts(results, function):
                print(wording.printable(f"{section.question} {section.answer}"), end="\n\n")
    print(answer_for(results, results.headline).as_text())
    if results.language_records:
        print(f"\n{language_table(results).as_text()}")
    if len(results.functions) > 1:
        print("\nThe report has a table like this for each function.")
    print(f"\nReport: {folder / 'report.html'}\nPlots:  {folder / 'figures'}")


def run_command(name: str, main: Callable[[], int]) -> int:
    """Turns a failure into one line and exit code 2."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        return main()
    except (BadResults, NotOurs, TooOld, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
