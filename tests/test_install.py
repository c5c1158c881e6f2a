import shutil

import pytest

from support import O2, commit_all, copy_project, git, make, run


def from_tarball(project, folder):
    make("dist", cwd=project)
    run("tar", "-xf", *project.glob("build/*.tar.gz"), "--strip-components=1", "-C", folder)


def from_clone(project, folder):
    commit_all(project)
    git(project, "clone", "-q", ".", folder)


@pytest.mark.parametrize("obtain", [from_tarball, from_clone])
def test_the_installed_programs_outlive_the_checkout(tmp_path, obtain):
    project, source = copy_project(tmp_path / "project"), tmp_path / "source"
    source.mkdir()
    obtain(project, source)
    where = [f"DESTDIR={tmp_path}/stage", "PREFIX=/my tools"]
    make("install", f"BUILDS={O2}", *where, cwd=source)
    shutil.rmtree(source)

    prefix = tmp_path / "stage/my tools"
    assert run(prefix / "bin/recbench", "eval", "fib", "10", cwd="/").stdout == "55\n"
    run(prefix / "bin/recbench", "bench", "--quick", "-f", "sum", "-s", "naive", "-o", "my results",
        cwd=tmp_path)
    assert "naive" in run(prefix / "bin/recbench-report", "my results", cwd=tmp_path).stdout
    assert "static void sum(" in (tmp_path / "my results/report.html").read_text()
    manual = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", prefix / "share/man/man1/recbench.1")
    assert "threshold" in manual.stdout and manual.stderr == ""

    (prefix / "share/recbench/mine").write_text("mine")
    make("uninstall", *where, cwd=project)
    assert [path.name for path in prefix.rglob("*") if path.is_symlink() or path.is_file()] == [
        "mine"]
