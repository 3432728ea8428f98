"""Slack's events, handed to the bot in order, whether they arrive live or are found later."""

import asyncio
import logging
import time
from collections import defaultdict
from contextlib import suppress

from labmates.adapters.slack.api import Payload
from labmates.adapters.slack.missed import messages_since
from labmates.adapters.slack.reactions import Reactions
from labmates.adapters.slack.reading import Reader
from labmates.adapters.slack.workspace import PLATFORM, Workspace
from labmates.bot.chat import Listener, RefusedError

log = logging.getLogger(__name__)

STALE_SECONDS = 3_600
"""An older question has been answered by someone else, or forgotten."""
_OVERLAP_SECONDS = 60


class Inbox:
    """The way in for everything but clicks and commands."""

    def __init__(self, workspace: Workspace, reactions: Reactions, listener: Listener) -> None:
        self._api = workspace.api
        self._workspace = workspace
        self._reader = Reader(workspace)
        self._reactions = reactions
        self._listener = listener
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._read_until = 0.0

    async def receive(self, event: Payload) -> None:
        """Return once the event is safe to acknowledge."""
        channel = event.get("channel") or event.get("item", {}).get("channel")
        if not channel:
            return
        # Otherwise a deletion could overtake a message whose sender is being looked up.
        async with self._turns[channel]:
            try:
                translated = await self._reader.event(channel, event)
            except RefusedError as error:
                log.warning("Ignored an event in %s: %s", channel, error)
                return
            if translated and not (translated.kind == "said" and _is_stale(event)):
                await self._listener.receive(translated)

    async def catch_up(self, *, everywhere: bool) -> float:
        """Read what was written since the last time, and return when the newest was.

        `everywhere` adds the conversations that are not projects yet, such as a first DM.
        """
        started, newest = time.time(), 0.0
        since = max(self._read_until - _OVERLAP_SECONDS, started - STALE_SECONDS)
        bot = (await self._workspace.installation()).user
        for channel, threads in (await self._places(everywhere=everywhere)).items():
            with suppress(RefusedError):  # The bot was removed, or the channel deleted.
                for message in await messages_since(self._api, bot, channel, threads, since):
                    await self.receive({**message, "channel": channel})
                    self._reactions.clear_if_left(channel, message, bot)
                    newest = max(newest, float(message["ts"]))
        self._read_until = started
        return newest

    async def _places(self, *, everywhere: bool) -> dict[str, set[str]]:
        places: defaultdict[str, set[str]] = defaultdict(set)
        for place in self._listener.places(PLATFORM):
            places[place.channel.id].update([place.thread] if place.thread else [])
        with suppress(RefusedError):
            for channel in await self._api.channels() if everywhere else ():
                places.setdefault(channel, set())
        return places


def _is_stale(message: Payload) -> bool:
    return float(message["ts"]) < time.time() - STALE_SECONDS
