"""Gateway events as the bot's own, and the messages that were missed while it was away."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import discord

from labmates.adapters.discord import reading
from labmates.adapters.discord.chat import WORKING, DiscordChat
from labmates.adapters.discord.directory import PLATFORM, Directory, Room, private_place
from labmates.adapters.discord.posting import Writable
from labmates.adapters.discord.refusals import explained
from labmates.bot.chat import Listener, UncertainError
from labmates.bot.events import Deleted, Edited, Joined, Place, Reacted, ThreadDeleted
from labmates.bot.failures import log_failure

_CATCH_UP = timedelta(hours=1)
_NEWLY_ADDED = timedelta(days=7)
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")


class Events:
    """Each `on_…` method handles the discord.py event of that name.

    The raw events are used because the others cover only messages in the cache.
    """

    def __init__(self, listener: Listener, directory: Directory, chat: DiscordChat) -> None:
        self._listener = listener
        self._directory = directory
        self._chat = chat
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def on_message(self, message: discord.Message) -> None:
        """A new message."""
        if self._is_news(message):
            async with self._in(message.channel.id) as room:
                await self._listener.receive(await reading.said(message, room, self._directory))

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        """An edit. Discord sends the same event for a pin, a link's preview or a new thread."""
        message, before = edit.message, edit.cached_message
        changed = before.edited_at != message.edited_at if before else message.edited_at
        if changed and self._is_news(message):
            async with self._in(edit.channel_id) as room:
                now = await reading.said(message, room, self._directory)
                was = (await reading.said(before, room, self._directory)).text if before else None
                await self._listener.receive(Edited(message=now, previous_text=was))

    async def on_raw_message_delete(self, deletion: discord.RawMessageDeleteEvent) -> None:
        """One message deleted."""
        await self._deleted(deletion.channel_id, [deletion.message_id])

    async def on_raw_bulk_message_delete(self, purge: discord.RawBulkMessageDeleteEvent) -> None:
        """A moderator's purge."""
        await self._deleted(purge.channel_id, sorted(purge.message_ids))

    async def on_raw_thread_delete(self, deletion: discord.RawThreadDeleteEvent) -> None:
        """A thread or a forum post deleted."""
        async with self._in(deletion.parent_id) as parent:
            channel = (await self._directory.place(parent)).channel
            place = Place(channel=channel, thread=str(deletion.thread_id))
            if deletion.thread_type is discord.ChannelType.private_thread:
                place = private_place(deletion.guild_id, deletion.thread_id)
            await self._listener.receive(ThreadDeleted(place=place))

    async def on_raw_reaction_add(self, reaction: discord.RawReactionActionEvent) -> None:
        """A reaction added or, by the same handler, removed."""
        if reaction.emoji.is_custom_emoji():
            return
        async with self._in(reaction.channel_id) as room:
            if reaction.user_id == reading.own_id(room):
                return
            if sender := await self._directory.person(reaction.user_id, room):
                event = Reacted(
                    place=await self._directory.place(room),
                    message=str(reaction.message_id),
                    sender=sender,
                    emoji=_SKIN_TONE.sub("", reaction.emoji.name),
                    added=reaction.event_type == "REACTION_ADD",
                )
                await self._listener.receive(event)

    on_raw_reaction_remove = on_raw_reaction_add

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """The bot is added to a server, not a channel, so it says hello in one channel only."""
        channels = filter(None, [guild.system_channel, *guild.text_channels])
        if channel := next(
            (c for c in channels if c.permissions_for(guild.me).send_messages), None
        ):
            await self._joined(channel.id)

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        """The bot was let into a private channel."""
        could, can = (c.permissions_for(after.guild.me).view_channel for c in (before, after))
        if can and not could and isinstance(after, discord.TextChannel):
            await self._joined(after.id)

    async def catch_up(self) -> bool:
        """Hand over the last hour again. False if Discord failed, and it is worth another try."""
        since = discord.utils.utcnow() - _CATCH_UP
        servers = self._directory.servers()
        places = self._listener.places(PLATFORM)
        for guild in servers:
            lately = guild.me.joined_at and guild.me.joined_at > since - _NEWLY_ADDED
            if lately and all(place.channel.space != str(guild.id) for place in places):
                await self.on_guild_join(guild)
        # Channels come before their threads, as a thread's first message is in its channel.
        rooms = [room.id for guild in servers for room in (*guild.text_channels, *guild.threads)]
        known = [int(p.thread or p.channel.id) for p in places]
        complete = True
        for room_id in dict.fromkeys(rooms + known):
            try:
                await self._read_again(room_id, since)
            except Exception as error:  # noqa: BLE001
                log_failure(error)
                complete = complete and not isinstance(error, UncertainError)
        return complete

    async def _read_again(self, room_id: int, since: datetime) -> None:
        async with self._in(room_id) as room:
            if not isinstance(room, Writable) or not _may_hold_news(room, since):
                return
            async for message in room.history(after=since, limit=None):
                if self._is_news(message):
                    await self._replay(message, room)

    async def _replay(self, message: discord.Message, room: Room) -> None:
        said = await reading.said(message, room, self._directory)
        await self._listener.receive(said)
        if message.edited_at:  # The record, if it has the message, may be behind.
            await self._listener.receive(Edited(message=said, previous_text=said.text))
        if any(reaction.me and reaction.emoji == WORKING for reaction in message.reactions):
            with self._chat.working(said.place, said.id):
                pass  # A crash left the mark. This clears it, unless a resumed reply holds it.

    def _is_news(self, message: discord.Message) -> bool:
        return reading.is_spoken(message) and not self._chat.poster.is_ours(message)

    async def _deleted(self, room_id: int, messages: Iterable[int]) -> None:
        async with self._in(room_id) as room:
            place = await self._directory.place(room)
            for message in messages:
                await self._listener.receive(Deleted(place=place, message=str(message)))

    async def _joined(self, room_id: int) -> None:
        async with self._in(room_id) as room:
            await self._listener.receive(Joined(place=await self._directory.place(room)))

    @asynccontextmanager
    async def _in(self, room_id: int) -> AsyncIterator[Room]:
        """discord.py runs each event as a task, so a look-up would let a later one overtake."""
        async with self._turns.setdefault(room_id, asyncio.Lock()):
            with explained():
                yield await self._directory.room(room_id)


def _may_hold_news(room: Writable, since: datetime) -> bool:
    if isinstance(room, discord.DMChannel):
        return True
    recent = (room.last_message_id or 0) > discord.utils.time_snowflake(since)
    return recent and room.permissions_for(room.guild.me).read_message_history
