"""`explore --save-baseline` stores the exploration, and `check` repeats it."""

import json
import os
import re
import shutil

import pytest

from support import BUILD, DOWN, PROGRAM_HEADERS, compiled, draw, run, write_files

SAVE = "explore --stack 128K --up-to 20000 --save-baseline ci/depth.json"

# A `+` is handled by a tail call, unless KEEPS_FRAMES is set. Nothing limits the depth of `!`.
# A single `?` crashes, and a single `#` overflows.
STEPS = PROGRAM_HEADERS + DOWN + r"""
    __attribute__((noinline)) static int negate(void) {
        volatile int c = getchar_unlocked();
        return c == '!' ? negate() && c : c == '\n';
    }
    __attribute__((noinline)) static int step(void) {
        int c = getchar_unlocked();
        if (c == '?') abort();
        if (c == '#') return down(1000000) > 0;
        if (c != '+') return c == '!' ? negate() : c == '\n';
    #ifdef KEEPS_FRAMES
        volatile int done = step();
        return done;
    #else
        return step();
    #endif
    }
    int main(void) { return !step() || getchar() != EOF; }"""


def steps(folder, *flags):
    return compiled(folder, "steps.c", STEPS, *flags)


@pytest.fixture(scope="module")
def saved(recbench, tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("saved"), {"my samples/one": "+\n", "ci/.keep": ""})
    steps(folder)
    assert "No shape was found" in recbench(SAVE, folder / "my samples", "--", "./steps", cwd=folder).stdout
    return folder


@pytest.fixture
def project(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "another checkout")


@pytest.fixture
def check(recbench, project):
    return lambda options="", code=0: recbench(f"check depth.json {options}", cwd=project / "ci", code=code)


def stored(project):
    return (project / "ci/depth.json").read_text()


def explorations(project):
    return json.loads(stored(project))["context"]["explorations"]


def test_an_exploration_with_no_shape_is_saved_checked_and_drawn(project, check):
    before = stored(project)
    assert [saved["samples"] for saved in explorations(project)] == [["../my samples"]] and '"/' not in before
    assert "Exploring again found nothing new" in check().stdout
    check("--update")
    assert stored(project) == before
    draw(project / "ci/depth.json", "-o", project / "report")
    assert "No shape of input was found" in (project / "report/report.md").read_text()


def test_a_lost_tail_call_fails_until_it_is_stored(project, check):
    steps(project, "-DKEEPS_FRAMES")
    text = check(code=1).stdout
    assert text.startswith("steps.c has a new overflow in step.")
    command = re.search("To (?:see|repeat) it: (.*)", text)[1]
    assert "overflows at" in run("sh", "-c", f'PATH="{BUILD}:$PATH"; {command}', cwd=project / "ci").stdout
    assert "left out 1 exploration" in check("--saved-only").stdout
    assert "new overflow" in check("--markdown", code=1).stdout
    (failure,) = json.loads(check("--json", code=1).stdout)["failures"]
    assert (failure["old"], failure["new"]["verdict"]) == (None, "overflows")
    check("--update")
    assert "1 is a known overflow" in check().stdout


def test_a_new_sample_is_explored_and_a_known_recursion_is_known_by_any_shape(project, check):
    write_files(project, {"my samples/two": "!\n"})
    assert "new overflow in negate" in check(code=1).stdout
    check("--update")
    document = json.loads(stored(project))
    (record,) = document["results"]
    record["shape"]["prefix"] = "+++"
    (project / "ci/depth.json").write_text(json.dumps(document))
    assert "1 of 1 saved check held" in check().stdout


def test_another_command_is_explored_with_the_saved_samples(recbench, project, check):
    steps(project / "ci", "-DKEEPS_FRAMES")
    assert "new overflow" in check("-- ./steps", code=1).stdout
    recbench(f"{SAVE} --name second", "my samples", "--", "ci/steps", cwd=project)
    assert "--name" in check("-- ./steps", code=2).stderr
    assert json.loads(check("--json --name steps").stdout)["explorations"] == 1


