"""Shapes that change from level to level, on real programs. tests/unit/ has their finer points."""

import shlex
import signal

import pytest

from support import PROGRAM_HEADERS, compiled, draw, run

# Each program takes a depth limit as its argument, and has none without one.
COMMON = PROGRAM_HEADERS + """
static char text[1 << 28];
static long limit = 1L << 40;
static void need(int condition, const char *problem) { if (!condition) { fputs(problem, stderr); exit(1); } }
static long parse(size_t length);
int main(int argc, char **argv) {
    if (argc > 1) limit = atol(argv[1]);
    return parse(fread(text, 1, sizeof text - 1, stdin)) < 0;
}
#define FRAME volatile char frame[48] = {0}
"""

# Lines of `name=@other` or `name=digits`. A negative limit makes it notice cycles, and set no limit.
ALIASES = COMMON + r"""
#include <search.h>
static struct alias { char *value; int is_open; } aliases[1 << 21];
static char *expand(struct alias *alias, long depth) {
    FRAME;
    if (alias->value[0] != '@') return alias->value;
    need(limit < 0 ? !alias->is_open++ : depth < limit, "too deep");
    ENTRY *other = hsearch((ENTRY){alias->value + 1, 0}, FIND);
    need(other != NULL, "no such name");
    alias->value = expand(other->data, depth + 1) + frame[0];
    return alias->value;
}
static long parse(size_t length) {
    long count = 0;
    hcreate(length / 2 + 8);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        char *name = strsep(&line, "=");
        need(line && count < 1 << 21, "bad line");
        aliases[count].value = line;
        hsearch((ENTRY){name, &aliases[count++]}, ENTER);
    }
    for (long i = 0; i < count; i++) expand(&aliases[i], 0);
    return count;
}"""

# A tag, a 16-bit length and the contents. Those of the tag B are more boxes, and those of T are text.
# With -DSILENT it skips what is too deep.
BOXES = COMMON + """
static long walk(unsigned char *at, unsigned char *end, long depth) {
    FRAME;
#ifdef SILENT
    if (depth > limit) return 0;
#endif
    need(depth <= limit, "too deep");
    while (at < end) {
        need(end - at >= 3 && strchr("BT", at[0]), "bad box");
        unsigned char *next = at + 3 + (at[1] << 8 | at[2]);
        need(next <= end, "bad length");
        if (at[0] == 'B') walk(at + 3, next, depth + 1);
        at = next;
    }
    return frame[0];
}
static long parse(size_t length) { return walk((void *)text, (void *)(text + length), 0); }"""

BOX_SHAPE = ["--open", r"B\{length:u16be}", "--middle", r"T\{length:u16be}hi"]
CHAIN_SHAPE = ["--open", r"v\{i}=@v\{i+1}\n", "--middle", r"v\{i}=1\n"]


@pytest.fixture(scope="module")
def aliases(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("aliases"), "aliases.c", ALIASES)


@pytest.fixture(scope="module")
def boxes(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("boxes"), "boxes.c", BOXES)


def test_a_chain_is_measured_stored_drawn_and_repeated(recbench, aliases, tmp_path):
    assert recbench.one("growth --up-to 6000", *CHAIN_SHAPE, "--", aliases)["growth"] == "linear"
    done = recbench("threshold --json --stack 128K --save-baseline saved.json", *CHAIN_SHAPE, "--", aliases,
                    cwd=tmp_path)
    (tmp_path / "results.json").write_text(done.stdout)
    recbench("check saved.json", cwd=tmp_path)
    draw(tmp_path)
    assert shlex.join(CHAIN_SHAPE) in (tmp_path / "report.md").read_text()

    found = recbench.one("threshold --stack 128K", *CHAIN_SHAPE, "--", aliases)
    repeated = recbench.one("", *shlex.split(found["repeat_command"])[1:])
    assert (repeated["verdict"], repeated["shape"]) == ("overflows", found["shape"])


def test_a_length_that_outgrows_its_field_is_no_limit_and_is_not_safe(recbench, boxes):
    found = recbench.one("threshold --expect safe", *BOX_SHAPE, "--", boxes, code=1)
    assert (found["verdict"], found["refuses_at"], found["tried_to"]) == ("inconclusive", None, 21844)
    assert "still growing" in found["cause"] and "too large for u16be" in found["cause"]
    assert "too large for u16be" in recbench("stack 30000", *BOX_SHAPE, "--", boxes, code=2).stderr
    assert recbench.one("threshold --expect safe", *BOX_SHAPE, "--", boxes, 100)["refuses_at"] == 101


