"""Runs each page's Python blocks as one script. A `text` block after one is what it prints."""

import os
import re
import subprocess
import sys

import pytest

from silentsix.envs import LAYOUT
from tests.serving import ROOT

_BLOCK = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?", re.DOTALL | re.MULTILINE)
_END_OF_BLOCK = "\f"

PAGES = {
    page.relative_to(ROOT).as_posix(): blocks
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if (blocks := _BLOCK.findall(page.read_text(encoding="utf-8")))
}


@pytest.fixture(autouse=True)
def _with_the_readers_bot(tmp_path):
    (tmp_path / "mybot.py").write_text(PAGES["docs/your-own-bot.md"][0][0], encoding="utf-8")


def run(arguments, folder, typed=None):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", *arguments],
        cwd=folder,
        input=typed,
        env=os.environ | {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", sorted({*PAGES, "docs/library.md"}))
def test_the_examples_run_and_print_what_the_page_says(page, tmp_path):
    script = tmp_path / "example.py"
    separator = f"\nprint(end={_END_OF_BLOCK!r})\n"
    script.write_text(separator.join(code for code, _ in PAGES[page]), encoding="utf-8")
    printed = run([script], tmp_path).split(_END_OF_BLOCK)
    for (_, promised), output in zip(PAGES[page], printed, strict=True):
        assert not promised or output == promised


def test_the_bot_on_the_page_gets_the_arena_result_on_the_page(tmp_path):
    page = (ROOT / "docs" / "your-own-bot.md").read_text(encoding="utf-8")
    command, promised = re.search(r"^\$ silentsix (arena .*)\n([^`]*)", page, re.MULTILINE).groups()
    printed = run(["-m", "silentsix", *command.split()], tmp_path)
    percentages = re.findall(r"\d+\.\d+%", promised)
    assert percentages
    assert re.findall(r"\d+\.\d+%", printed)[: len(percentages)] == percentages


def test_the_terminal_page_shows_a_real_game(tmp_path):
    page = (ROOT / "docs" / "terminal.md").read_text(encoding="utf-8")
    command, promised = re.search(r"^\$ silentsix (play .*)\n([^`]*)", page, re.MULTILINE).groups()
    typed = "\n".join(re.findall(r"^> (.*)", promised, re.MULTILINE))
    assert run(["-m", "silentsix", *command.split()], tmp_path, typed) == promised


def test_the_observation_is_laid_out_as_the_page_says():
    page = (ROOT / "docs" / "environments.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) \|", page, re.MULTILINE)
    assert {name: slice(int(at), int(at) + int(size)) for name, at, size in rows} == dict(LAYOUT)
