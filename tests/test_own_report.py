"""The report on a user's own code says what the terminal said."""

import html
import json
import os
import re

import pytest

from report.results import Results, load
from report.verdicts import verdicts
from support import (BUILD, DOWN, NEST, O0, O2, brackets, compiled, draw, identity_spec, run, small, strategy,
                     with_impls)


def pages_of(document, folder):
    """The Markdown, the page and the terminal's summary."""
    (folder / "results.json").write_text(json.dumps(document))
    summary = draw(folder).stdout
    return (folder / "report.md").read_text(), (folder / "report.html").read_text(), summary


def commands_in(page):
    return [html.unescape(text) for text in re.findall(r'class="repeat"[^>]*><code>(.*?)</code>', page, re.S)]


def sections_of(context, records):
    return list(verdicts(Results(context, records)))


def test_a_programs_page_says_what_was_run_and_has_no_tutorial(recbench, tmp_path):
    document = recbench.document(f"threshold --stack 128K,1M {NEST} --", brackets(tmp_path), "<b>")
    text, page, _ = pages_of(document, tmp_path)
    on_128k = document["results"][0]
    assert re.findall("^#+ .*", text, re.M)[:2] == ["# How deep can brackets go?", "## Is brackets safe?"]
    assert "<title>recbench: How deep can brackets go?" in page and "stack frame" not in text
    assert f"limit on n is {on_128k['safe_limit']:,}" in text and "| 1 MiB |" in text
    assert "/brackets &#39;&lt;b&gt;&#39;</code>" in page and "--open '(' --middle 1 --close ')'" in text
    assert re.search(r"\| nest \| \d+ \| .*brackets.c:\d+ \| brackets \|", text)
    assert f"grows by {on_128k['bytes_per_level']:g} B per level" in text
    assert not re.search("ratio to|hyperfine|real thread", text + page)


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    return brackets(tmp_path_factory.mktemp("limited"), "-DLIMIT=100")


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_failed_expectation_leads_the_page(recbench, limited, tmp_path, is_saved):
    def pages(at_least, code):
        done = recbench(f"threshold --json --stack 128K {NEST} --at-least {at_least} --save-baseline saved.json --",
                        limited, cwd=tmp_path, code=code)
        document = (tmp_path / "saved.json").read_text() if is_saved else done.stdout
        return *pages_of(json.loads(document), tmp_path), done.stderr

    text, page, summary, said = pages(500, 1)
    (failure,) = re.findall(r"expected to complete up to n = 500.*", said)
    assert re.findall("^## .*", text, re.M)[0] == "## An expectation failed"
    assert all(failure in each and "Yes" not in each for each in (text, page, summary))
    assert "--at-least 500" in commands_in(page)[0]
    text, _, _, _ = pages(50, 0)
    assert "expect" not in text and "Yes, " in text


def test_the_summary_points_to_plots_only_if_some_were_drawn(recbench, limited, tmp_path):
    _, _, summary = pages_of(recbench.document(f"threshold --stack 128K {NEST} --", limited), tmp_path)
    assert "Plots:" not in summary and not list(tmp_path.glob("figures/*"))
    _, _, summary = pages_of(recbench.document("stack sum 10 100 -s naive"), tmp_path)
    assert "Plots:" in summary and list(tmp_path.glob("figures/*"))


def test_the_worst_program_comes_first(recbench, limited, tmp_path):
    for name, program in ("a-safe", limited), ("b-unsafe", brackets(tmp_path)):
        recbench(f"threshold --stack 128K {NEST} --name {name} --save-baseline saved.json --", program, cwd=tmp_path)
    assert [section.heading for section in verdicts(load(tmp_path / "saved.json"))] == [
        "Is b-unsafe safe?", "Is a-safe safe?"]


def test_shapes_that_differ_only_in_their_prefix_are_two_shapes(recbench, limited, tmp_path):
    for prefix in "", "((":
        recbench(f"threshold --stack 128K {NEST} --save-baseline saved.json --prefix", prefix, "--suffix",
                 ")" * len(prefix), "--", limited, cwd=tmp_path)
    (section,) = verdicts(load(tmp_path / "saved.json"))
    (table,) = section.tables
    assert "build" not in table.title and len({row[0].text for row in table.rows}) == 2
    assert [command.count("--prefix '(('") for command in sorted(table.commands)] == [0, 1]


def test_each_row_has_the_command_that_the_terminal_prints(recbench, tmp_path):
    (tmp_path / "sample").write_text("((1))")
    line = "explore --stack 128K sample --", brackets(tmp_path), "two  spaces"
    printed = re.findall(r"^ *\d+  (recbench threshold .*)", recbench(*line, cwd=tmp_path).stdout, re.M)
    text, page, _ = pages_of(recbench.document(*line, cwd=tmp_path), tmp_path)
    assert printed and commands_in(page) == printed and all(f"\n    {command}\n" in text for command in printed)


def test_what_explore_said_beside_its_table_is_on_the_page(recbench, tmp_path):
    (tmp_path / "sample").write_text("(1)")
    (tmp_path / "empty").write_text("")
    done = recbench("explore --json --stack 128K --expect safe sample empty -- cat", cwd=tmp_path, code=1)
    said = re.findall(r"^recbench: (.*)", done.stderr, re.M)
    _, page, _ = pages_of(json.loads(done.stdout), tmp_path)
    assert len(said) >= 3 and [line for line in said if line not in html.unescape(page)] == []
    assert "No shape of input was found" in page


