"""The two ways to show what the bot says: for a person, and for a script."""

import json
import sys
from pathlib import Path
from typing import Protocol, TextIO

from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text

from labmates.adapters.markdown import PARSER, Dialect
from labmates.bot.views import Message, escaped
from labmates.errors import LabmatesError

# Text from a model or a file must not be able to send the terminal commands.
_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - {ord("\n"), ord("\t")})
WIDEST = 100


class _Plain(Dialect):
    bold = italic = strike = ""

    def text(self, text: str) -> str:
        return text

    def link(self, label: str, address: str) -> str:
        return address if label == address else f"{label} ({address})"


def plain_text(markdown: str) -> str:
    """Markdown as it reads without its markup."""
    return "".join(_Plain().parts(markdown, sys.maxsize))


def error_message(error: LabmatesError) -> Message:
    """A failure that the terminal meets before the bot does."""
    return Message(text=escaped(str(error)), kind="error")


class Screen(Protocol):
    """Where the terminal's output goes."""

    def show(self, message: Message) -> None:
        """A message, without its files."""

    def written(self, path: Path) -> None:
        """A file has been saved."""

    def done(self) -> None:
        """An input line has been handled."""


class JsonScreen:
    """One JSON object a line."""

    def __init__(self, output: TextIO | None = None) -> None:
        self._output = output or sys.stdout

    def show(self, message: Message) -> None:
        """The message's record, or else its text, with the command of each button."""
        parts = [message.label, *map(plain_text, (message.text, *message.footnotes))]
        fields = message.record or {"text": "\n".join(filter(None, parts))}
        buttons = [
            button.model_dump(exclude={"style"}) for button in (*message.buttons, *message.more)
        ]
        self._print({"type": message.kind, **fields} | ({"buttons": buttons} if buttons else {}))

    def written(self, path: Path) -> None:
        """Its path."""
        self._print({"type": "file", "path": str(path)})

    def done(self) -> None:
        """The mark that scripts wait for."""
        self._print({"type": "done"})

    def _print(self, line: dict[str, object]) -> None:
        print(json.dumps(line), file=self._output, flush=True)


class TextScreen:
    """Styled text. Buttons appear as the commands that they run."""

    def __init__(self) -> None:
        width = min(Console().width, WIDEST)
        self._console = Console(width=width, highlight=False, markup=False, emoji=False)
        self._errors = Console(
            stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True
        )

    def show(self, message: Message) -> None:
        """A post under its persona's name, a notice as it is, and an error in one line."""
        buttons = [f"{b.label}: {b.command}" for b in (*message.buttons, *message.more)]
        if message.kind == "error":
            line = " ".join([plain_text(message.text), *(f"({button})" for button in buttons)])
            self._errors.print(line.translate(_CONTROLS), style="red")
            return
        if message.speaker or message.label:
            self._console.print(_heading(message))
        self._console.print(_markdown(message.text))
        small_print = [*map(plain_text, message.footnotes)]
        if not (message.kind == "post" and message.more):  # /help lists a post's usual commands.
            small_print += buttons
        for line in small_print:
            self._console.print(line.translate(_CONTROLS), style="dim")
        self._console.print()

    def written(self, path: Path) -> None:
        """Its path, unbroken."""
        self._console.print(f"Saved {path}\n", soft_wrap=True)

    def done(self) -> None:
        """Nothing: a person can see that."""


def _heading(message: Message) -> Text:
    parts = []
    if message.speaker:
        parts.append(Text(message.speaker.name, style=f"bold white on {message.speaker.colour}"))
    parts.append(Text(message.label.translate(_CONTROLS), style="bold"))
    if post := message.record.get("id"):
        parts.append(Text(f"#{post}", style="dim"))
    return Text("  ").join(part for part in parts if part)


def _markdown(text: str) -> Markdown:
    markdown = Markdown("", hyperlinks=False)
    markdown.parsed = PARSER.parse(text.translate(_CONTROLS))
    for token in (child for block in markdown.parsed for child in block.children or ()):
        token.content = token.content.translate(_CONTROLS)  # They may have been written &#27;.
        if token.type == "softbreak":
            token.type = "hardbreak"  # In chat, a new line is a new line.
    return markdown
