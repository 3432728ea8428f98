"""What lets a persona appear as itself: a webhook, an avatar, and a role for autocomplete."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from math import inf

import discord
from cachetools import TTLCache

from labmates.adapters.discord.reading import is_handle
from labmates.adapters.discord.refusals import explained
from labmates.bot.chat import RefusedError, UncertainError
from labmates.bot.events import BOT_HANDLE
from labmates.bot.views import Speaker
from labmates.personas.avatar import avatar

log = logging.getLogger(__name__)

_RETRY_SECONDS = 600
"""Discord blocks an address that keeps making requests which it refuses."""
_AVATAR_SECONDS = 2
_PANEL = Speaker(handle="panel", name="Panel", emoji="", colour="#5865f2")

Parent = discord.TextChannel | discord.ForumChannel


class Webhooks:
    """One webhook of the bot's own in each channel, which plays every persona."""

    def __init__(self) -> None:
        self._known: dict[int, discord.Webhook] = {}
        self._refused = TTLCache[int, bool](inf, _RETRY_SECONDS)
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def of(self, channel: Parent) -> discord.Webhook | None:
        """The channel's webhook, or None if the bot cannot have one there."""
        async with self._locks[channel.id]:
            if channel.id not in self._known and self._may_ask(channel):
                try:
                    with explained():
                        self._known[channel.id] = await self._found_or_made(channel)
                except RefusedError as error:
                    log.warning("Personas post under the bot's name in %s. %s", channel.id, error)
                    self._refused[channel.id] = True
            return self._known.get(channel.id)

    def forget(self, channel_id: int) -> None:
        """Look again next time: a webhook was deleted, or moved to another channel."""
        self._known.pop(channel_id, None)
        self._refused.pop(channel_id, None)

    def _may_ask(self, channel: Parent) -> bool:
        may_manage = channel.permissions_for(channel.guild.me).manage_webhooks
        return may_manage and channel.id not in self._refused

    async def _found_or_made(self, channel: Parent) -> discord.Webhook:
        for webhook in await channel.webhooks():
            if webhook.token and webhook.user and webhook.user.id == channel.guild.me.id:
                return webhook
        return await channel.create_webhook(name=BOT_HANDLE)


class Avatars:
    """A post's avatar must be an address. The app's own emoji have one, and need no hosting."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._uploads: dict[str, asyncio.Task[str | None]] = {}

    async def address(self, speaker: Speaker) -> str | None:
        """The persona's picture, unless its one upload is slow or fails."""
        name = "a" + sha256(f"{speaker.handle} {speaker.colour}".encode()).hexdigest()[:20]
        if name not in self._uploads:
            self._uploads[name] = asyncio.create_task(self._upload(name, speaker))
        upload = self._uploads[name]
        if not upload.done():
            await asyncio.wait([upload], timeout=_AVATAR_SECONDS)
        return upload.result() if upload.done() else None

    async def _upload(self, name: str, speaker: Speaker) -> str | None:
        try:
            with explained():
                emoji = discord.utils.get(await self._client.fetch_application_emojis(), name=name)
                if not emoji:
                    image = await asyncio.to_thread(avatar, speaker.handle, speaker.colour)
                    emoji = await self._client.create_application_emoji(name=name, image=image)
        except UncertainError:
            del self._uploads[name]
        except RefusedError as error:
            log.warning("A persona posts without its avatar. %s", error)
        else:
            return emoji.url
        return None


async def add_roles(guild: discord.Guild, speakers: Sequence[Speaker]) -> None:
    """Give each handle a role with no members and no permissions, which Discord autocompletes."""
    speakers = [*speakers, _PANEL]
    if not guild.me.guild_permissions.manage_roles or not _without_role(speakers, guild.roles):
        return
    # A role made a moment ago may not be in the cache yet.
    for speaker in _without_role(speakers, await guild.fetch_roles()):
        await guild.create_role(
            name=speaker.handle,
            permissions=discord.Permissions.none(),
            colour=discord.Colour.from_str(speaker.colour),
            mentionable=True,
            reason="Lets this labmates persona's handle autocomplete.",
        )


def _without_role(speakers: Sequence[Speaker], roles: Sequence[discord.Role]) -> list[Speaker]:
    taken = {role.name for role in roles if is_handle(role)}
    return [speaker for speaker in speakers if speaker.handle not in taken]
