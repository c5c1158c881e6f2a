"""--save-baseline for programs, and `check`."""

import json
import os
import re
import shutil
import subprocess
import textwrap

import pytest

from language import RECURSIONS, language
from support import BUILD, SAMPLE, run, small, write_files

SAVE = "--stack 128K --up-to 20000 --save-baseline ci/depth.json"
GROUP = "--open ( --middle 1 --close )"


@pytest.fixture(scope="module")
def saved(recbench, tmp_path_factory):
    folder = language(tmp_path_factory.mktemp("saved")).parent
    (folder / "ci").mkdir()
    recbench(f"explore {SAVE} --expect safe --at-least 50 samples -- ./language", cwd=folder)
    return folder


@pytest.fixture
def project(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "another checkout")


@pytest.fixture
def check(recbench, project):
    """test_check_exploration.py tests the step that this leaves out."""
    return lambda options="", code=0, **more: recbench(f"check --saved-only ci/depth.json {options}",
                                                       cwd=project, code=code, **more)


def stored(project):
    return (project / "ci/depth.json").read_text()


def test_unchanged_code_passes_and_stores_the_same_bytes_anywhere(recbench, saved, project, check):
    before = stored(project)
    assert not re.search(r'"/|"date"', before)
    assert "Passed" in recbench("check --tolerance 0", project / "ci/depth.json", cwd="/",
                                env={"FILL": "x" * 9000}).stdout
    check("--update", env={"FILL": "x" * 5000})
    assert stored(project) == before
    (project / "ci/depth.json").unlink()
    recbench(f"explore {SAVE} --expect safe --at-least 50 samples -- ./language", cwd=project, env={"FILL": "x" * 3000})
    assert stored(project) == before


@pytest.mark.parametrize("rule", RECURSIONS)
def test_taking_a_limit_away_fails_and_names_the_function(project, check, rule):
    language(project, set(RECURSIONS) - {rule})
    first, rest = check(code=1).stdout.split("\n", 1)
    assert first.startswith("language.c lost its depth limit in ") and rule in first
    assert re.search(rf"overflows 128 KiB at(?s:.*) {rule} \(language.c:\d+", rest)


@pytest.mark.parametrize("setting, words", [
    ({"FRAME_negate": 200}, "The frame of negate grew"), ({"LIMIT_negate": 900}, "Its peak stack rose from"),
    ({"LIMIT_negate": 20}, "expected to complete up to n = 50"),
])
def test_a_failure_says_what_changed_and_how_to_repeat_it(recbench, project, setting, words):
    language(project, **setting)
    text = recbench("check --saved-only depth.json", cwd=project / "ci", code=1).stdout
    assert words in text and text.splitlines()[0].endswith(" in negate.") and "1 of " in text.splitlines()[-1]
    command = re.search("To see it: (.*)", text)[1]
    assert "refuses at" in run("sh", "-c", f'PATH="{BUILD}:$PATH"; {command}', cwd=project / "ci", code=None).stdout


def test_update_changes_one_line_for_one_answer_unless_an_expectation_fails(project, check):
    before = stored(project)
    language(project, LIMIT_negate=20)
    assert "nothing was stored" in check("--update", code=1).stderr and stored(project) == before
    language(project, LIMIT_negate=900)
    check("--update")
    assert sum(old != new for old, new in zip(before.splitlines(), stored(project).splitlines(), strict=True)) == 1
    check()


def test_a_known_overflow_passes_and_is_counted(recbench, project, check):
    language(project, ["negate", "block", "items", "total"])
    (project / "ci/depth.json").unlink()
    recbench(f"threshold {SAVE} {GROUP} -- ./language", cwd=project)
    before = stored(project)
    assert "1 is a known overflow" in check("--update", env={"FILL": "x" * 9000}).stdout.splitlines()[-1]
    assert stored(project) == before
    recbench(f"threshold {SAVE} {GROUP} --expect safe -- ./language", cwd=project, code=1)
    assert "expected a safe verdict" in check(code=1).stdout


def test_invalid_input_that_overflowed_must_only_not_overflow(recbench, project, check):
    (project / "ci/depth.json").unlink()
    language(project, [])
    recbench(f"threshold {SAVE} --open ( -- ./language", cwd=project)
    language(project)
    check("--update")
    language(project, [])
    check(code=1)


def test_a_question_that_cannot_be_asked_hides_no_other(recbench, project, check):
    shutil.copy(project / "language", project / "gone")
    recbench(f"threshold {SAVE} {GROUP} -- ./gone", cwd=project)
    (project / "gone").unlink()
    language(project, ["group", "block", "items", "total"])
    found = json.loads(check("--json", code=1).stdout)
    assert [(f["old"]["function"], f["new"] is None) for f in found["failures"]] == [
        ("gone", True), ("language", False)]
    assert re.search(r"(?s)^## .*### gone cannot be checked.*cannot run.*<details>.*\| negate \|.*\n    recbench",
                     check("--markdown", 1).stdout)
    assert "--name" in check("-- ./language", code=2).stderr


