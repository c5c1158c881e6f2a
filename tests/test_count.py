"""The count of recursion in `explore`. tests/unit/test_count.c has its judgements."""

import json
import re
import shlex
import shutil

import pytest

from support import compiled, draw, write_files

# Few runs are enough, since no repetition of the sample can make a longer chain.
EXPLORE = "explore --stack 128K --up-to 2000 --expect safe chain.txt"

# Each line is the number of a later line, or 0. `follow` goes from the first line down the chain.
FOLLOW = r"""
#include <stdlib.h>
#ifndef LIMIT
#define LIMIT 100
#endif
int follow(const int *next, int count, int line, int depth) {
    if (line > count || depth > LIMIT || (next[line] && next[line] <= line))
        exit(1);
    volatile int below = next[line] ? follow(next, count, next[line], depth + 1) : 0;
    return below + 1;
}
"""

MAIN = r"""
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <valgrind/valgrind.h>
int follow(const int *next, int count, int line, int depth);
static int next[1 << 16];
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(int argc, char **argv) {
    int count = 0;
    while (count < 60000 && scanf("%5d;", &next[count + 1]) == 1)
        count++;
    if (getchar() != EOF || (argc > 1 && argv[1][0] == '-' && RUNNING_ON_VALGRIND))
        return 1;
    fprintf(stderr, "%d links\n", follow(next, count, 1, 1));
    qsort(next, 16, sizeof *next, ascending);
    if (argc > 1 && argv[1][0] != '-')
        execvp(argv[1], argv + 1);
}
"""

# Both brackets take one path through `value`, so the search keeps one of them. Only `[` makes a list
# for `release`, whose frames are smaller. `even` and `odd` jump to each other, and take no stack.
LISTS = r"""
#include <stdio.h>
#include <stdlib.h>
#define KEEP __attribute__((noinline))
static int lists;
KEEP int odd(int n);
KEEP int even(int n) { return n == 0 ? 1 : odd(n - 1); }
KEEP int odd(int n) { return n == 0 ? 0 : even(n - 1); }
KEEP int release(int n) { volatile int below = n > 1 ? release(n - 1) : 0; return below + 1; }
KEEP void value(int depth) {
    volatile char frame[200];
    frame[0] = getchar();
    if (frame[0] == 'x')
        return;
    if (depth > 100 || (frame[0] != '(' && frame[0] != '['))
        exit(1);
    lists += frame[0] == '[';
    value(depth + 1);
    if (getchar() != (frame[0] == '(' ? ')' : ']'))
        exit(1);
}
int main(void) {
    value(1);
    printf("%d %d\n", release(lists), even(lists ? 8 : 0));
    return getchar() != EOF;
}
"""

