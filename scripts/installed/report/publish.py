"""Writes the report's files into a folder, all together or not at all."""

import signal
import tempfile
from pathlib import Path
from typing import Optional

from .outline import outline_of
from .ownership import require_free, sealed_report, stale_figures
from .pages import as_pages
from .pictures import pictures_for, possible_names
from .results import Results
from .spreadsheet import as_csv


def files_of_report(results: Results, folder: Path) -> dict[str, bytes]:
    """Returns the content of each file, by its path within the folder."""
    sections = outline_of(results)
    pictures = pictures_for(results, sections)
    files = {"results.csv": as_csv(results).encode()}
    for name, page in as_pages(results, sections, pictures, folder).items():
        files[name] = page.encode()
    for picture in pictures.values():
        files[f"figures/{picture.name}.svg"] = picture.svg
        files[f"figures/{picture.name}.png"] = picture.png
    return sealed_report(files)


def publish(results: Results, folder: Path, results_file: Optional[Path] = None) -> None:
    """Nothing in the folder changes until every file has been written beside it. The caller holds
    the folder's lock. `results_file` is moved in too, as results.json."""
    require_free(folder, possible_names([function.name for function in results.functions]))
    (folder / "figures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".report-") as drafts:
        files = files_of_report(results, folder)
        for name, content in files.items():
            Path(drafts, Path(name).name).write_bytes(content)
        stale = stale_figures(folder) - files.keys()
        # Ctrl-C must not leave half of the old report and half of the new one.
        usual_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        try:
            for name in stale:
                (folder / name).unlink()
            for name in files:
                Path(drafts, Path(name).name).replace(folder / name)
            if results_file:
                results_file.replace(folder / "results.json")
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual_mask)
