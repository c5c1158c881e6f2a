"""How a program is run: its private folder, the files beside its input, its writes, and its copies."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import FORBIDS, NEST, PROGRAM_HEADERS, Recbench, compiled, run, write_files

# Reads nested parentheses, from a file named *.cfg or from standard input. Past 2,000 bytes it needs
# to write the file that SPILL names.
PARENTHESES = PROGRAM_HEADERS + """
static const char *at;
__attribute__((noinline)) static int value(void) {
    volatile char frame[100] = {1};
    if (*at != '(') { if (*at++ != '1') exit(1); return 0; }
    at++;
    int depth = value() + frame[0];
    if (*at++ != ')') exit(1);
    return depth;
}
int main(int argc, char **argv) {
    char *text = NULL;
    ssize_t length = getdelim(&text, &(size_t){0}, 0, argc > 1 ? fopen(argv[1], "r") : stdin);
    if (argc > 1 && !strstr(argv[1], ".cfg")) return 0;
    if (length > 2000 && getenv("SPILL") && !fopen(getenv("SPILL"), "w")) return 1;
    at = length > 0 ? text : "";
    value();
    return *at != 0;
}"""

# With this, `stack` and `threshold` put a program under the limit on writes and allow it nothing more.
LIMITED = "--writes /dev/null"


@pytest.fixture(scope="module")
def parser(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return compiled(tmp_path_factory.mktemp("parentheses"), "parser.c", PARENTHESES)


def contents_of(folder: Path) -> dict[str, str]:
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def run_script(recbench: Recbench, folder: Path, options: str, script: str, **more: object) -> list[dict]:
    """Runs a script at n = 1, 2 and 3, with its input's path as $0. It must leave nothing in TMPDIR."""
    (folder / "temporary").mkdir(exist_ok=True)
    records = recbench.records(f"stack 2 3 --open x {options} -- sh -ec", f'read -r line <"$0" || :; {script}',
                               "{input}", cwd=folder, env={"TMPDIR": "temporary"}, **more)
    assert list((folder / "temporary").iterdir()) == []
    return records


def statuses(records: list[dict]) -> set[str]:
    return {record["status"] for record in records}


# ---- The private folder

def test_each_run_has_a_fresh_folder_that_holds_its_input_and_is_its_tmpdir(recbench: Recbench, tmp_path: Path) -> None:
    script = """echo "$TMPDIR" >>folders; [ "$0" = "$TMPDIR/input" ]; [ "$(ls -A "$TMPDIR")" = input ]
                cd "$TMPDIR"; mkdir -p $(printf '%0200d/' $(seq 30)) locked/in; chmod 0 locked/in locked"""
    assert statuses(run_script(recbench, tmp_path, "", script)) == {"ok"}
    folders = (tmp_path / "folders").read_text().split()
    assert len(set(folders)) == len(folders) >= 3 and len(set(map(len, folders))) == 1


@pytest.mark.parametrize("harm", ['rm -r "$TMPDIR"', 'mv "$TMPDIR" "$TMPDIR.moved"', 'chmod 0 "$TMPDIR"'])
def test_a_program_may_spoil_its_folder(recbench: Recbench, tmp_path: Path, harm: str) -> None:
    assert statuses(run_script(recbench, tmp_path, "", f'[ "$(stat -c %a "$TMPDIR")" = 700 ]; {harm}')) == {"ok"}


@pytest.mark.parametrize("options", ["", LIMITED, "--writes samples", "--writes samples/more/deep"])
def test_neighbours_can_be_read_and_no_write_reaches_them(recbench: Recbench, tmp_path: Path, options: str) -> None:
    files = {"main.cfg": "main", "other": "other", "gone": "gone", "more/deep": "deep"}
    write_files(tmp_path / "samples", files)
    script = """cd "$TMPDIR"; [ "$0" = "$TMPDIR/main.cfg" ] && [ "$line" != main ] || exit 1
                [ "$(cat other gone more/*)" = othergonedeep ]
                set +e; echo x >>main.cfg; printf OTHER >other; echo x >more/deep; echo x >more/new; rm gone"""
    assert statuses(run_script(recbench, tmp_path, f"--input-like samples/main.cfg {options}", script)) == {"ok"}
    assert contents_of(tmp_path / "samples") == files


def test_the_length_of_a_name_does_not_move_a_threshold(recbench: Recbench, parser: Path, tmp_path: Path) -> None:
    names = ["a.cfg", "a" * 240 + ".cfg"]
    write_files(tmp_path, dict.fromkeys(names, ""))
    records = [recbench.one(f"threshold --stack 64K {NEST} --input-like {name} --", parser, "{input}", cwd=tmp_path)
               for name in names]
    assert records[0]["overflows_at"] == records[1]["overflows_at"]


