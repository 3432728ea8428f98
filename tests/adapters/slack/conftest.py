import asyncio

import pytest

from labmates.adapters.slack.connection import Slack
from labmates.bot.chat import CommandEntry
from labmates.bot.events import Channel, Place
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN, TEAM, FakeSlack


class Recorder:
    """A listener that, like the bot, ignores a repeated event."""

    def __init__(self):
        self.known_places = []
        self.seen = []
        self._unread = asyncio.Queue()

    async def receive(self, event):
        if event not in self.seen:
            self.seen.append(event)
            self._unread.put_nowait(event)

    async def next(self):
        return await asyncio.wait_for(self._unread.get(), 20)

    def commands(self):
        return [CommandEntry("why", "", "Show the reasons behind a post", shortcut="Why?")]

    def places(self, platform):
        return self.known_places


@pytest.fixture
async def fake():
    async with FakeSlack() as fake:
        yield fake


@pytest.fixture
def heard():
    return Recorder()


@pytest.fixture
def slack(fake):
    return Slack(BOT_TOKEN, APP_TOKEN, fake.api_url)


@pytest.fixture
async def chat(slack, heard):
    async with slack.connected(heard):
        yield slack.chat


@pytest.fixture
def ana(fake):
    return fake.person("Ana")


@pytest.fixture
def general(fake):
    return fake.channel("general")


@pytest.fixture
def place(general):
    return Place(channel=Channel(platform="slack", space=TEAM, id=general.id, name="general"))
