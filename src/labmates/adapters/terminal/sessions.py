"""`labmates ask` and `labmates chat`."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import chain
from pathlib import Path
from threading import Thread

from labmates.adapters.app import progress, running_bot
from labmates.adapters.terminal.screens import JsonScreen, Screen, TextScreen, error_message
from labmates.adapters.terminal.terminal import Terminal, attachments
from labmates.errors import LabmatesError, UsageError
from labmates.settings import BUILT_IN_MODEL, Settings

LONGEST_NAME = 60
DEMONSTRATION = (
    "This is a small demonstration model, too weak for real advice. "
    "To switch, set LABMATES_MODEL to a LiteLLM model name and set its key."
)


def ask(text: str, files: Sequence[Path], project: str, *, yes: bool, as_json: bool) -> int:
    """Ask once, and return the exit status."""

    async def run(screen: Screen) -> int:
        if not text.strip():
            raise UsageError('Give a question, such as: labmates ask "@skeptic is n=12 enough?"')
        attached = attachments(files)
        async with _opened(project, screen) as terminal:
            terminal.bot.services.models.warm()
            await terminal.invoke(f"/new {text}{' --yes' * yes}", attached)
            await terminal.bot.services.jobs.settled(background=False)
            screen.done()
        return int(terminal.chat.failed)

    return _on_screen(run, as_json=as_json)


def chat(project: str, *, as_json: bool) -> int:
    """Converse until the input ends, and return the exit status."""

    async def run(screen: Screen) -> int:
        async with _opened(project, screen) as terminal:
            if sys.stdin.isatty() and not as_json:
                from labmates.adapters.terminal.prompt import converse

                terminal.bot.services.models.warm()
                await converse(terminal)
            else:
                async for line in _piped_lines():
                    if line.strip():
                        await terminal.enter(line)
                    await terminal.bot.services.jobs.settled(background=False)
                    screen.done()
        return 0

    return _on_screen(run, as_json=as_json)


def _on_screen(run: Callable[[Screen], Awaitable[int]], *, as_json: bool) -> int:
    screen: Screen = JsonScreen() if as_json else TextScreen()

    async def main() -> int:
        try:
            return await run(screen)
        except LabmatesError as error:
            screen.show(error_message(error))
            return 2 if isinstance(error, UsageError) else 1

    return asyncio.run(main())


@asynccontextmanager
async def _opened(project: str, screen: Screen) -> AsyncIterator[Terminal]:
    """A terminal that has finished what the last run left, and at the end finishes its own."""
    if not project.strip() or len(project.encode()) > LONGEST_NAME:
        raise UsageError(f"A project's name is 1 to {LONGEST_NAME} bytes long. Choose another.")
    async with running_bot(Settings.from_environment(), public=False) as bot:
        if bot.services.models.main == BUILT_IN_MODEL:
            progress(DEMONSTRATION)
        terminal = Terminal(bot, project, screen)
        await bot.attach(terminal.chat)
        await bot.services.jobs.settled(background=False)
        terminal.chat.failed = False
        yield terminal
        await bot.services.jobs.settled(background=True)


async def _piped_lines() -> AsyncIterator[str]:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        # A daemon with a reader of its own, so that Ctrl-C need not wait for the next line.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stdin:
            for line in chain(stdin, [b""]):
                loop.call_soon_threadsafe(lines.put_nowait, line)

    Thread(target=read, daemon=True).start()
    while line := await lines.get():
        yield line.decode("utf-8-sig", errors="replace").strip()
