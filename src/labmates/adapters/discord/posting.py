"""Posting once: as a persona through the webhook, as the bot, or as a new forum post."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import discord
from discord.utils import MISSING

from labmates.adapters.discord.directory import Room
from labmates.adapters.discord.identities import Avatars, Parent, Webhooks
from labmates.adapters.discord.refusals import LOCKED, Code, require
from labmates.adapters.discord.rendering import Part
from labmates.bot.chat import RefusedError
from labmates.bot.views import Speaker, shortened

_CLOCK_SKEW = timedelta(seconds=30)
_MAX_TITLE_CHARACTERS = 100

Writable = (
    discord.TextChannel
    | discord.VoiceChannel
    | discord.StageChannel
    | discord.Thread
    | discord.DMChannel
)


class Poster:
    """Sends the parts of a message, and finds those that an earlier attempt sent."""

    def __init__(self, client: discord.Client, webhooks: Webhooks, avatars: Avatars) -> None:
        self._client = client
        self._webhooks = webhooks
        self._avatars = avatars

    def is_ours(self, message: discord.Message) -> bool:
        """Whether the bot or one of its personas posted it."""
        own_webhook = message.webhook_id and message.application_id == self._client.application_id
        return bool(own_webhook) or message.author == self._client.user

    async def post(
        self, room: Writable, parts: Sequence[Part], speaker: Speaker | None, since: datetime | None
    ) -> list[int]:
        """Post the parts, leaving out those that have appeared `since` an earlier attempt."""
        require_posting(room, parts)
        posted = await self._landed(room, parts, since) if since else []
        for part in parts[len(posted) :]:
            sent = await self._as_persona(room, part, speaker) if speaker else None
            sent = sent or await room.send(
                part.signed, nonce=part.tag, suppress_embeds=True, **part.extras()
            )
            posted.append(sent.id)
        return posted

    async def post_in_forum(
        self, forum: discord.ForumChannel, title: str, parts: Sequence[Part], since: datetime | None
    ) -> list[int]:
        """Start a forum post, whose id is that of its first message."""
        require(forum, "send_messages")
        first, *rest = parts
        thread = await self._started(forum, first, since) if since else None
        if not thread:
            thread, _ = await forum.create_thread(
                name=_thread_name(title),
                content=first.signed,
                suppress_embeds=True,
                **first.extras(),
            )
        return [thread.id, *(await self.post(thread, rest, None, since) if rest else [])]

    async def delete(self, message: discord.Message, room: Room) -> None:
        """Remove our own message. Only its webhook may remove a persona's."""
        parent = _parent(room)
        webhook = await self._webhooks.of(parent) if parent and message.webhook_id else None
        if webhook and webhook.id == message.webhook_id:
            await webhook.delete_message(message.id, thread=MISSING if room is parent else room)
        elif self.is_ours(message):
            await message.delete()

    async def _as_persona(
        self, room: Writable, part: Part, speaker: Speaker
    ) -> discord.Message | None:
        """None where there is no webhook to be had, or Discord refuses the persona's name."""
        parent = _parent(room)
        for _attempt in range(2):
            if not parent or not (webhook := await self._webhooks.of(parent)):
                break
            try:
                sent: discord.Message = await webhook.send(
                    part.content,
                    username=part.name,
                    avatar_url=await self._avatars.address(speaker),
                    thread=MISSING if room is parent else room,
                    suppress_embeds=True,
                    wait=True,
                    **part.extras(),
                )
            except discord.HTTPException as error:
                if error.code == Code.INVALID_BODY:
                    break
                if error.code != Code.UNKNOWN_WEBHOOK:
                    raise
                self._webhooks.forget(parent.id)
            else:
                return sent
        return None

    async def _landed(self, room: Writable, parts: Sequence[Part], since: datetime) -> list[int]:
        """Parts go out in order, so what has landed is the first so many."""
        require(room, "read_message_history")
        found: list[int] = []
        async for message in room.history(after=since - _CLOCK_SKEW, limit=None):
            if len(found) < len(parts) and self._shows(message, parts[len(found)]):
                found.append(message.id)
        return found

    async def _started(
        self, forum: discord.ForumChannel, first: Part, since: datetime
    ) -> discord.Thread | None:
        for thread in await forum.guild.active_threads():
            ours = thread.parent_id == forum.id and thread.owner_id == forum.guild.me.id
            recent = discord.utils.snowflake_time(thread.id) > since - _CLOCK_SKEW
            if ours and recent and await self._landed(thread, [first], since):
                return thread
        return None

    def _shows(self, message: discord.Message, part: Part) -> bool:
        """Discord keeps no key with a message, so only one with buttons is known by its tag."""
        if not self.is_ours(message):
            return False
        if part.buttons or part.more:
            rows = (row for row in message.components if isinstance(row, discord.ActionRow))
            return any((row.children[0].custom_id or "").startswith(part.tag) for row in rows)
        if len(message.attachments) != len(part.files):
            return False
        if message.webhook_id:
            return (message.author.name, message.content) == (part.name, part.content.strip())
        return message.content == part.signed.strip()


def require_threads(room: Room) -> None:
    """Refuse, before anything is posted, a room in which the bot cannot start a thread."""
    if isinstance(room, discord.TextChannel):
        require(room, "create_public_threads", "send_messages_in_threads", "read_message_history")
    elif not isinstance(room, discord.ForumChannel):
        raise RefusedError("No thread can be opened here. Ask in a text channel or a forum.")


async def start_thread(channel: Room, message: int, title: str) -> None:
    """Open a thread on a message, unless it has one, as every forum post does."""
    require_threads(channel)
    if not isinstance(channel, discord.TextChannel) or channel.get_thread(message):
        return
    try:
        await channel.get_partial_message(message).create_thread(name=_thread_name(title))
    except discord.HTTPException as error:
        if error.code != Code.THREAD_EXISTS:
            raise


def _thread_name(title: str) -> str:
    """A title on one line, as long as Discord allows."""
    return shortened(title, _MAX_TITLE_CHARACTERS) or "Discussion"


def _parent(room: Room) -> Parent | None:
    """The channel that holds the webhook for this room."""
    channel = room.parent if isinstance(room, discord.Thread) else room
    return channel if isinstance(channel, Parent) else None


def require_posting(room: Writable, parts: Sequence[Part] = ()) -> None:
    """A webhook could post where the bot may not, which is not what the channel's admins meant."""
    in_thread = isinstance(room, discord.Thread)
    require(room, "send_messages_in_threads" if in_thread else "send_messages")
    if any(part.files for part in parts):
        require(room, "attach_files")
    if isinstance(room, discord.Thread) and room.locked:
        raise RefusedError(LOCKED)
