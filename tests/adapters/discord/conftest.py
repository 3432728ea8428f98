from contextlib import AsyncExitStack

import pytest
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from labmates.adapters.discord.connection import Discord
from labmates.bot.chat import CommandEntry
from labmates.bot.events import Channel, Place
from labmates.bot.views import Speaker
from tests.fakes.discord import TOKEN, FakeDiscord

SKEPTIC = Speaker(handle="skeptic", name="Skeptic", emoji="🤨", colour="#aa3355")


class Recorder:
    """A `Listener` that only keeps what it is given."""

    def __init__(self):
        self.events = []
        self.known = []

    async def receive(self, event):
        self.events.append(event)
        return True

    def commands(self):
        return [
            CommandEntry("help", "", "What labmates can do"),
            CommandEntry("whatif", "@PERSONA agree|disagree", "A preview", shortcut="What if…"),
            CommandEntry("library", "[add]", "The papers " * 20, True, shortcut="Add to library"),
        ]

    def places(self, platform):
        return self.known


class Server:
    """A server with #lab and Ada in it, to which the bot was added by its invite link."""

    def __init__(self, fake):
        self.fake, self.world, self.backend = fake, fake.world, fake.world.backend
        self.guild = self.world.add_server("Lab")
        self.lab = self.guild.create_text_channel("lab")
        self.forum = self.guild.create_forum_channel("ideas")
        self.ada = self.guild.add_member(self.world.create_user("ada99"), nick="Ada")
        self.bot_role = self.guild.roles["labmates"]
        self.listener = Recorder()
        self._running = AsyncExitStack()

    async def start(self, servers=()):
        self.discord = Discord(TOKEN, servers)
        self.chat = self.discord.chat
        await self._running.enter_async_context(self.discord.connected(self.listener))

    async def stop(self):
        await self._running.aclose()

    async def heard(self):
        """The events that have arrived since this was last asked."""
        await self.fake.handed_over()
        events, self.listener.events = self.listener.events, []
        return events

    def place(self, channel=None, thread=None):
        channel = channel or self.lab
        ids = {"space": str(self.guild.id), "id": str(channel.id)}
        return Place(
            channel=Channel(platform="discord", name=channel.name or "", **ids), thread=thread
        )

    async def thread(self):
        question = await self.ada.send(self.lab, "@skeptic is twelve enough?")
        thread = await self.chat.thread_on(self.place().channel, str(question.id), "Twelve")
        await self.heard()
        return self.place(thread=thread)

    def room(self, place):
        channel = self.backend.get_channel(int(place.thread or place.channel.id))
        return ChannelHandle(self.world, self.guild, channel)

    def messages(self, place):
        stored = self.backend.messages[int(place.thread or place.channel.id)].values()
        return [message for message in stored if not message.system_metadata]

    def last(self, place):
        return ResponseMessage(self.world, self.messages(place)[-1])

    async def deny(self, *permissions):
        self.world.deny(self.lab, *permissions)
        await self.fake.gateway.delivered()


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
async def server(fake, caplog):
    server = Server(fake)
    await server.start()
    yield server
    await server.stop()
    assert not [
        record
        for record in caplog.get_records("call")
        if record.exc_info or "File" in record.message
    ]