def test_a_command_that_was_run_once_shows_its_stack_and_its_cycle(recbench, tmp_path):
    program = small(tmp_path, "return down(n) == 0;")
    text, page, _ = pages_of(recbench.document("stack --stack 128K --", program, "100000"), tmp_path)
    assert "with a stack of 128 KiB" in text and "| overflows |" in text and "\n| down | " in text
    assert commands_in(page) == [f"recbench stack --stack 128K -- {program} 100000"]


def test_a_long_name_is_shortened_as_in_the_terminal(recbench, tmp_path):
    program = compiled(tmp_path, "long.cc", """#include <cstdlib>
        #include <map>
        #include <string>
        template <class T> __attribute__((noinline)) long down(long n) {
            volatile char frame[64] = {1};
            return n ? down<T>(n - 1) + frame[0] : 0;
        }
        int main(int, char **argv) { return down<std::map<std::string, std::string>>(atol(argv[1])) < 0; }""",
                       compiler="g++")
    line = "threshold --stack 128K --", program, "{n}"
    document = recbench.document(*line)
    (frame,) = document["results"][0]["cycle"]
    assert len(frame["function"]) > 100 and f"  {frame['short_function']}  " in recbench(*line).stdout
    page = html.unescape(pages_of(document, tmp_path)[1])
    assert frame["short_function"] in page and frame["function"] not in page


def test_a_flood_fill_lists_its_frame_once_and_its_limit_is_on_n(recbench, tmp_path):
    program = small(tmp_path, "side = n; seen = calloc(n, n); return fill(0, 0) != n * n;", before="""
        static long side;
        static char *seen;
        __attribute__((noinline)) static long fill(long x, long y) {
            volatile char frame[160];
            if (x < 0 || y < 0 || x >= side || y >= side || seen[y * side + x]) return 0;
            frame[0] = seen[y * side + x] = 1;
            return fill(x + 1, y) + fill(x - 1, y) + fill(x, y + 1) + fill(x, y - 1) + frame[0];
        }""")
    line = "threshold --stack 128K --", program, "{n}"
    document, printed = recbench.document(*line), recbench(*line).stdout
    frames = len(document["results"][0]["cycle"])
    text, _, _ = pages_of(document, tmp_path)
    assert frames > 20 and printed.count(" fill ") == 1 and f" × {frames} " in printed and "on n would" in printed
    assert text.count("\n| fill | ") == 1 and f" × {frames} " in text
    assert "limit on n is" in text and "depth limit" not in text


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    program = with_impls(folder, {"f/spec.c": identity_spec(), "f/loop.c": strategy("mpz_set_ui(result, n);"),
                                  "f/deep.c": strategy("mpz_set_ui(result, down(n));", DOWN)})
    return program, program.document(f"threshold f -b {O0},{O2} --stack 128K,1M --frames")


def test_the_first_table_has_the_worst_build_and_the_frames_follow(measured):
    document = measured[1]
    first, cycle, folded = sections_of(document["context"], document["results"])[0].tables
    deep = [r for r in document["results"] if (r["strategy"], r["stack_limit_bytes"]) == ("deep", 128 << 10)]
    worst = min(deep, key=lambda record: record["overflows_at"])
    assert (len(first.rows), len(folded.rows), folded.is_folded) == (4, 8, True)
    assert [cell.text for cell in first.rows[0][:4:3]] == [f"deep {worst['build']}", f"{worst['safe_limit']:,}"]
    assert cycle.rows[0][0].text == "down"


def test_a_cases_command_repeats_its_row(measured):
    program, document = measured
    record = document["results"][0]
    done = run("sh", "-c", record["repeat_command"] + " --json",
               env={**program.env, "PATH": f"{BUILD}:{os.environ['PATH']}"})
    (again,) = json.loads(done.stdout)["results"]
    assert all(again[field] == record[field] for field in ("strategy", "build", "stack_limit_bytes", "overflows_at"))


def test_one_strategy_that_overflows_does_not_condemn_the_function(measured):
    document = measured[1]
    (section,) = sections_of(document["context"], document["results"])
    assert section.heading == "Which strategies of f are safe?"
    assert re.fullmatch(r"On 128 KiB, deep \S+ overflows at .* loop is safe on every stack below, up to .*",
                        section.text)


def test_the_report_prints_the_stored_judgements_and_makes_none(measured):
    def text_of(strategy, **changes):
        records = [{**record, **changes} for record in measured[1]["results"] if record["strategy"] == strategy]
        return sections_of(measured[1]["context"], records)[0].text

    assert text_of("loop", completes_at=100).startswith("Yes, up to n = 100")
    assert text_of("loop", verdict="inconclusive", cause="why").startswith("That is not known")
    assert "limit on n is 7." in text_of("deep", safe_limit_in_every_build=7)
    assert "or sooner" in text_of("deep", or_sooner=True) and "or sooner" not in text_of("deep", safe_limit=None)
