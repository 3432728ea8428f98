"""Typed lines become events."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from os.path import expanduser, isdir, isfile  # Unlike those of `Path`, they never raise.
from pathlib import Path
from uuid import uuid4

from labmates.adapters.terminal.chat import TerminalChat
from labmates.adapters.terminal.screens import Screen, error_message
from labmates.bot.bot import Bot
from labmates.bot.events import Attachment, Channel, Invoked, Place, Said, Sender
from labmates.bot.panel import Panel
from labmates.errors import UsageError

PERSON = Sender(id="local", name="Researcher")
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\\.|\S)+""")
_FILE_OPTION = re.compile(rf"(?<!\S)--file[ =]+({_WORD.pattern})")


class Terminal:
    """One person's conversation with the bot, in one project."""

    def __init__(self, bot: Bot, project: str, screen: Screen) -> None:
        self.bot = bot
        channel = Channel(platform="terminal", space="local", id=project, name=project, direct=True)
        self.folder = bot.services.settings.files_of(channel.platform, channel.id)
        """Holds the typing history and the files that the bot hands over."""
        self.chat = TerminalChat(screen, channel, self.folder)
        self._place = Place(channel=channel)

    def handles(self) -> list[str]:
        """What can be mentioned just now."""
        record = self.bot.services.database.project(self.chat.platform, self.chat.channel.id)
        project = record and self.bot.project(record.id)
        others = (handle for feature in self.bot.services.features for handle in feature.handles)
        return ["panel", *Panel.of(project.records if project else None).profiles, *others]

    async def enter(self, line: str) -> None:
        """Send a typed line. `--file PATH` attaches a file, as does a path after a command."""
        paths = [_path(word) for word in _FILE_OPTION.findall(line)]
        line = _FILE_OPTION.sub("", line).strip()
        if self._takes_files(line):
            line, named = _without_files(line)
            paths += named
        try:
            files = attachments(paths)
        except UsageError as error:
            self.chat.screen.show(error_message(error))
            return
        said = Said(
            place=self._place,
            id=uuid4().hex,
            sender=PERSON,
            text=line,
            attachments=files,
            sent_at=datetime.now(UTC),
        )
        await self.bot.receive(said)

    async def invoke(
        self, line: str, files: Sequence[Attachment] = (), values: dict[str, str] | None = None
    ) -> None:
        """Run a command as it stands, with files or a form's values."""
        invoked = Invoked(
            place=self._place,
            id=uuid4().hex,
            sender=PERSON,
            text=line,
            attachments=tuple(files),
            values=values,
        )
        await self.bot.receive(invoked)

    def _takes_files(self, line: str) -> bool:
        with suppress(UsageError):
            command = self.bot.services.commands.parse(line).command
            # A question that merely names a file must not send that file to a model.
            return command.takes_files and command.name != "new"
        return False


def attachments(paths: Sequence[Path]) -> tuple[Attachment, ...]:
    """Files of this machine, as attachments. Raises `UsageError` for one that is not there."""
    for path in paths:
        if not isfile(path):
            cause = (
                "is a folder. Name the files in it"
                if isdir(path)
                else "is not there. Check the path"
            )
            raise UsageError(f"{path} {cause}.")
    return tuple(
        Attachment(name=path.name, size=path.stat().st_size, source=str(path.resolve()))
        for path in paths
    )


def _path(word: str) -> Path:
    with suppress(ValueError):  # An apostrophe that opens no quotation is part of the name.
        word = "".join(shlex.split(word))
    return Path(expanduser(word))


def _without_files(line: str) -> tuple[str, list[Path]]:
    """A command without those of its last arguments that name files, and those files."""
    yes = " --yes" if re.search(r"\s--yes(?!\S)", line) else ""
    line = re.sub(r"\s--yes(?!\S)", "", line)
    words, paths = list(_WORD.finditer(line))[1:], list[Path]()
    for word in words[:3]:  # A name with spaces, typed without quotes.
        if isfile(whole := expanduser(line[word.start() :])):
            return line[: word.start()].strip() + yes, [Path(whole)]
    while words and isfile(path := _path(words[-1][0])):
        paths.insert(0, path)
        line = line[: words.pop().start()]
    return line.strip() + yes, paths
