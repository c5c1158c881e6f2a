"""A crash on one stack, as the other stacks of the same program store it."""

import json

from support import small

CRASHES_ON_THE_LARGER_STACK = """
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    if (access("broken", F_OK) == 0 && stack.rlim_cur > 100000 && n > 50)
        abort();
    down(n);
"""


def test_a_saved_overflow_loses_its_limit_to_a_crash_and_regains_it(recbench, tmp_path):
    program = small(tmp_path, CRASHES_ON_THE_LARGER_STACK, before="\n#include <sys/resource.h>\n")

    def saved_overflow():
        return json.loads((tmp_path / "depth.json").read_text())["results"][0]

    recbench("threshold --stack 64K,128K --save-baseline depth.json --", program, "{n}", cwd=tmp_path)
    limit = saved_overflow()["safe_limit"]
    assert limit > 0

    (tmp_path / "broken").touch()
    recbench("check --update depth.json", cwd=tmp_path)
    faulty = saved_overflow()
    assert (faulty["verdict"], faulty["safe_limit"], faulty["or_sooner"]) == ("overflows", None, True)
    assert [warning.split()[0] for warning in faulty["warnings"]] == ["crashed"]

    (tmp_path / "broken").unlink()
    recbench("check depth.json", cwd=tmp_path)
    recbench("check --update depth.json", cwd=tmp_path)
    mended = saved_overflow()
    assert mended["safe_limit"] == limit
    assert "or_sooner" not in mended and "warnings" not in mended