def test_another_command_is_gated_on_verdicts_alone(recbench, project, check):
    write_files(project, {"nest": "printf '%*s1' $1 | tr ' ' '~'"})
    recbench(f"threshold {SAVE} --generate", "sh nest {n}", "--", "./language", cwd=project)
    other = language(project / "other", RECURSIONS, "-O0", FRAME_group=200).parent
    assert "not gated" in recbench("check ../ci/depth.json -- ./language", cwd=other).stdout
    language(other, [])
    recbench("check ../ci/depth.json -- ./language", cwd=other, code=1)
    check("--update -- ./language", code=2)


@pytest.mark.skipif(not (shutil.which("gcc") and shutil.which("clang")), reason="needs two compilers")
def test_another_compiler_passes(project, check):
    language(project, RECURSIONS, "-O0", compiler="clang")
    assert "different compiler" in check().stdout


def test_commands_that_save_at_once_lose_nothing(recbench, project):
    count = len(json.loads(stored(project))["results"])
    started = [recbench.start(f"threshold {SAVE} --up-to 20 {GROUP} --name copy{i} -- ./language", cwd=project,
                              stdout=subprocess.DEVNULL) for i in range(8)]
    assert [each.wait() for each in started] == [0] * 8
    assert len(json.loads(stored(project))["results"]) == count + 8


@pytest.mark.parametrize("damage, words", [
    (lambda lines, at: [*lines[:at], "<<<<<<< HEAD", lines[at], "=======", ">>>>>>> other", *lines[at + 1:]],
     "merge conflict"),
    (lambda lines, at: [*lines[:at], lines[at - 1], *lines[at:]], "twice"),
    (lambda lines, at: [*lines[:at], lines[at].replace('"refuses"', '"fine"'), *lines[at + 1:]], '"verdict"'),
    (lambda lines, at: [*lines[:at], lines[at].replace('["./language"]', "[]"), *lines[at + 1:]], "command"),
    (lambda lines, at: [*lines[:at], lines[at][:40]], "truncated"),
])
def test_damage_is_named_with_its_line_and_never_overwritten(recbench, project, check, damage, words):
    lines = stored(project).splitlines()
    at = len(lines) - 3
    (project / "ci/depth.json").write_text(text := "\n".join(damage(lines, at)))
    for done in check(code=2), recbench(f"threshold {SAVE} {GROUP} -- ./language", cwd=project, code=2):
        assert words in done.stderr and f"line {at + 1}" in done.stderr
    assert stored(project) == text


def test_only_a_file_of_questions_is_checked_and_no_other_file_is_lost(recbench, project):
    assert "has no saved check" in recbench("check", SAMPLE, code=2).stderr
    recbench(f"threshold {GROUP} --save-baseline language.c -- ./language", cwd=project, code=2)
    assert "holds saved checks" in recbench("bench --save-baseline ci/depth.json -f sum -o out",
                                            cwd=project, code=2).stderr
    assert "for a program" in recbench("threshold sum --save-baseline x", cwd=project, code=2).stderr


def test_a_shape_is_part_of_a_records_identity(recbench, project):
    def results(name, *shape):
        (project / name).write_text(
            recbench("threshold --json --up-to 30", *shape, "--", "./language", cwd=project).stdout)
        return json.loads((project / name).read_text())

    old = results("a", "--open", "(\\n", "--middle", "1", "--close", " )")
    results("b", "--open", "~", "--middle", "1")
    recbench("compare a b", cwd=project, code=2)
    old["format"], old["context"]["functions"][0]["input"] = 2, "--open '(\\x0A' --middle 1 --close ' )' --suffix ''"
    del old["results"][0]["shape"]
    (project / "format-2").write_text(json.dumps(old))
    assert "different input" not in recbench("compare format-2 a", cwd=project).stdout
    results("a", "--generate", "echo {n}"), results("b", "--generate", "echo  {n}")
    recbench("compare a b", cwd=project)


# Its last argument is n. It notes the others, and goes deeper once the file `worse` exists.
NOTES_ARGUMENTS = """FILE *seen = fopen("seen", "w");
    for (int i = 1; i < argc - 1; i++) fprintf(seen, "%s%c", argv[i], 0);
    fclose(seen);
    return down(access("worse", F_OK) == 0 ? 1000 * n : n) == 1234567;"""
