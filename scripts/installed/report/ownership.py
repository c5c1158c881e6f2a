"""Tells the files that recbench wrote from anybody else's, so that only its own are replaced.

Each page and figure ends with a seal: a comment that holds a hash of the rest of the file. A file
that somebody has since edited no longer matches its seal, and so counts as theirs. A CSV file
cannot have a comment, so report.md keeps the seal of results.csv too.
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
# A PNG file must end with a chunk of this size, so its seal goes just before that.
PNG_END_BYTES = 12
LARGEST_FILE_BYTES = 256 << 20
LONGEST_FIGURE_NAME = 200


class NotOurs(Exception):
    """Writing there could lose somebody's work. The message names the file."""


def figure_name(kind: str, function: str) -> str:
    name = f"{kind}-{function}" if function else kind
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:LONGEST_FIGURE_NAME]


def with_plain_line_ends(content: bytes) -> bytes:
    """git may have changed the line endings, and that is no edit."""
    return content.replace(b"\r\n", b"\n")


def hash_text(content: bytes) -> bytes:
    return b"recbench " + hashlib.sha256(with_plain_line_ends(content)).hexdigest()[:32].encode()


def seal_for(name: str, content: bytes) -> bytes:
    """Returns the seal of this content, as a comment in the syntax of that kind of file."""
    if name.endswith(".png"):
        chunk_type, data = b"tEXt", b"Comment\0" + hash_text(content)
        checksum = zlib.crc32(chunk_type + data)
        return struct.pack(">I", len(data)) + chunk_type + data + struct.pack(">I", checksum)
    if name.endswith(".md"):
        return b"\n[//]: # (%s)\n" % hash_text(content)
    return b"<!-- %s -->\n" % hash_text(content)


def seal_for_csv(content: bytes) -> bytes:
    return b"\n[//]: # (%s for results.csv)\n" % hash_text(content)


def end_of_seal(name: str, content: bytes) -> int:
    return len(content) - PNG_END_BYTES if name.endswith(".png") else len(content)


def sealed(name: str, content: bytes) -> bytes:
    end = end_of_seal(name, content)
    return content[:end] + seal_for(name, content) + content[end:]


def sealed_report(files: dict[str, bytes]) -> dict[str, bytes]:
    """Takes the files of one report, by name, and returns them with their seals."""
    files = {**files, "report.md": files["report.md"] + seal_for_csv(files["results.csv"])}
    return {name: content if name == "results.csv" else sealed(name, content)
            for name, content in files.items()}


def has_its_seal(name: str, content: bytes) -> bool:
    if not name.endswith(".png"):
        content = with_plain_line_ends(content)
    end = end_of_seal(name, content)
    # A seal has the same length whatever the content.
    start = max(0, end - len(seal_for(name, b"")))
    return content[start:end] == seal_for(name, content[:start] + content[end:])


def read(path: Path) -> bytes:
    """Returns no bytes if the file is absent, or could not be one of recbench's."""
    is_plausible = path.is_file() and path.stat().st_size <= LARGEST_FILE_BYTES
    return path.read_bytes() if is_plausible else b""


def is_ours(folder: Path, name: str) -> bool:
    content = read(folder / name)
    if name == "results.csv":
        return seal_for_csv(content) in with_plain_line_ends(read(folder / "report.md"))
    return has_its_seal(name, content)


def files_of(figures: Iterable[str]) -> list[str]:
    return [f"figures/{figure}.{kind}" for figure in figures for kind in ("svg", "png")]


def require_replaceable(folder: Path, name: str, advice: str) -> None:
    if os.path.lexists(folder / name) and not is_ours(folder, name):
        raise NotOurs(f"{folder / name} is not a file that recbench wrote, or has been edited "
                      f"since, so it will not be replaced. Move it, or {advice}")


def require_free(folder: Path, figures: Iterable[str]) -> None:
    """Raises NotOurs unless every file that a report with these figures replaces is recbench's."""
    names = [*PAGES, *files_of(figures)]
    # Anything else of that name would stand in the way of the folder, and is never recbench's.
    if not (folder / "figures").is_dir():
        names.append("figures")
    for name in names:
        require_replaceable(folder, name, "choose another folder")


def stale_figures(folder: Path) -> set[str]:
    """The figures of the report that is about to be replaced."""
    markdown = read(folder / "report.md").decode(errors="replace").replace("\\", "")
    linked = re.findall(r"\]\(figures/([\w-]+)\.(?:svg|png)\)", markdown)
    return {name for name in files_of(linked) if is_ours(folder, name)}


def claim(folder: Path) -> None:
    """Creates the folder, and keeps any other recbench out of it until this process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        # The descriptor is never closed, so the lock lasts.
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise NotOurs(f"another recbench is writing to {folder}: wait for it, or choose another "
                      "folder") from None
