"""Tells the files that recbench wrote from anybody else's, so that only its own are replaced.

Each page and figure carries a seal: a hash of the rest of the file. A file that somebody has since
edited no longer matches its seal, and so counts as theirs. The CSV has nowhere to keep one, so
report.md keeps it.
"""

import fcntl
import hashlib
import os
import re
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path

PAGES = ("report.md", "report.html", "results.csv")
# With those that only earlier releases drew.
FIGURE_KINDS = ("frames", "matrix", "stack", "unoptimised-stack", "depth", "cost", "time",
                "algorithm", "heap", "outside")
PNG_END_BYTES = 12
LARGEST_FILE_BYTES = 256 << 20
CSV_SEAL_END = b" for results.csv)\n"
# The pages of one report are written within this time of each other.
WRITING_SECONDS = 30


class NotOurs(Exception):
    """Writing there could lose somebody's work. The message names the file."""


def figure_name(kind: str, function: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", f"{kind}-{function}")[:200]


def seal_for(name: str, content: bytes) -> bytes:
    # git may have changed the line endings.
    text = b"recbench " + hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32].encode()
    if name.endswith(".png"):
        chunk = b"tEXtComment\0" + text
        return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return b"\n[//]: # (%s)\n" % text if name.endswith(".md") else b"<!-- %s -->\n" % text


def seal_for_csv(content: bytes) -> bytes:
    return seal_for("report.md", content).replace(b")\n", CSV_SEAL_END)


def sealed(files: dict[str, bytes]) -> dict[str, bytes]:
    """The files of one report, by name."""
    result = {**files, "report.md": files["report.md"] + seal_for_csv(files["results.csv"])}
    for name in result.keys() - {"results.csv"}:
        content = result[name]
        end = len(content) - PNG_END_BYTES * name.endswith(".png")
        result[name] = content[:end] + seal_for(name, content) + content[end:]
    return result


def has_its_seal(name: str, content: bytes) -> bool:
    if not name.endswith(".png"):
        content = content.replace(b"\r\n", b"\n")
    end = len(content) - PNG_END_BYTES * name.endswith(".png")
    start = max(0, end - len(seal_for(name, b"")))
    return content[start:end] == seal_for(name, content[:start] + content[end:])


def read(path: Path) -> bytes:
    """Empty for what cannot be a file of recbench's."""
    is_plausible = path.is_file() and path.stat().st_size <= LARGEST_FILE_BYTES
    return path.read_bytes() if is_plausible else b""


def is_unsealed_report(folder: Path, name: str) -> bool:
    """0.1.0 sealed nothing. Its pages are known by how they start and end, and its figures by being
    matplotlib's and linked from its Markdown."""
    content = read(folder / name).replace(b"\r\n", b"\n")
    if name == "report.md":
        return content.startswith(b"# How deep can this recursion go?\n") and content.endswith(
            b"[results.csv](results.csv). report.html adds each strategy's source.\n")
    if name == "report.html":
        return (b"<title>recbench: how deep can this recursion go?</title>" in content[:400]
                and content.endswith(b"for the call alone.</dd>\n</dl>\n</body>\n</html>\n"))
    stem = Path(name).stem
    drawing = read(folder / f"figures/{stem}.svg")
    return (stem in linked_figures(folder) and is_unsealed_report(folder, "report.md")
            and (stem == "answer" or stem.startswith(tuple(f"{k}-" for k in FIGURE_KINDS)))
            and b'<g id="figure_1">' in drawing and b"<dc:date>" not in drawing)


def linked_figures(folder: Path) -> set[str]:
    text = read(folder / "report.md").decode(errors="replace").replace("\\", "")
    return set(re.findall(r"\]\(figures/([\w-]+)\.(?:svg|png)\)", text))


def is_later_than_its_report(folder: Path, name: str) -> bool:
    """The only sign that a file with no seal has been edited."""
    times = [(folder / page).stat().st_mtime for page in (name, *PAGES) if (folder / page).exists()]
    return times[0] > min(times) + WRITING_SECONDS


def is_ours(folder: Path, name: str) -> bool:
    content = read(folder / name)
    if name != "results.csv":
        return has_its_seal(name, content) or (
            is_unsealed_report(folder, name) and not is_later_than_its_report(folder, name))
    markdown = read(folder / "report.md").replace(b"\r\n", b"\n")
    if CSV_SEAL_END in markdown:
        return seal_for_csv(content) in markdown
    header = rb"function,strategy,build,measure,status,n,[\w,]*algorithm,summary\r?\n"
    return bool(re.match(header, content)) and not is_later_than_its_report(folder, name)


def files_of(figures: Iterable[str]) -> list[str]:
    return [f"figures/{figure}.{kind}" for figure in figures for kind in ("svg", "png")]


def require_free(folder: Path, functions: Iterable[str]) -> None:
    """Raises unless every file that a report on these functions could replace is recbench's."""
    figures = ["answer", *(figure_name(kind, name) for name in functions for kind in FIGURE_KINDS)]
    taken = [name for name in (*PAGES, *files_of(figures))
             if os.path.lexists(folder / name) and not is_ours(folder, name)]
    if os.path.lexists(folder / "figures") and not (folder / "figures").is_dir():
        taken.append("figures")
    if taken:
        raise NotOurs(f"{folder / taken[0]} is not a file that recbench wrote, or has been edited "
                      "since, so it will not be replaced. Move it, or choose another folder")


def stale_figures(folder: Path) -> set[str]:
    """The figures of the report that is about to be replaced."""
    return {name for name in files_of(linked_figures(folder))
            if (folder / name).is_file() and is_ours(folder, name)}


def claim(folder: Path) -> None:
    """Creates the folder, and keeps other recbenches out of it until this process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise NotOurs(f"another recbench is writing to {folder}: wait for it, or choose another "
                      "folder") from None
