"""Discord's servers, channels and members, and what they are in the bot's terms."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from math import inf

import discord
from cachetools import TTLCache

from labmates.bot.chat import UncertainError
from labmates.bot.events import Channel, Place, Sender

PLATFORM = "discord"
_MEMBER_SECONDS = 60
_RECONNECT_SECONDS = 30

Room = discord.abc.GuildChannel | discord.Thread | discord.DMChannel
"""Whatever has a channel id."""


class Directory:
    """Looks in discord.py's cache, and asks Discord for what is not there."""

    def __init__(self, client: discord.Client, allowed_servers: Collection[str]) -> None:
        self.loaded = asyncio.Event()
        """Unset while a new gateway session fills the cache."""
        self._client = client
        self._allowed = allowed_servers
        self._home = ""
        self._direct: dict[int, discord.DMChannel] = {}
        self._members = TTLCache[tuple[int, int], discord.Member | None](inf, _MEMBER_SECONDS)

    def remember(self, known: Sequence[Place]) -> None:
        """Keep the first project's server as home, even if the bot was removed and added again."""
        self._home = known[0].channel.space if known else ""

    @property
    def home(self) -> str:
        """The server in which the bot first worked, or else the first to which it was added."""
        if not self._home and (present := self._present()):
            self._home = str(min(present, key=lambda g: g.me.joined_at or g.created_at).id)
        return self._home

    def servers(self) -> list[discord.Guild]:
        """Those that the operator allows, or else its home."""
        return [
            guild for guild in self._present() if str(guild.id) in (self._allowed or [self.home])
        ]

    async def room(self, channel_id: int | str) -> Room:
        """A channel or thread. Archived threads and direct conversations are not in the cache."""
        try:
            await asyncio.wait_for(self.loaded.wait(), _RECONNECT_SECONDS)
        except TimeoutError:
            raise UncertainError("Discord is not connected. Try again in a minute.") from None
        number = int(channel_id)
        cached = self._direct.get(number) or self._client.get_channel(number)
        room = cached or await self._client.fetch_channel(number)
        if isinstance(room, discord.DMChannel):
            self._direct[number] = room
        elif isinstance(room, discord.abc.PrivateChannel):
            raise TypeError("A bot cannot be in a group conversation.")
        return room

    async def place(self, room: Room) -> Place:
        """The project's channel, and the thread if it is one."""
        if isinstance(room, discord.DMChannel):
            return Place(channel=await self._direct_channel(room))
        if isinstance(room, discord.Thread) and room.is_private():
            return private_place(room.guild.id, room.id, room.name)
        if isinstance(room, discord.Thread):
            parent = room.parent or await self.room(room.parent_id)
            return Place(channel=(await self.place(parent)).channel, thread=str(room.id))
        space, name = str(room.guild.id), room.name
        return Place(channel=Channel(platform=PLATFORM, space=space, id=str(room.id), name=name))

    async def sender(self, user: discord.User | discord.Member, room: Room) -> Sender:
        """A person under their name in this server. History gives neither that nor their roles."""
        if user.bot or isinstance(room, discord.DMChannel):
            return Sender(id=str(user.id), name=user.display_name, is_bot=user.bot)
        member = (
            user if isinstance(user, discord.Member) else await self._member(room.guild, user.id)
        )
        may = room.permissions_for(member) if member else discord.Permissions.none()
        moderates = may.manage_guild or may.manage_channels or may.manage_messages
        return Sender(id=str(user.id), name=(member or user).display_name, is_admin=moderates)

    async def person(self, user_id: int, room: Room) -> Sender | None:
        """Whoever has this id, if anyone does."""
        member = None
        if not isinstance(room, discord.DMChannel):
            member = await self._member(room.guild, user_id)
        try:
            return await self.sender(member or await self._client.fetch_user(user_id), room)
        except discord.NotFound:
            return None

    def _present(self) -> list[discord.Guild]:
        return [guild for guild in self._client.guilds if not guild.unavailable]

    async def _direct_channel(self, room: discord.DMChannel) -> Channel:
        person, space = room.recipients[0], ""
        for guild in self.servers():
            if await self._member(guild, person.id):
                space = str(guild.id)
                break
        name = person.display_name
        return Channel(platform=PLATFORM, space=space, id=str(room.id), name=name, direct=True)

    async def _member(self, guild: discord.Guild, user_id: int) -> discord.Member | None:
        # Without the privileged Members intent nothing tells of a change, so answers expire.
        with suppress(KeyError):
            return self._members[guild.id, user_id]
        member = None
        with suppress(discord.NotFound):
            member = await guild.fetch_member(user_id)
        self._members[guild.id, user_id] = member
        return member


def private_place(server: int, thread: int, name: str = "") -> Place:
    """A private thread is a project, or its channel's map and library would give it away."""
    channel = Channel(platform=PLATFORM, space=str(server), id=str(thread), name=name)
    return Place(channel=channel, thread=str(thread))
