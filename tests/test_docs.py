"""The manual says what the program does."""

import json
import re

from support import ROOT, SAMPLE
from transcripts import check_transcripts

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_commands_shown_run_as_shown(recbench, tmp_path):
    count = 0
    for page in PAGES:
        if page.name != "own-code.md":  # test_own_code.py builds its example first
            (tmp_path / page.stem).mkdir()
            count += check_transcripts(page, recbench, tmp_path / page.stem)
    assert count >= 15


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)


def test_every_option_is_in_the_manual_and_the_man_page(recbench):
    commands = re.findall(r"^  ([a-z]+)  ", recbench("--help").stdout, re.M)
    options = {option for command in commands
               for option in re.findall(r"--[a-z-]+", recbench(f"{command} --help").stdout)}
    assert len(commands) == 9
    for name in "commands.md", "recbench.1":
        text = (ROOT / "docs" / name).read_text().replace("\\-", "-")
        assert [word for word in (*commands, *options) if word not in text] == []


def test_every_field_is_in_the_format_page():
    document = json.loads(SAMPLE.read_text())
    fields = {field for holder in (document["context"], *document["results"]) for field in holder}
    text = (ROOT / "docs/results-format.md").read_text()
    assert [field for field in fields if f"`{field}`" not in text] == []
