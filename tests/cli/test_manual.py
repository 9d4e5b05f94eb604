"""The manual's links lead somewhere, and its commands work."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from p2pcards.cli.main import p2pcards as program
from tests.support.screens.command import LOOPBACK

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/**/*.md", "examples/**/*.md", "protocol/**/*.md")
    for path in sorted(ROOT.glob(pattern))
    if "node_modules" not in path.parts
}
HELP = [command.help or "" for command in (program, *program.commands.values())]


def prose(page):
    return re.sub(r"```.*?```", "", PAGES[page], flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def example_commands():
    texts = [*HELP, *(code for page in PAGES.values() for code in re.findall(r"```sh\n([^`]*)```", page))]
    lines = {
        line for text in texts for line in re.findall(r"^ *p2pcards ([^#\n]*[^#\s])", text, re.MULTILINE)
    }
    return sorted(lines)


@pytest.mark.parametrize("line", example_commands())
def test_every_example_command_works(p2pcards, monkeypatch, line):
    """One that takes a seat is run until it would: tests/evenings plays such commands out."""
    monkeypatch.setattr("p2pcards.cli.seats.take_seat", lambda *_: print("seated"))
    monkeypatch.syspath_prepend(Path.cwd())
    for folder in (Path(), Path("examples")):
        folder.mkdir(exist_ok=True)
        shutil.copy(ROOT / "examples" / "friday.p2plog", folder)
    manual = PAGES[ROOT / "docs" / "writing-games.md"]
    Path("greedy.py").write_text(re.search(r"```python\n([^`]*class Greedy[^`]*)```", manual)[1])

    ran = p2pcards(*LOOPBACK, *shlex.split(line))
    assert (ran.code, ran.err) == (0, "") and ran.out


def test_every_option_is_in_the_reference():
    reference = PAGES[ROOT / "docs" / "commands.md"]
    for name, command in program.commands.items():
        assert f"`p2pcards {name}" in reference
        flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
        assert [flag for flag in flags if flag not in reference] == []
