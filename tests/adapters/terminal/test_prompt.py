"""The interactive prompt, with keys from a pipe."""

import asyncio

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from labmates.adapters.app import running_bot
from labmates.adapters.terminal.prompt import HandlesAndCommands, converse
from labmates.adapters.terminal.terminal import Terminal
from tests.conformance.drivers.terminal import WatchedScreen
from tests.waiting import until

CTRL_C, CTRL_D = "\x03", "\x04"


@pytest.fixture
async def terminal(settings):
    async with running_bot(settings, public=False) as bot:
        terminal = Terminal(bot, "default", WatchedScreen())
        await bot.attach(terminal.chat)
        yield terminal


async def test_handles_and_commands_are_completed(terminal):
    def completions(typed):
        found = HandlesAndCommands(terminal).get_completions(Document(typed), CompleteEvent())
        return sorted(completion.text for completion in found)

    assert completions("is it so, @S") == ["@skeptic", "@statistician"]
    assert completions("@tu") == ["@tutor"]
    assert completions("/study t") == ["/study topics"]
    assert completions("either/st") == []


async def test_ctrl_c_stops_a_reply_and_only_ctrl_d_leaves(terminal, model):
    seen = terminal.chat.screen.seen
    model.hold()
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        session = asyncio.create_task(converse(terminal))
        keys.send_text("@skeptic is n=12 enough?\r")
        await until(model.asked)
        keys.send_text(CTRL_C)
        await until(lambda: not terminal.chat.thinking)
        keys.send_text("why? --file gone.pdf\r")
        await until(lambda: any("gone.pdf is not there" in message.text for message in seen))
        keys.send_text(CTRL_D)
        await session

    assert not any(message.persona for message in seen)
    assert "@skeptic is n=12 enough?" in (terminal.folder / "history").read_text()
