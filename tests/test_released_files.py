"""Files that users saved with a release keep working. The samples in fixtures/ never change."""

import json
import re
import shutil

import pytest

from support import COMPILER, ROOT, run

FIXTURES = ROOT / "tests/fixtures"


def build_example(folder, depth_limit=None):
    """Builds the manual's calculator, with the depth limits that the checker's guide adds."""
    shutil.copytree(ROOT / "docs/example", folder, dirs_exist_ok=True)
    parser = folder / "src/parser.c"
    if depth_limit:
        limited = rf"long value = ++depth > {depth_limit} ? BAD_SYNTAX : \1; depth--;"
        parser.write_text("static int depth;\n" + re.sub(r"long value = (\w+\(text\));", limited, parser.read_text()))
    run(COMPILER, "-O2", "-g", "-o", "calc", *folder.glob("src/*.c"), cwd=folder)


@pytest.mark.parametrize("name", ["format-4.json", "format-4-checks.json"])
def test_format_4_loses_nothing_when_it_is_read(recbench, name):
    converted = json.loads(recbench("convert", FIXTURES / name).stdout)
    for record in converted["results"]:
        record.pop("repeat_command", None)  # `convert` derives this for a saved check
    assert converted == json.loads((FIXTURES / name).read_text())


def test_saved_checks_of_format_3_still_pass_and_still_catch(recbench, tmp_path):
    shutil.copy(FIXTURES / "format-3-questions.json", tmp_path / "saved.json")
    build_example(tmp_path)
    recbench("check saved.json", cwd=tmp_path)
    # The saved checks expect n = 100 to complete, and this program rejects all but short input.
    result = recbench("check saved.json -- sh -c", "head -c 60 | ./calc", cwd=tmp_path, code=1)
    assert "n = 100" in result.stdout + result.stderr


def test_saved_checks_of_format_4_still_pass_and_still_catch(recbench, tmp_path):
    shutil.copy(FIXTURES / "format-4-checks.json", tmp_path / "saved.json")
    build_example(tmp_path, depth_limit=300)
    assert "calc was explored again" in recbench("check saved.json", cwd=tmp_path).stdout
    build_example(tmp_path, depth_limit=200)
    assert "lowered its depth limit" in recbench("check --saved-only saved.json", cwd=tmp_path, code=1).stdout