# Sorted names overflow this tree, which is not balanced.
TREE = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct node { char name[32]; struct node *below[2]; };
void insert(struct node **place, const char *name) {
    if (!*place)
        strcpy((*place = calloc(1, sizeof **place))->name, name);
    else if (strcmp(name, (*place)->name) != 0)
        insert(&(*place)->below[strcmp(name, (*place)->name) > 0], name);
}
int main(void) {
    char line[99], name[32], value[32];
    struct node *root = NULL;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%30[a-z0-9] = %30[a-z0-9]", name, value) != 2)
            return 1;
        insert(&root, name);
    }
}
"""

# It rejects more than 7 bytes. `descend` goes a little deeper for 40 to 60 bytes, so that repeating one byte
# goes deeper at n = 48 than at n = 6 by accident.
ACCIDENT = r"""
#include <stdio.h>
int descend(int levels) { return levels > 0 ? descend(levels - 1) + 1 : 0; }
int main(void) {
    char text[99];
    size_t length = fread(text, 1, sizeof text, stdin);
    descend(length == 0 ? 0 : length >= 40 && length <= 60 ? 4 : 2);
    return length > 7;
}
"""

CHAIN_OF_N = "seq -f %g\\; 2 {n} | tr -d '\\n'; printf '0;'"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("count")
    write_files(folder, {"chain.txt": "2;3;0;"})
    compiled(folder, "links.c", FOLLOW + MAIN, "-O0", "-g")
    return folder


def untested_functions(document):
    return [[frame["function"] for frame in record["cycle"]]
            for record in document["results"] if record.get("untested")]


def test_a_recursion_that_no_shape_deepens_fails_until_it_is_bounded(recbench, folder, tmp_path):
    document = recbench.document(f"{EXPLORE} -- ./links", cwd=folder, code=1)
    (record,) = [record for record in document["results"] if record["verdict"] == "inconclusive"]
    assert (record["shape"], record["sample"], record["untested"]) == (None, "chain.txt", True)
    assert [(frame["function"], frame["file"]) for frame in record["cycle"]] == [("follow", "links.c")]
    assert "--generate" in record["cause"] and record["cause"].endswith("--bounded follow")
    assert "No shape deepened 1 of their 1 call site: follow (links.c:" in document["context"]["coverage"]

    (tmp_path / "results.json").write_text(json.dumps(document))
    draw(tmp_path / "results.json")
    assert "untested recursion" in (tmp_path / "report.html").read_text()

    saved = tmp_path / "depth.json"
    passed = recbench(f"{EXPLORE} --bounded other --bounded fol* --save-baseline {saved} -- ./links", cwd=folder)
    assert "--bounded left out follow" in passed.stdout
    recbench("check", saved)


def test_a_dropped_shape_is_listed_if_it_deepens_a_second_recursion(recbench, tmp_path):
    write_files(tmp_path, {"sample": "[[(x)]]"})
    compiled(tmp_path, "lists.c", LISTS)
    command = "explore --stack 128K --up-to 2000 --expect safe sample"
    uncounted = recbench.records(f"{command} --bounded * -- ./lists", cwd=tmp_path)
    counted = recbench.document(f"{command} -- ./lists", cwd=tmp_path)
    assert not any("[" in record["shape"]["open"] for record in uncounted)
    assert any("[" in record["shape"]["open"] for record in counted["results"])
    assert "2 functions recursed on 1 sample, and shapes deepened 2" in counted["context"]["coverage"]


@pytest.mark.parametrize("source, sample, function", [
    (TREE, "b = 1\na = b\nc = a\n", "insert"),
    (ACCIDENT, "a;b", "descend"),
], ids=["numbered names in a search tree", "a shape that gets no row"])
def test_going_a_little_deeper_does_not_always_test_a_recursion(recbench, tmp_path, source, sample, function):
    write_files(tmp_path, {"sample": sample})
    program = compiled(tmp_path, "program.c", source, "-O0")
    document = recbench.document("explore --stack 128K --up-to 2000 sample --", program, cwd=tmp_path)
    assert untested_functions(document) == [[function]]


def test_a_silent_harness_gets_advice_only_if_a_shape_is_missing(recbench, tmp_path):
    write_files(tmp_path, {"nested": "[[(x)]]", "flat": "x"})
    compiled(tmp_path, "silent.c", LISTS.replace("exit(1)", "exit(0)").replace("printf(", "snprintf(NULL, 0, ")
             .replace("getchar() != EOF", "0"), "-O0")
    command = "explore --stack 128K --up-to 2000 --expect safe --bounded *"
    assert recbench(f"{command} nested -- ./silent", cwd=tmp_path).stderr == ""
    assert "accepted every damaged sample" in recbench(f"{command} flat -- ./silent", cwd=tmp_path, code=1).stderr


def test_a_saved_generator_clears_it_only_with_a_safe_verdict(recbench, folder, tmp_path):
    saved = tmp_path / "depth.json"
    recbench(f"threshold --up-to 2000 --save-baseline {saved} --generate", CHAIN_OF_N, "--", "./links", cwd=folder)
    cleared = recbench(f"{EXPLORE} --save-baseline {saved} -- ./links", cwd=folder)
    assert "deepens follow, and its verdict is `refuses`" in cleared.stdout
    assert "deepens follow" in recbench("check", saved).stdout

    # On the stack of the saved check, a limit of 1,900 is still safe. On 32 KiB it is not.
    compiled(tmp_path, "links.c", FOLLOW + MAIN, "-O0", "-DLIMIT=1900")
    shutil.copy(folder / "chain.txt", tmp_path)
    other = tmp_path / "other.json"
    recbench(f"threshold --up-to 2000 --save-baseline {other} --generate", CHAIN_OF_N, "--", "./links", cwd=tmp_path)
    failed = recbench(f"explore --stack 32K --up-to 100 --expect safe chain.txt --save-baseline {other} -- ./links",
                      cwd=tmp_path, code=1)
    assert "deepens follow, and its verdict is `overflows`" in failed.stdout


def test_a_library_with_unreadable_debug_information_is_counted_behind_scripts(recbench, folder, tmp_path):
    """The program also executes two others afterwards, which must not overwrite its count."""
    if not shutil.which("clang"):
        pytest.skip("clang is not installed")
    library = compiled(tmp_path, "follow.c", FOLLOW, "-O2", "-gdwarf-5", "-shared", "-fPIC", compiler="clang")
    program = compiled(tmp_path, "links.c", MAIN, "-O2", "-gdwarf-5", library, compiler="clang")
    document = recbench.document(f"{EXPLORE} --runs 1 -- sh -c", f"{program} env true; exit $?", cwd=folder, code=1)
    assert untested_functions(document) == [["follow"]]


def test_a_shell_that_only_starts_programs_is_not_counted(recbench, folder):
    wrapper = "./links && if true; then true && true; fi"
    recbench(f"{EXPLORE} --bounded follow -- sh -c", wrapper, cwd=folder)


def test_a_safe_verdict_needs_the_count_of_every_sample(recbench, tmp_path):
    """The one sample that recurses is neither the first nor the longest, and adds no construct."""
    samples = {"a": "0;0;0;0;0;", "b": "0;0;0;0;", "c": "2;0;", "d": "0;0;0;0;0;0;"}
    write_files(tmp_path, samples)
    # Its one call of `abs` shows that `follow` is not inlined into itself.
    program = compiled(tmp_path, "links.c", FOLLOW.replace("below + 1", "abs(below) + 1") + MAIN, "-O0", "-fno-builtin")
    command = f"explore --stack 128K --up-to 2000 --runs 500 a b c d -- {program}"
    assert untested_functions(recbench.document(command, cwd=tmp_path)) == []
    expecting = command.replace("explore", "explore --expect safe")
    assert untested_functions(recbench.document(expecting, cwd=tmp_path, code=1)) == [["follow"]]


def test_a_stripped_function_is_named_as_bounded_takes_it(recbench, folder, tmp_path):
    program = compiled(tmp_path, "links.c", FOLLOW + MAIN, "-O0", "-s")
    text = recbench(f"{EXPLORE} --", program, cwd=folder, code=1).stdout
    assert re.search(r"chain.txt .* untested recursion +links\+0x[0-9a-f]+$", text, re.M)
    options = shlex.split(re.search(r"give (--bounded .*)", text)[1])
    recbench(EXPLORE, *options, "--", program, cwd=folder)


def test_a_count_that_cannot_be_made_fails_only_an_expectation(recbench, folder, tmp_path):
    without_valgrind = {"env": {"PATH": str(tmp_path)}, "cwd": folder}
    failed = recbench("explore --up-to 2000 --max-stack 64K chain.txt -- ./links", code=1, **without_valgrind)
    assert "valgrind is not installed" in failed.stderr
    plain = recbench("explore --up-to 2000 chain.txt -- ./links", **without_valgrind)
    assert "valgrind is not installed" in plain.stdout.splitlines()[-1]
    turned_off = recbench(f"{EXPLORE} --bounded * -- ./links", **without_valgrind)
    assert turned_off.stdout.endswith("covers only the shapes listed.\n")


@pytest.mark.parametrize("command, cause", [
    ("./links -", "ends differently under Callgrind"),
    ("./links || exit; [ -z \"$VALGRIND_LIB\" ] || sh -c '(kill -9 $$)'; true", "left no output"),
])
def test_a_run_that_callgrind_did_not_see_to_its_end_is_no_evidence(recbench, folder, command, cause):
    failed = recbench(f"{EXPLORE} --runs 1 --bounded follow -- sh -c", command, cwd=folder, code=1)
    assert re.search(f"recursion could not be counted: on chain.txt, .*{cause}", failed.stderr)


def test_a_sanitized_build_is_not_counted_and_the_last_line_says_so(recbench, folder, tmp_path):
    program = compiled(tmp_path, "links.c", FOLLOW + MAIN, "-O0", "-fsanitize=address")
    document = recbench.document(f"explore --up-to 100 --runs 1 chain.txt -- env {program}", cwd=folder)
    assert untested_functions(document) == []
    assert re.search("links is a sanitized build.* covers only the shapes listed.$", document["context"]["coverage"])
