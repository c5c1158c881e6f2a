"""The manual says what the program does."""

import json
import re

import pytest

from support import O2, ROOT, SAMPLE, identity_spec, strategy, with_impls
from transcripts import check_transcripts, steps_in

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
# test_worked_example.py runs the commands of these pages, which need files of their own.
WORKED_EXAMPLES = [ROOT / "docs/own-strategies.md", ROOT / "docs/checker/guide.md"]


@pytest.mark.parametrize("page", [page for page in PAGES if page not in WORKED_EXAMPLES and any(steps_in(page))],
                         ids=lambda page: page.name)
def test_the_commands_shown_run_as_shown(page, needs, tmp_path):
    needs("gcc-O2")
    check_transcripts(page, tmp_path)


def test_a_transcript_that_is_wrong_fails(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```console\n$ recbench eval sum 4\n11\n```\n")
    with pytest.raises(AssertionError):
        check_transcripts(page, tmp_path)


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (page, anchor)


def test_every_option_is_in_the_manual_and_the_man_page(recbench):
    commands = re.findall(r"^  ([a-z]+)  ", recbench("--help").stdout, re.M)
    options = {option for command in commands
               for option in re.findall(r"--[a-z-]+", recbench(f"{command} --help").stdout)}
    assert len(commands) == 13
    for names in ["commands.md", "checker/reference.md"], ["recbench.1"]:
        text = "".join((ROOT / "docs" / name).read_text() for name in names).replace("\\-", "-")
        assert [word for word in (*commands, *options) if word not in text] == []


def fields_in(value):
    if isinstance(value, list):
        return {field for item in value for field in fields_in(item)}
    if not isinstance(value, dict):
        return set()
    # The keys of `unavailable` are builds, and those of `sources` are paths.
    return set(value) | fields_in([item for key, item in value.items() if key not in ("unavailable", "sources")])


def test_every_field_that_is_written_is_in_the_format_page(recbench, tmp_path):
    own = with_impls(tmp_path, {"f/spec.c": identity_spec(), "f/function.mk": "LIBS = -ljansson",
                                "f/s.c": strategy("mpz_set_ui(result, n);")})
    documents = [json.loads(SAMPLE.read_text()), own.document("list"),
                 recbench.document(f"bench -f fib -s naive,stack-checked,musttail,gmp -b {O2} -o", tmp_path),
                 recbench.document(f"bench --quick -f sum -s accumulator -b {O2} -o", tmp_path),
                 recbench.document("threshold sum -s naive --frames --stack 64K"),
                 recbench.document("threshold --up-to 9 --open x -- cat"),
                 recbench.document("threshold --up-to 9 --at-least 2 --save-baseline saved -- echo {n}", cwd=tmp_path),
                 json.loads((tmp_path / "saved").read_text())]
    fields = fields_in([[document["context"], document["results"]] for document in documents])
    text = (ROOT / "docs/results-format.md").read_text()
    assert {"cycle", "processes", "command", "prebuilt"} <= fields
    assert sorted(field for field in fields if f"`{field}`" not in text) == []