def test_the_saved_expectations_hold_for_new_shapes_and_stop_an_update(recbench, project, check):
    recbench(f"{SAVE} --expect safe --runs 5000 --bounded down", "my samples/", "--", "./steps", cwd=project)
    assert [(saved["expects_safe"], saved["runs"]) for saved in explorations(project)] == [(True, 5000)]
    before = stored(project)
    steps(project, "-DKEEPS_FRAMES")
    assert "expected a safe verdict" in check("--update", code=1).stdout and stored(project) == before


def test_a_sample_that_overflows_fails_until_it_is_stored(project, check):
    write_files(project, {"my samples/deep": "#"})
    assert "new overflow in down" in check(code=1).stdout
    check("--update")
    assert "known overflow" in check().stdout


def test_samples_that_crash_or_are_gone_fail(recbench, project, check):
    write_files(project, {"my samples/bad": "?\n"})
    assert re.search(r"(?s)my samples/bad.*SIGABRT", check("--update", code=1).stdout)
    os.rename(project / "my samples", project / "renamed")
    assert re.match("depth.json cannot be checked.\\n.*my samples: No such file", check(code=1).stdout)
    recbench(f"{SAVE} renamed/one -- ./steps", cwd=project)
    assert [saved["samples"] for saved in explorations(project)] == [["../renamed/one"]]


@pytest.mark.parametrize("damage", [{"samples": []}, {"stacks": [2, 1]}, {"command": "./steps"}, {"runs": None}])
def test_a_damaged_exploration_is_never_skipped(project, check, damage):
    document = json.loads(stored(project))
    document["context"]["explorations"][0].update(damage)
    (project / "ci/depth.json").write_text(json.dumps(document))
    assert "exploration 1" in check(code=2).stderr


def test_an_exploration_is_not_lost_and_not_saved_without_its_samples(recbench, project):
    assert "will not be replaced" in recbench("bench --save-baseline ci/depth.json -f sum -o out",
                                              cwd=project, code=2).stderr
    assert "not a file or a folder" in recbench(f"{SAVE} /dev/null -- ./steps", cwd=project, code=2).stderr


# Rows of fields, with brackets that nest 100 deep. Its message names paths, and quotes the input.
FIELDS = PROGRAM_HEADERS + r"""
    static char text[1 << 20], *at = text, *path;
    __attribute__((noinline)) static int field(int depth) {
        volatile char room[64] = {0};
        if (depth > 100) {
            fprintf(stderr, "%s: too deep (/built by/Ann Smith/fields.c:7) in %.40s\n", path, text);
            exit(1);
        }
        if (*at == '[') return at++, field(depth + 1) && *at++ == ']' && !room[0];
        if (*at == '"') return (at = strchr(at + 1, '"')) && at++;
        at += strspn(at, "abcdefghijklmnopqrstuvwxyz");
        return *at == ',' ? at++, field(depth) : 1;
    }
    int main(int argc, char **argv) {
        path = argv[argc - 1];
        return !fread(text, 1, sizeof text - 1, fopen(path, "r")) || !field(0) || *at;
    }"""


def test_a_baseline_file_holds_no_more_of_a_sample_or_a_path_than_it_needs(recbench, tmp_path):
    project = write_files(tmp_path / "project", {"sample": 'user,[password,"hunter2"]', "ci/.keep": ""})
    compiled(tmp_path / "Ann's (own) sources", "fields.c", FIELDS, "-g").rename(project / "fields")
    (temporary := tmp_path / "Ann's (own) files").mkdir()
    recbench(f"{SAVE} sample -- ./fields {{input}}", cwd=project, env={"TMPDIR": str(temporary)})
    records = json.loads(stored(project))["results"]
    assert records and all(re.match(r"[^ /]+: too deep \(fields.c:7\)", record["cause"]) for record in records)
    assert re.findall("Ann|user|password|hunter2", stored(project)) == []
