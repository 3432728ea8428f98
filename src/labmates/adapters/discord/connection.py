"""The bot's connection to Discord."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from labmates.adapters.discord.chat import DiscordChat
from labmates.adapters.discord.checks import BAD_TOKEN, INTENT_OFF, log_in
from labmates.adapters.discord.commands import Commands
from labmates.adapters.discord.directory import PLATFORM, Directory
from labmates.adapters.discord.events import Events
from labmates.adapters.discord.refusals import explained, never_resend
from labmates.bot.chat import Listener
from labmates.bot.failures import log_failure
from labmates.errors import LabmatesError

log = logging.getLogger(__name__)

_INTENTS = discord.Intents(
    guilds=True, messages=True, reactions=True, message_content=True, webhooks=True
)
_AUTHENTICATION_FAILED = 4004
RETRY_SECONDS = 30


class Discord:
    """One bot account. `servers` are the ids that the operator allows, if any are named."""

    def __init__(self, token: str, servers: Collection[str] = ()) -> None:
        # Below this level discord.py logs whole messages, and webhooks' tokens.
        logging.getLogger("discord").setLevel(logging.WARNING)
        self._token = token
        self._client = discord.Client(
            intents=_INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=never_resend(),
        )
        self._directory = Directory(self._client, servers)
        self._gateway: asyncio.Task[str] | None = None
        self._catching_up: asyncio.Task[None] | None = None
        self.chat = DiscordChat(self._client, self._directory)
        self.alive = False
        """Whether events are arriving. discord.py reconnects a dropped or silent socket itself."""

    @asynccontextmanager
    async def connected(self, listener: Listener) -> AsyncIterator[None]:
        """Hand events to the listener for as long as the block lasts."""
        self._directory.remember(listener.places(PLATFORM))
        commands = Commands(listener, self._directory, self.chat.interactions)
        self._events = Events(listener, self._directory, self.chat)
        self._subscribe(self, self._events, commands)
        async with self._client:
            await log_in(self._client, self._token)
            await self._list(commands)
            self._gateway = asyncio.create_task(self._stay_connected())
            try:
                await self._until_ready(self._gateway)
                log.info("Connected to Discord as %s.", self._client.user)
                yield
            finally:
                await self.stop_listening()
                await self.chat.interactions.close()
                await self.chat.marks.drain()
                self._directory.loaded.clear()

    async def stop_listening(self) -> None:
        """Take no more events, but go on posting. The next start finds what was missed."""
        self.alive = False
        for task in filter(None, [self._gateway, self._catching_up]):
            task.cancel()
            await asyncio.wait([task])
        self._gateway = None
        if self._client.ws:
            await self._client.ws.close(code=1000)

    async def on_error(self, *_event: object) -> None:
        """A message that could not be handed over is read again later."""
        if error := sys.exception():
            log_failure(error)
            self._catch_up(after=RETRY_SECONDS)

    async def on_connect(self) -> None:
        """A new session empties discord.py's cache."""
        self._directory.loaded.clear()

    async def on_ready(self) -> None:
        """The cache is full again, and whatever was said in between is missing."""
        self.alive = True
        self._directory.loaded.set()
        self._catch_up()
        for guild in set(self._client.guilds) - set(self._directory.servers()):
            log.warning(
                "Not working in %s. To allow it, list %s in LABMATES_SPACES.", guild, guild.id
            )

    async def on_guild_available(self, _guild: discord.Guild) -> None:
        """A server is back after an outage."""
        if self._directory.loaded.is_set():
            self._catch_up()

    async def on_resumed(self) -> None:
        """Discord replays what a resumed session missed."""
        self.alive = True

    async def on_disconnect(self) -> None:
        """The socket is gone for now."""
        self.alive = False

    async def on_webhooks_update(self, channel: discord.abc.GuildChannel) -> None:
        """Ours may have been moved here from any other channel, and posts would follow it."""
        for other in channel.guild.channels:
            self.chat.webhooks.forget(other.id)

    def _subscribe(self, *handlers: object) -> None:
        for handler in handlers:
            for name in dir(handler):
                if name.startswith("on_"):
                    setattr(self._client, name, getattr(handler, name))

    def _catch_up(self, after: float = 0) -> None:
        async def until_complete() -> None:
            await asyncio.sleep(after)
            while not await self._events.catch_up():  # noqa: ASYNC110
                await asyncio.sleep(RETRY_SECONDS)

        if self._catching_up:
            self._catching_up.cancel()
        if self._gateway:
            self._catching_up = asyncio.create_task(until_complete(), name="discord catch-up")

    async def _list(self, commands: Commands) -> None:
        tree = app_commands.CommandTree(self._client)
        commands.add_to(tree)
        try:
            with explained():
                await tree.sync()
        except LabmatesError as error:
            log.warning("Discord's list of slash commands was not updated. %s", error)

    async def _stay_connected(self) -> str:
        """Why Discord ended the connection for good."""
        try:
            await self._client.connect()
        except discord.PrivilegedIntentsRequired:
            reason = INTENT_OFF
        # discord.py raises AttributeError if its very first attempt fails.
        except (discord.ConnectionClosed, AttributeError) as error:
            refused = getattr(error, "code", None) == _AUTHENTICATION_FAILED
            reason = BAD_TOKEN if refused else "Discord's gateway is out of reach. Try again soon."
        else:
            return "The connection to Discord was closed."
        if self._catching_up:  # Before the first session, `connected` raises it.
            log.error("%s", reason)
        return reason

    async def _until_ready(self, gateway: asyncio.Task[str]) -> None:
        ready = asyncio.create_task(self._directory.loaded.wait())
        try:
            await asyncio.wait([ready, gateway], return_when=asyncio.FIRST_COMPLETED)
        finally:
            ready.cancel()
        if gateway.done():
            raise LabmatesError(gateway.result())
