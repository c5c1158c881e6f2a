"""Installing packages, against stand-ins for apt-get and sudo on a PATH of our own."""

import os
import pty
import shutil

import pytest

from support import COMPILER, ROOT, run


class Machine:
    """It has one compiler and no hyperfine. Installing anything creates that program."""

    def __init__(self, folder):
        self.folder = folder
        for tool in "dirname sed env cat chmod objcopy flock as ld".split() + [COMPILER]:
            (folder / tool).symlink_to(shutil.which(tool))
        self.add("id", "echo 1000")
        self.add("sudo", f'echo sudo >>{folder}/log; [ "$1" != -n ] || shift; exec "$@"')
        self.add("apt-get", f'echo "apt-get $*" >>{folder}/log; [ "$1" = install ] || exit 0\n'
                            f"cat /dev/null >{folder}/hyperfine; chmod +x {folder}/hyperfine")

    def add(self, name, body):
        (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.folder / name).chmod(0o755)

    def need(self, *purposes, ci="", **options):
        return run(ROOT / "scripts/make/install-packages.sh", *purposes,
                   env={"PATH": str(self.folder), "CI": ci}, **options)

    @property
    def log(self):
        return (self.folder / "log").read_text() if (self.folder / "log").exists() else ""


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_root_installs_only_what_is_missing_and_only_once(machine):
    machine.add("id", "echo 0")
    machine.need("hyperfine")
    machine.need("hyperfine")
    assert machine.log.count("get install") == 1 and "sudo" not in machine.log
    assert machine.log.endswith("--no-install-recommends hyperfine\n")


def test_ci_installs_through_sudo_without_asking(machine):
    machine.need("hyperfine", ci="true")
    assert "sudo" in machine.log and "hyperfine" in machine.log


@pytest.mark.parametrize("answer, code", [(b"y\n", 0), (b"\n", 2)])
def test_a_terminal_is_asked_first(machine, answer, code):
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    assert "[y/N]" in machine.need("hyperfine", stdin=theirs, code=code).stderr
    assert ("install" in machine.log) == (code == 0)
    os.close(ours)
    os.close(theirs)


def test_where_it_cannot_install_it_names_the_command(machine):
    assert machine.need("build", "hyperfine", code=2).stderr.endswith(
        "sudo apt-get install hyperfine\n")
    assert machine.log == ""


def test_a_failed_install_is_not_taken_for_success(machine):
    machine.add("id", "echo 0")
    machine.add("apt-get", "exit 100")
    assert "Missing: hyperfine" in machine.need("hyperfine", code=2).stderr


def test_one_compiler_is_enough_but_none_is_not(machine):
    assert machine.need("build").stderr == ""
    (machine.folder / COMPILER).unlink()
    assert "gcc" in machine.need("build", code=2).stderr


def test_only_checking_installs_nothing(machine):
    machine.add("id", "echo 0")
    machine.need("--only-check", "build", "hyperfine", code=2)
    assert machine.log == ""


def test_a_changed_header_is_noticed_by_any_path_to_the_build_folder(tmp_path):
    def make_object(folder, *options):
        return run("make", "-f", "harness/build.mk", "VERBOSE=1", f"BUILD_DIR={folder}", *options,
                   f"{folder}/harness/base/text.o", cwd=ROOT).stdout

    make_object(tmp_path)
    other_path = os.path.relpath(tmp_path, ROOT)
    assert "text.c" not in make_object(other_path)
    assert "text.c" in make_object(other_path, "--what-if=harness/base/text.h")