def test_a_shape_keeps_its_samples_name_wherever_it_goes(recbench: Recbench, parser: Path, tmp_path: Path) -> None:
    write_files(tmp_path, {"samples/a.cfg": "(1)"})
    said = recbench("explore --stack 64K --save found --save-baseline depth.json samples --", parser, "{input}",
                    cwd=tmp_path).stdout
    assert "--input-like samples/a.cfg" in said and os.listdir(tmp_path / "found") == ["overflow-1.cfg"]
    (record,) = json.loads((tmp_path / "depth.json").read_text())["results"]
    assert record["verdict"] == "overflows"
    assert record["question"]["input_like"] == "samples/a.cfg" and record["question"]["limits_writes"]
    checked = recbench("check --saved-only --json", tmp_path / "depth.json", cwd="/").stdout
    assert json.loads(checked)["changes"] == []


def test_a_piped_sample_gives_no_name(recbench: Recbench, parser: Path) -> None:
    record = recbench.one("explore --stack 64K /dev/stdin -- sh -c", f'exec {parser} <"$0"', "{input}",
                          input="(1)", stdin=None)
    assert record["verdict"] == "overflows" and "--input-like" not in record["repeat_command"]


def test_recbench_itself_works_under_a_small_stack_limit(recbench: Recbench, parser: Path, tmp_path: Path) -> None:
    write_files(tmp_path, {"sample": "(1)"})
    done = run("prlimit", "--stack=65536:", *recbench.command("explore --stack 64K sample --", parser), cwd=tmp_path)
    assert "overflows at" in done.stdout


# ---- The limit on writes

@pytest.mark.parametrize("command, path, advice", [
    ("echo x >kept", "kept", "kept"),
    ("echo x >new", "new", "new"),
    ("rm kept", "kept", "."),
    ("mv kept $TMPDIR", "kept", "."),
    ("mkdir folder/new", "folder/new", "folder"),
    ("ln -s kept link", "link", "."),
    (f"perl -e 'sysopen F, q(folder), {os.O_TMPFILE | os.O_RDWR | os.O_EXCL} or die'", "folder", "folder"),
    ("perl -e 'truncate q(kept), 0 or die'", "kept", "kept"),
])
def test_a_denied_write_changes_nothing_and_its_advice_works(recbench: Recbench, tmp_path: Path, command: str,
                                                             path: str, advice: str) -> None:
    files = {"kept": "kept", "folder/kept": "kept"}
    write_files(tmp_path, files)
    script = f'[ "$line" != xxx ] || {command}'
    denied = run_script(recbench, tmp_path, LIMITED, script, code=None)[-1]
    assert denied["status"] == "inconclusive"
    assert denied["cause"].endswith(f"write {path}. To allow that, give --writes {advice}")
    assert contents_of(tmp_path) == files and sorted(os.listdir(tmp_path)) == ["folder", "kept", "temporary"]
    assert statuses(run_script(recbench, tmp_path, f"--writes {advice}", script)) == {"ok"}


def test_the_advice_names_several_files_and_they_need_not_exist(recbench: Recbench, tmp_path: Path) -> None:
    script = '[ "$line" != xxx ] || { set +e; true >"a b"; mkdir made; true >c; set -e; true >c; true >made/d; }'
    assert "give --writes 'a b' --writes . --writes c" in run_script(recbench, tmp_path, LIMITED, script)[-1]["cause"]
    allowed = recbench.one("stack 3 --open x --writes made --writes c --writes", "a b", "--", "sh", "-c",
                           f"read -r line; {script}", cwd=tmp_path)
    assert allowed["status"] == "ok" and "cause" not in allowed and (tmp_path / "made/d").exists()


def test_a_cache_that_a_runtime_does_without_casts_no_doubt(recbench: Recbench, tmp_path: Path) -> None:
    assert statuses(run_script(recbench, tmp_path, LIMITED, 'mkdir __pycache__ || [ "$line" = x ]')) == {"stack-limit"}


def test_a_limited_program_has_the_use_of_its_folder_and_of_devices(recbench: Recbench, tmp_path: Path) -> None:
    script = 'cd "$TMPDIR"; mkdir a; echo x >b; ln b a/c; mv b a; rm -r a; echo x >/dev/null; echo x >/dev/stdout'
    assert statuses(run_script(recbench, tmp_path, LIMITED, script)) == {"ok"}


def test_the_pieces_of_a_script_harm_no_file(recbench: Recbench, tmp_path: Path) -> None:
    files = {"s.sh": "(echo ok) >report.new", "report": "mine", "new": "mine"}
    write_files(tmp_path, files)
    said = recbench("explore s.sh -- sh {input}", cwd=tmp_path, code=2).stderr
    assert "s.sh" in said and "--writes report.new" in said and contents_of(tmp_path) == files

    # This rejects every piece after running it, so no time goes on verdicts.
    script = 'sh "$0"; [ "$(cat "$0")" = "(echo ok) >report.new" ]'
    recbench("explore --runs 40 --writes report.new --save-baseline depth.json s.sh -- sh -c", script, "{input}",
             cwd=tmp_path)
    recbench("check depth.json", cwd=tmp_path)
    after = contents_of(tmp_path)
    assert after.keys() - files.keys() == {"report.new", "depth.json"} and files.items() <= after.items()


