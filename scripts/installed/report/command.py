"""What `recbench-report`, `recbench-plot` and `make bench` share as commands."""

import signal
import sys
from collections.abc import Callable
from importlib.metadata import version

from .ownership import NotOurs
from .results import BadResults
from .wording import printable

OLDEST_MATPLOTLIB = (3, 6)
EXIT_TROUBLE = 2
EXIT_INTERRUPTED = 128 + signal.SIGINT


class TooOld(Exception):
    """A tool cannot do what is needed. The message names it, and the version that can."""


def require_version(tool: str, found: str, oldest: tuple[int, int]) -> None:
    if tuple(int(part) for part in found.split(".")[:2]) < oldest:
        raise TooOld(f"{tool} {found} is too old: recbench needs {oldest[0]}.{oldest[1]} or later")


def require_matplotlib() -> None:
    require_version("matplotlib", version("matplotlib"), OLDEST_MATPLOTLIB)


def run_command(name: str, main: Callable[[], int]) -> int:
    """Turns a failure into one line and exit code 2."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        return main()
    except (BadResults, NotOurs, TooOld, OSError) as error:
        print(printable(f"{name}: {error}"), file=sys.stderr)
        return EXIT_TROUBLE
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