AWKWARD = ["two\nlines", "-tab\tescape\x1b[2J 100% \\n 'quoted' !! µ", "ends with newlines\n\n", "\n", "long " * 2000]


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize("markdown", [False, True])
def test_the_command_that_repeats_a_failure_has_the_very_same_arguments(recbench, tmp_path, shell, markdown):
    program = small(tmp_path, NOTES_ARGUMENTS)
    recbench("threshold --stack 128K --up-to 20 --save-baseline depth.json --", program, *AWKWARD, "{n}", cwd=tmp_path)
    (tmp_path / "worse").touch()
    printed = recbench(f"check depth.json {'--markdown' if markdown else ''}", cwd=tmp_path, code=1).stdout
    command = re.search(r"To see it:(?: |\n\n)(.*?'\{n\}')\n", printed, re.DOTALL)[1]
    assert "\x1b" not in printed
    (tmp_path / "seen").unlink()
    repeated = run(shell, "-c", textwrap.dedent(command) if markdown else command, cwd=tmp_path,
                   env={"PATH": f"{BUILD}:{os.environ['PATH']}"})
    assert "overflows at" in repeated.stdout
    assert (tmp_path / "seen").read_text().split("\0")[:-1] == AWKWARD


def test_the_command_for_a_saved_input_has_the_very_same_arguments(recbench, tmp_path):
    program = small(tmp_path, "getchar();" + NOTES_ARGUMENTS)
    arguments = [word.encode() for word in AWKWARD] + [b"not UTF-8: \xff"]
    printed = recbench("threshold --stack 128K --open x --save", "an\ninput",
                       "--", program, *map(os.fsdecode, arguments), "{n}", cwd=tmp_path).stdout
    (tmp_path / "seen").unlink()
    assert run("sh", "-c", printed.partition("This shows the overflow:\n")[2], cwd=tmp_path, code=None).returncode
    assert (tmp_path / "seen").read_bytes().split(b"\0")[:-1] == arguments


def test_a_long_name_is_not_cut_in_a_table_or_a_message(recbench, project):
    name = "n" * 5000 + "end"
    done = recbench(f"threshold --up-to 2000 --at-least 2000 --stack 32K {GROUP} --name {name} -- ./language",
                    cwd=project, code=1)
    assert name in done.stdout
    assert re.search(f"{name}, on 32 KiB: expected to complete up to n = 2,000", done.stderr)


def save_one(recbench, project, path, *options, code=0):
    return recbench(f"threshold --stack 128K --up-to 20 {GROUP} --save-baseline", path, *options,
                    "--", "./language", cwd=project, code=code)


def test_a_name_that_is_not_utf8_never_spoils_a_baseline_file(recbench, project):
    before = stored(project)
    for _ in range(2):
        done = save_one(recbench, project, "ci/depth.json", "--name", os.fsdecode(b"caf\xe9"), code=2)
        assert "not UTF-8" in done.stderr and "--name" in done.stderr
    assert stored(project) == before


def test_saving_keeps_the_mode_and_owner_of_a_baseline_file(recbench, project):
    path = project / "ci/depth.json"
    path.chmod(0o604)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    before = path.stat()
    save_one(recbench, project, path, "--name", "another")
    after = path.stat()
    assert "another" in stored(project)
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("setpriv"), reason="needs to give a file to another user")
def test_a_baseline_file_keeps_its_owner_when_the_saver_may_not_give_files_away(recbench, project):
    path = project / "ci/depth.json"
    path.chmod(0o666)
    os.chown(path, 1234, 5678)
    saving = recbench.command(f"threshold {SAVE} --up-to 20 {GROUP} --name another -- ./language")
    run("setpriv", "--bounding-set=-chown", *saving, cwd=project)
    assert "another" in {record["function"] for record in json.loads(stored(project))["results"]}
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)
    assert [each.name for each in path.parent.iterdir()] == ["depth.json"]


def test_a_read_only_baseline_file_is_left_alone(recbench, project, check):
    path = project / "ci/depth.json"
    path.chmod(0o444)
    before = stored(project)
    assert "read-only" in save_one(recbench, project, path, "--name", "another", code=2).stderr
    assert "read-only" in check("--update", code=2).stderr
    assert stored(project) == before
    check()


def test_saving_through_a_dangling_link_creates_the_file_that_it_names(recbench, project):
    (project / "elsewhere/deeper").mkdir(parents=True)
    link = project / "ci/link.json"
    link.symlink_to("../elsewhere/deeper/real.json")
    save_one(recbench, project, "ci/link.json")
    assert link.is_symlink()
    for path in link, project / "elsewhere/deeper/real.json":
        assert "Passed" in recbench("check", path, cwd="/").stdout


def test_a_link_that_leads_nowhere_is_refused_and_kept(recbench, project):
    for name, target in ("loop.json", "loop.json"), ("lost.json", "no such folder/real.json"):
        (project / name).symlink_to(target)
        assert "cannot write" in save_one(recbench, project, name, code=2).stderr
        assert (project / name).is_symlink()