@pytest.mark.parametrize("script", ["cat >output", "cat; true >output || true"])
def test_a_sample_that_is_denied_a_write_is_never_run_freely(recbench: Recbench, tmp_path: Path, script: str) -> None:
    files = {"sample": "1", "output": "mine"}
    write_files(tmp_path, files)
    said = recbench("explore sample -- sh -c", f"exec 2>&-; {script}", cwd=tmp_path, code=2).stderr
    assert "--writes output" in said and contents_of(tmp_path) == files


def test_a_failure_after_a_denied_write_is_no_depth_limit(recbench: Recbench, parser: Path, tmp_path: Path) -> None:
    write_files(tmp_path, {"sample": "(1)"})
    options = {"cwd": tmp_path, "env": {"SPILL": "spill"}, "code": 1}
    record = recbench.one("explore --stack 256K --expect safe sample --", parser, **options)
    assert record["verdict"] == "inconclusive" and "--writes spill" in record["cause"]
    record = recbench.one("explore --stack 256K --expect safe --writes spill sample --", parser, **options)
    assert record["verdict"] == "overflows" and "--writes spill" in record["repeat_command"]


def test_without_landlock_the_user_must_turn_the_limit_off(recbench: Recbench, parser: Path, tmp_path: Path) -> None:
    jail = compiled(tmp_path, "jail.c", FORBIDS, "-DCALL=SYS_landlock_create_ruleset")
    write_files(tmp_path, {"sample": "1"})
    assert "--writes /" in run(jail, *recbench.command("explore sample --", parser), cwd=tmp_path, code=2).stderr
    run(jail, *recbench.command("explore --runs 5 --writes / sample --", parser), cwd=tmp_path)


@pytest.mark.parametrize("options, cause", [
    ("--input-like absent --open x -- cat {input}", "absent"),
    ("--input-like . --open x -- cat {input}", "not a file"),
    ("--input-like /etc/passwd -- echo {n}", "no input"),
    ("--writes absent/deeper -- echo {n}", "absent/deeper"),
])
def test_a_bad_path_gets_its_cause(recbench: Recbench, tmp_path: Path, options: str, cause: str) -> None:
    assert cause in recbench(f"threshold {options}", cwd=tmp_path, code=2).stderr


# ---- Copies that run at the same time

@pytest.fixture
def two_cores() -> None:
    """This is asked as the test starts, since a sanitized run is kept to one core only by then."""
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two cores")


def save_two_checks(recbench: Recbench, folder: Path, options: str, *command: object, **more: object) -> None:
    for name in "ab":
        recbench(f"threshold --stack 64K {NEST} --name {name} {options} --save-baseline depth.json --", *command,
                 cwd=folder, **more)


def allow_no_writes(baseline: Path) -> None:
    """Makes the saved checks like those of `explore`, which may run side by side."""
    baseline.write_text(baseline.read_text().replace('"question": {', '"question": {"limits_writes": true, '))


def test_copies_that_share_a_file_take_turns(recbench: Recbench, parser: Path, tmp_path: Path) -> None:
    script = f"mkdir busy || touch clashed; cat >x.cfg; {parser} x.cfg; rmdir busy"
    save_two_checks(recbench, tmp_path, "--up-to 3", "sh", "-c", script)
    recbench("check depth.json", cwd=tmp_path)
    assert not (tmp_path / "clashed").exists()


@pytest.mark.skipif(not shutil.which("flock"), reason="needs flock")
@pytest.mark.usefixtures("two_cores")
@pytest.mark.parametrize("jobs", ["", "-j 2"])
def test_another_copys_lock_is_no_refusal(recbench: Recbench, parser: Path, tmp_path: Path, jobs: str) -> None:
    write_files(tmp_path, {"db.lock": ""})
    save_two_checks(recbench, tmp_path, "", "flock", "-n", "db.lock", parser)
    allow_no_writes(tmp_path / "depth.json")
    assert json.loads(recbench(f"check --json {jobs} depth.json", cwd=tmp_path).stdout)["changes"] == []


@pytest.mark.usefixtures("two_cores")
def test_a_clash_with_no_lock_is_found_by_a_run_on_its_own(recbench: Recbench, tmp_path: Path) -> None:
    # A name in /dev/shm needs no --writes, and to take it is no call that locks.
    name = f"/dev/shm/recbench-test-{os.getpid()}"
    # Under `check`, the first copy keeps the name until a second one has failed to get it.
    script = f"""mkdir {name} || {{ touch {name}.wanted; exit 1; }}; cat
                 while [ "$WAITS" ] && [ ! -e {name}.wanted ]; do sleep 0.02; done; rmdir {name}"""
    save_two_checks(recbench, tmp_path, "--up-to 2 --memory 64M", "sh", "-c", script)
    allow_no_writes(tmp_path / "depth.json")
    said = recbench("check depth.json", cwd=tmp_path, env={"WAITS": "yes"}).stderr
    os.remove(f"{name}.wanted")
    assert "now runs one at a time" in said
