"""The interactive prompt: history, completion and forms. Replies appear above it as they come."""

import asyncio
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.patch_stdout import patch_stdout

from labmates.adapters.terminal.terminal import Terminal
from labmates.bot.views import Form, Input, Message

WELCOME = "Ask the panel, or mention personas with `@`. `/help` lists the commands; Ctrl-D leaves."
LEAVING = "Finishing what is running. Ctrl-C leaves now, and the next start takes it up."


class HandlesAndCommands(Completer):
    """Completes `@handle` anywhere, and a command at the start of the line."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        """What the word being typed could become."""
        word, line = document.get_word_before_cursor(WORD=True), document.text_before_cursor
        if word.startswith("@"):
            for handle in self._terminal.handles():
                if handle.startswith(word[1:].lower()):
                    yield Completion(f"@{handle}", -len(word))
        elif line.startswith("/"):
            for command in self._terminal.bot.services.commands:
                if command.name.startswith(line[1:].lower()):
                    yield Completion(f"/{command.name}", -len(line), display_meta=command.summary)


async def converse(terminal: Terminal) -> None:
    """Read lines until Ctrl-D. Ctrl-C stops what is running."""
    chat = terminal.chat
    chat.forms = forms = asyncio.Queue[Form]()
    terminal.folder.mkdir(parents=True, exist_ok=True)
    session = PromptSession[str](
        lambda: "… " if chat.thinking else "> ",
        history=FileHistory(terminal.folder / "history"),
        completer=HandlesAndCommands(terminal),
        refresh_interval=0.3,
        reserve_space_for_menu=5,
        interrupt_exception=InterruptedError,
    )
    chat.screen.show(Message(text=WELCOME))
    # Between two prompts, a Ctrl-C would otherwise be a signal, and end the program.
    with patch_stdout(raw=True), session.input.raw_mode():
        while True:
            try:
                match await _line_or_form(session, forms):
                    case Form() as form:
                        await _fill_in(terminal, form)
                    case str() as line if line.strip():
                        await terminal.enter(line)
            except InterruptedError:
                if chat.thinking:
                    await terminal.invoke("/stop")
            except EOFError:
                break
    if terminal.bot.services.jobs.running:
        chat.screen.show(Message(text=LEAVING))


async def _line_or_form(session: PromptSession[str], forms: asyncio.Queue[Form]) -> str | Form:
    line, form = asyncio.ensure_future(session.prompt_async()), asyncio.ensure_future(forms.get())
    await asyncio.wait([line, form], return_when=asyncio.FIRST_COMPLETED)
    line.cancel()
    form.cancel()
    await asyncio.wait([line, form])
    return line.result() if form.cancelled() else form.result()


async def _fill_in(terminal: Terminal, form: Form) -> None:
    terminal.chat.screen.show(Message(text="Ctrl-C cancels.", label=form.title))
    values = {field.name: await _value_of(field) for field in form.inputs}
    await terminal.invoke(form.command, values=values)


async def _value_of(field: Input) -> str:
    choices = [choice.value for choice in field.choices]
    label = f"{field.label} ({', '.join(choices)})" if choices else field.label
    session = PromptSession[str](
        completer=WordCompleter(choices), interrupt_exception=InterruptedError
    )
    while True:
        value = (await session.prompt_async(f"{label}: ", default=field.value)).strip()
        if (value in choices or not choices) if value else not field.required:
            return value
