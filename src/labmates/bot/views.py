"""What goes out: messages and forms, which each adapter renders in its own way."""

import re
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

MAX_FORM_FIELDS = 5
"""A Discord modal holds no more."""
MAX_FIELD_CHARACTERS = 3_000
"""A Slack text input holds no more."""
MAX_CHOICES = 25
MAX_COMMAND_CHARACTERS = 80
"""Leaves an adapter room in Discord's 100-character `custom_id`."""

_MARKUP = re.compile(r"[\\`*\[\]~|$]|<(?=\S)|&(?=#?\w+;)|(?<!\w)_|_(?!\w)|^[#>]", re.MULTILINE)


def escaped(text: str) -> str:
    """Markdown that shows a title, a name or a passage exactly as it is."""
    return _MARKUP.sub(r"\\\g<0>", text)


def quoted(text: str) -> str:
    """A Markdown quotation of plain text."""
    return "> " + escaped(" ".join(text.split()))


def linked(label: str, address: str | None) -> str:
    """A Markdown link, or the label alone on a platform without links."""
    return f"[{escaped(label)}]({address})" if address else escaped(label)


def handles_listed(handles: Iterable[str]) -> str:
    """Handles as code, which summons nobody."""
    return " ".join(f"`@{handle}`" for handle in handles)


def fenced(text: str, language: str) -> str:
    """A Markdown code block that nothing in the text can end."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return "\n".join([fence + language, text.rstrip(), fence])


def shortened(text: str, characters: int) -> str:
    """Plain text on one line, ending in "…" if it had to be cut."""
    if len(line := " ".join(text.split())) <= characters:
        return line
    whole_words = line[:characters].rpartition(" ")[0]
    # Some scripts have no spaces to cut at.
    return (whole_words if len(whole_words) > characters / 2 else line[: characters - 1]) + "…"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 page" or "2,000 pages"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


class Button(BaseModel, frozen=True):
    """Pressing it runs a command line as whoever pressed, so it outlives the process."""

    label: str = Field(max_length=75)
    command: str = Field(max_length=MAX_COMMAND_CHARACTERS)
    style: Literal["plain", "primary", "danger"] = "plain"


class Speaker(BaseModel, frozen=True):
    """The identity under which a persona's message appears."""

    handle: str
    name: str
    emoji: str
    colour: str


class File(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """A picture, page or export that goes with a message."""

    name: str
    content: bytes
    alt: str = ""


class Message(BaseModel, frozen=True):
    """Something the bot or a persona says. It may be longer than one platform message."""

    text: str
    """Markdown."""
    speaker: Speaker | None = None
    """None for the bot itself."""
    label: str = ""
    """Plain text above it, such as "⚔️ Rebut · to Methodologist"."""
    footnotes: tuple[str, ...] = ()
    """Small lines of Markdown below it, such as the citations."""
    buttons: tuple[Button, ...] = Field(default=(), max_length=20)
    more: tuple[Button, ...] = Field(default=(), max_length=5)
    """Further buttons, folded into a menu."""
    files: tuple[File, ...] = ()
    kind: Literal["notice", "error", "post", "preview", "hits"] = "notice"
    record: dict[str, JsonValue] = Field(default_factory=dict)
    """For scripts: the fields of a post, a preview or hits."""


class Choice(BaseModel, frozen=True):
    """One option of a field."""

    value: str = Field(min_length=1, max_length=75)
    label: str = Field(min_length=1, max_length=75)


class Input(BaseModel, frozen=True):
    """One field of a form: text, one of its choices, or people."""

    name: str
    label: str = Field(max_length=45)
    value: str = Field(default="", max_length=MAX_FIELD_CHARACTERS)
    """What it holds at first. People are their ids, separated by spaces, here and when sent."""
    kind: Literal["line", "paragraph", "choice", "people"] = "line"
    choices: tuple[Choice, ...] = Field(default=(), max_length=MAX_CHOICES)
    hint: str = Field(default="", max_length=100)
    required: bool = True


class Form(BaseModel, frozen=True):
    """Submitting it runs its command with the fields' values."""

    title: str = Field(max_length=24)
    command: str = Field(max_length=MAX_COMMAND_CHARACTERS)
    inputs: tuple[Input, ...] = Field(min_length=1, max_length=MAX_FORM_FIELDS)
    submit: str = Field(default="Save", max_length=24)
    one_line: str
    """How to say the same in one line, for scripts."""
