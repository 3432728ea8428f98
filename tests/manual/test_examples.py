"""The manual's examples, taken from its pages and run against the scripted model.

A chat example is any line of code that is a mention or a command with real arguments. A YAML block
is a file, which its first line names and an example on its page uses.
"""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

from labmates.adapters import app, cli
from labmates.bot.commands import CommandTable
from labmates.bot.feature import all_features
from tests.fakes.files import make_docx, make_pdf
from tests.manual.pages import PAGES, ROOT, Page
from tests.process import labmates

COMMANDS = CommandTable(command for feature in all_features() for command in feature.commands)
PLACEHOLDER = re.compile(r"\b[A-Z]{3,}\b|[\[|…]|@persona\b")
NOT_OURS = re.compile(r"/(invite|labmates|health|metrics|data)\b|/[\w-]*[/.]")
"""Slack's commands, addresses and paths."""
NOT_RUN = re.compile(
    r".* [#M]?12$"  # The id is made up.
    r"|/library (add \d|online)"  # It asks a paper index.
    r"|/settings (managers|blocked|editing|follow-ups)"  # It is for a channel.
)


def chat_examples(page):
    return [line for line in page.code_lines if has_real_arguments(line)]


def has_real_arguments(line):
    if PLACEHOLDER.search(line) or NOT_OURS.match(line) or NOT_RUN.match(line):
        return False
    return bool(re.match(r"[@/][\w-]+ ", line)) and line not in {f"/{row.name}" for row in COMMANDS}


def is_command(line):
    return bool(re.match(r"/[a-z]", line)) and not NOT_OURS.match(line)


def shell_examples(page):
    lines = (line for block in page.blocks("sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("labmates ")]


def pages_with(examples):
    return pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=str)


def lay_out_files(page):
    """What a reader would have at hand."""
    shutil.copytree(ROOT / "examples", "examples")
    Path("paper.pdf").write_bytes(make_pdf(["# A Pilot\nTwelve students were tutored."]))
    Path("proposal.docx").write_bytes(make_docx(["# Motivation", "Tutoring is cheap."]))
    for block in page.blocks("yaml"):
        Path(name_of(block)).write_text(block, "utf-8")


def name_of(block):
    return block.partition("\n")[0].removeprefix("# ")


@pages_with(chat_examples)
async def test_the_chat_examples_run(page, lab):
    names = ["Soil Chemist", "Teacher", "Parent"]
    panel = [{"name": name, "description": "Doubts.", "why": "Knows."} for name in names]
    issues = [{"title": f"What of the {name}?", "description": "Say."} for name in names]
    lab.model.on("Agenda", {"issues": issues, "panel": panel})
    lab.model.on("Character", {"name": names[0], "handle": names[0]})
    lab.model.on("Suggestion", lambda asked: {"text": f"Reread part {len(lab.model.requests)}."})
    lay_out_files(page)
    await lab.say("@statistician is this sound? --file paper.pdf")

    for line in chat_examples(page):
        news = await lab.say(line)
        assert news, line
        assert not [s.text for s in news if s.form is None and s.native["type"] == "error"], line


@pages_with(shell_examples)
async def test_the_shell_examples_run(page, model, monkeypatch):
    lay_out_files(page)
    for name, *arguments in shell_examples(page):
        if name in {"init", "serve"}:  # They need a platform, and have tests of their own.
            get_command(cli.app).commands[name].make_context(name, arguments)
            continue
        if name == "backup":
            await labmates("ask", "@skeptic is there something to keep?")
        if name == "restore":
            monkeypatch.setenv("LABMATES_HOME", "empty")
        run = await labmates(name, *arguments)
        assert run.status == 0, run


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_command_that_is_named_exists_and_every_file_is_used(page):
    for line in filter(is_command, page.code_lines):
        COMMANDS.parse(line)
    used = " ".join([*chat_examples(page), *map(shlex.join, shell_examples(page))]).split()
    assert [name for name in map(name_of, page.blocks("yaml")) if name not in used] == []


async def test_the_example_feature_works(lab, monkeypatch):
    (source,) = Page(ROOT / "CONTRIBUTING.md").blocks("python")
    Path("feature.py").write_text(source, "utf-8")
    features = [*all_features(), runpy.run_path("feature.py")["FEATURE"]]
    monkeypatch.setattr(app, "all_features", lambda: features)
    await lab.restart()
    lab.model.on("Answer", {"text": "Twelve is few."})
    await lab.say("@statistician is n=12 enough?")
    assert (await lab.say("/words")).text == "3 words"