def test_damage_at_the_deepest_point_shows_a_silent_limit(recbench, tmp_path):
    silent = compiled(tmp_path, "silent.c", BOXES, "-DSILENT")
    assert recbench.one("threshold --up-to 2000", *BOX_SHAPE, "--", silent, 100)["refuses_at"] == 101


def test_one_input_can_show_an_overflow_but_not_safety(recbench, aliases):
    cycle = ["--middle", r"a=@a\n", "--", aliases]
    assert recbench.one("threshold --stack 128K", *cycle)["overflows_at"] == 1
    assert "nothing depends on n" in recbench("threshold --stack 128K", *cycle, -1, code=2).stderr


def test_explore_saves_a_cycle_and_a_chain_that_crash_and_their_checks_pass_once_fixed(recbench, aliases, tmp_path):
    (tmp_path / "sample").write_text("top=@base\nbase=1\n")
    done = recbench("explore --stack 128K --up-to 2000 --bounded * --save crashes --save-baseline saved.json sample --",
                    aliases, cwd=tmp_path)
    assert "'top=@top'" in done.stdout and r"'v\{i}=@v\{i+1}\n'" in done.stdout
    commands = [line for line in done.stdout.splitlines() if line.startswith("(ulimit")]
    assert len(commands) == 2
    for command in commands:
        run("sh", "-c", f"{command}; exit $?", cwd=tmp_path, code=128 + signal.SIGSEGV)
    recbench("check saved.json --", aliases, 100, cwd=tmp_path)


# A count, and then that many letters.
LETTERS = COMMON + r"""
static long letters(long count) {
    FRAME;
    if (count == 0) return 0;
    char *word = strtok(NULL, " \n");
    need(word && *word >= 'a', "no letter");
    return letters(count - 1) + frame[0];
}
static long parse(size_t length) {
    need(length > 1, "no count");
    long count = atol(strtok(text, " \n") ?: "");
    need(count > 0 && count <= limit, "bad count");
    return letters(count) - (strtok(NULL, " \n") != NULL);
}"""

# Lines of a record's number and that of the next, or 0. It follows every record. The limit is on the numbers.
RECORDS = COMMON + r"""
static long next[1 << 21], is_defined[1 << 21];
static long follow(long id) {
    FRAME;
    need(is_defined[id], "no such record");
    return next[id] ? follow(next[id]) + frame[0] : 0;
}
static long parse(size_t length) {
    long id = 0, other, last = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        need(sscanf(line, "%6ld>%6ld", &id, &other) == 2 && id == ++last && id <= limit, "bad record");
        need(other >= 0 && IS_ALLOWED, "bad link");
        next[id] = other;
        is_defined[id] = 1;
    }
    return id ? follow(1) + follow(id) : 0;
}"""


def explored(recbench, folder, sample, *command, code):
    (folder / "sample").write_text(sample)
    return recbench("explore --stack 64K --up-to 2000 --expect safe sample --", *command, cwd=folder, code=code).stdout


def test_a_count_grows_with_its_items(recbench, tmp_path):
    program = compiled(tmp_path, "letters.c", LETTERS, "-O0")
    assert "refuses at 101" in explored(recbench, tmp_path, "2\na\nb\n", program, 100, code=0)
    assert r"--prefix '\{n}' --open ' a'" in explored(recbench, tmp_path, "2 a b\n", program, code=1)


@pytest.mark.parametrize("allowed, limit, sample, shape", [
    ("!other||other>id", 10**6, "1>2\n2>0\n", r"--open '\{i}>\{i+1}\n' --middle '\{i}>0\n'"),
    ("other<id", 10**6, "1>0\n2>1\n", r"--prefix '1>0\n' --open '\{i+1}>\{i}\n'"),
    ("other<=id", 100, "1>0\n2>1\n", r"--middle '1>1\n'"),
    ("other!=id", 100, "1>2\n2>0\n", r"--middle '1>2\n2>1\n'"),
], ids=["forward", "backward", "a cycle of one", "a cycle of two"])
def test_records_that_refer_to_each_other_by_number(recbench, tmp_path, allowed, limit, sample, shape):
    program = compiled(tmp_path, "records.c", RECORDS, "-O0", f"-DIS_ALLOWED=({allowed})")
    assert shape in explored(recbench, tmp_path, sample, program, limit, code=1)
