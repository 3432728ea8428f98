"""The chat port, on a screen."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePath
from tempfile import mkdtemp
from uuid import uuid4

from labmates.adapters.terminal.screens import Screen
from labmates.bot.chat import RefusedError
from labmates.bot.events import Attachment, Channel, Place, Said, Written
from labmates.bot.views import Form, Message, Speaker

NO_THREADS = "The terminal has no threads. Use /new and /open."


class TerminalChat:
    """Shows one project's messages. Another's, resumed after a crash, are only put on record."""

    platform = "terminal"
    open_to_all = True
    home = None
    settle_seconds = 0.0

    def __init__(self, screen: Screen, channel: Channel, folder: Path) -> None:
        self.screen = screen
        self.channel = channel
        self._folder = folder
        self.failed = False
        self.thinking = 0
        self.forms: asyncio.Queue[Form] | None = None
        """Where forms go if there is someone to fill them in."""

    async def send(self, place: Place, message: Message, key: str) -> list[str]:
        """Show it, and save its files."""
        if place.channel.id == self.channel.id:
            self.failed |= message.kind == "error"
            self.screen.show(message)
            for path in self._saved(message):
                self.screen.written(path)
        return [key]

    async def resume(self, place: Place, message: Message, key: str, _since: datetime) -> list[str]:
        """Show it: the screen on which it may have appeared is gone."""
        return await self.send(place, message, key)

    async def tell(self, asker: Written, message: Message) -> bool:
        """Everything here is private."""
        await self.send(asker.place, message, uuid4().hex)
        return True

    async def show_form(self, asker: Written, form: Form) -> bool:
        """Ask for the fields in turn, or else give the form's one-line equivalent."""
        if self.forms is None:
            return await self.tell(asker, Message(text=f"In one line: `{form.one_line}`"))
        self.forms.put_nowait(form)
        return True

    async def download(self, attachment: Attachment) -> bytes:
        """The content of a file that the person named."""
        try:
            return await asyncio.to_thread(Path(attachment.source).read_bytes)
        except OSError as error:
            raise RefusedError(
                f"{attachment.name} cannot be read ({error.strerror}). Check its permissions."
            ) from error

    @contextmanager
    def working(self, _place: Place, _message: str | None) -> Iterator[None]:
        """Counted for the prompt's status line."""
        self.thinking += 1
        try:
            yield
        finally:
            self.thinking -= 1

    def _saved(self, message: Message) -> list[Path]:
        if not message.files:
            return []
        self._folder.mkdir(parents=True, exist_ok=True)
        folder = Path(mkdtemp(prefix=f"{datetime.now().astimezone():%Y-%m-%d-}", dir=self._folder))
        paths = [folder / PurePath(file.name).name for file in message.files]
        for path, file in zip(paths, message.files, strict=True):
            path.write_bytes(file.content)
        return paths

    async def thread_on(self, _channel: Channel, _message: str, _title: str) -> str:
        """Never asked of a direct conversation."""
        raise RefusedError(NO_THREADS)

    async def open_thread(
        self, _channel: Channel, _title: str, _opening: Message, _key: str, _since: datetime | None
    ) -> tuple[str, list[str]]:
        """Never asked of a direct conversation."""
        raise RefusedError(NO_THREADS)

    async def history(self, _place: Place) -> list[Said]:
        """Never asked of a direct conversation."""
        raise RefusedError(NO_THREADS)

    async def delete(self, place: Place, messages: Sequence[str]) -> None:
        """What is printed stays printed."""

    def finished(self, asker: Written) -> None:
        """Nothing waits for it."""

    def react(self, place: Place, message: str, emoji: str) -> None:
        """The label already shows the act."""

    def offer_handles(self, channel: Channel, speakers: Sequence[Speaker]) -> None:
        """Completion reads the panel itself."""

    def link(self, _place: Place, _message: str | None = None) -> str | None:
        """A terminal has no addresses."""
        return None
