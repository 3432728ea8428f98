"""The one table of commands, which serves typed lines, buttons and forms on every platform."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from labmates.bot.chat import CommandEntry
from labmates.bot.events import BOT_HANDLE
from labmates.bot.views import Button
from labmates.errors import UsageError, did_you_mean

if TYPE_CHECKING:
    from labmates.bot.turn import Turn

_ADDRESSED = re.compile(rf"\s*@{BOT_HANDLE}(?![\w-])[\s,:]*(.*)", re.IGNORECASE | re.DOTALL)
_MISDIRECTED = re.compile(r"\s*(?:@[\w-]+[\s,:]+){1,8}/([a-z]+)(?!\S)")
_LINE = re.compile(r"/([a-z][a-z-]*)(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)
# Phones turn two hyphens into a dash.
_YES = re.compile(r"^(?:--|[—–])yes(?!\S)|(?<!\S)(?:--|[—–])yes$")
_POST = re.compile(r"^#(\d{1,9})(?!\S)|(?<!\S)#(\d{1,9})$")


class Group(Enum):
    """What a command is for, in the order of `/help`."""

    BEGINNING = "Beginning"
    STEERING = "Steering"
    LOOKING_INSIDE = "Looking inside"
    OVERVIEW = "Overview"
    PROPOSAL = "The proposal"
    STUDENTS = "Students"
    RUNNING = "Running it"


class Access(Enum):
    """Who may run a command."""

    ALWAYS = auto()
    """Even a blocked person, even during a pause."""
    ANYONE = auto()
    EDITORS = auto()
    """Managers, and anyone where editing is open."""
    MANAGERS = auto()


@dataclass(frozen=True)
class PostButton:
    """A command's place under each persona's post."""

    label: str
    rank: int
    folded: bool = False


@dataclass(frozen=True)
class Command:
    """A row of the table."""

    name: str
    """One word, or two such as "library add"."""
    arguments: str
    summary: str
    run: Callable[[Turn], Awaitable[None]]
    group: Group | None = None
    """None for one that only buttons use."""
    access: Access = Access.ANYONE
    about_post: bool = False
    """Whether `#ID`, first or last among its arguments, names a post."""
    takes_files: bool = False
    button: PostButton | None = None
    shortcut: str | None = None
    """Its name in a message's own menu. Platforms allow five."""

    @property
    def usage(self) -> str:
        """How it is typed."""
        return f"/{self.name} {self.arguments}".strip()

    @property
    def is_for_students(self) -> bool:
        """Whether it works in a study channel."""
        is_basic = self.name in {"help", "stop", "issues", "open", "why"}
        return is_basic or self.group in {Group.STUDENTS, Group.RUNNING, None}


@dataclass(frozen=True)
class Line:
    """A command line, taken apart."""

    command: Command
    arguments: str
    post_id: int | None
    yes: bool


class CommandTable:
    """Every feature's commands."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self._rows: dict[str, Command] = {}
        for command in commands:
            if self._rows.setdefault(command.name, command) is not command:
                raise ValueError(f"Two features define /{command.name}")
        self._words = {row.name.partition(" ")[0] for row in self}

    def __iter__(self) -> Iterator[Command]:
        """The commands that people type, by group."""
        return (row for group in Group for row in self._rows.values() if row.group is group)

    def entries(self) -> list[CommandEntry]:
        """A row for each first word, as platforms list them."""
        entries = []
        for row in (row for row in self if " " not in row.name):
            family = [other for other in self if other.name.startswith(f"{row.name} ")]
            options = [row.arguments, *(other.usage.partition(" ")[2] for other in family)]
            takes_files = any(one.takes_files for one in (row, *family))
            arguments = " | ".join(filter(None, options))
            entries.append(
                CommandEntry(row.name, arguments, row.summary, takes_files, row.shortcut)
            )
        return entries

    def post_buttons(self, post_id: int, *, folded: bool) -> tuple[Button, ...]:
        """The buttons under a persona's post, or those in its menu."""
        placed = [(row.button, row.name) for row in self._rows.values() if row.button]
        return tuple(
            Button(label=button.label, command=f"/{name} #{post_id}")
            for button, name in sorted(placed, key=lambda pair: pair[0].rank)
            if button.folded == folded
        )

    def line_in(self, text: str, *, direct: bool, with_files: bool = False) -> str | None:
        """The command line that a message is, or None if it is ordinary talk."""
        if not (addressed := _ADDRESSED.fullmatch(text)):
            return text.strip() if direct and _LINE.fullmatch(text.strip()) else None
        # In a Slack thread, people who know `/labmates map` put the mention before that.
        rest = re.sub(rf"^/{BOT_HANDLE} +/?", "/", addressed[1].strip())
        if with_files and not rest:
            return None
        if (word := rest.lower().rstrip(".!?") or "help") in self._words:
            return f"/{word}"
        return rest if _LINE.fullmatch(rest) else None

    def resembled_by(self, text: str) -> str | None:
        """The command word with which a question to the bot or a persona begins, if it does."""
        if (misdirected := _MISDIRECTED.match(text.lower())) and misdirected[1] in self._words:
            return misdirected[1]
        addressed = _ADDRESSED.fullmatch(text)
        word = "".join(addressed[1].lower().split()[:1]) if addressed else ""
        return word if word in self._words - {"why"} else None

    def parse(self, line: str) -> Line:
        """Raises `UsageError` for an unknown command."""
        typed = _LINE.fullmatch(line.strip())
        word, rest = (typed[1].lower(), typed[2] or "") if typed else (line[1:20], "")
        second, *after = rest.split(maxsplit=1) or [""]
        if command := self._rows.get(f"{word} {second.lower()}"):
            rest = "".join(after)
        elif not (command := self._rows.get(word)):
            raise UsageError(
                f"There is no command /{word[:40]}.{did_you_mean(word, self._words, '/')} "
                "/help lists them."
            )
        rest, yeses = _YES.subn("", rest)
        if rest.strip() and not command.arguments:
            self._refuse_unknown_form(command, second)
        post_id = None
        if command.about_post and (named := _POST.search(rest := rest.strip())):
            post_id, rest = int(named[1] or named[2]), rest[: named.start()] + rest[named.end() :]
        return Line(command, rest.strip(), post_id, yes=bool(yeses))

    def _refuse_unknown_form(self, command: Command, word: str) -> None:
        """Words after a command that takes none are most likely one of its forms, mistyped."""
        prefix = f"{command.name} "
        if forms := [row.name.removeprefix(prefix) for row in self if row.name.startswith(prefix)]:
            raise UsageError(
                f"There is no /{prefix}{word[:40]}.{did_you_mean(word, forms, f'/{prefix}')} "
                f"/help {command.name} lists what there is."
            )
