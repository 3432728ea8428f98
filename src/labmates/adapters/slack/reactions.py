"""Reactions, and the mark that shows an answer is coming."""

from contextlib import AbstractContextManager, nullcontext
from functools import partial

from labmates.adapters.marks import Marks
from labmates.adapters.slack.api import Api, Payload, SlackRefusedError, respond
from labmates.bot.events import Invoked, Place, Written

_WORKING = "eyes"
_NOTHING_TO_DO = {"already_reacted", "no_reaction", "message_not_found"}


class Reactions:
    """All are the bot's own, as a persona cannot react. A bot has no "typing…" in Slack."""

    def __init__(self, api: Api, marks: Marks) -> None:
        self._api = api
        self._marks = marks
        self._latest: dict[str, tuple[Invoked, str | None]] = {}

    def add(self, channel: str, message: str, name: str) -> None:
        """Queue a reaction."""
        self._marks.queue(channel, partial(self._change, "add", channel, message, name))

    def expect(self, invoked: Invoked, response_url: str | None) -> None:
        """Note a click or a slash command, which has no message of its own to mark."""
        self._latest[invoked.place.channel.id] = invoked, response_url

    def forget(self, asker: Written) -> None:
        """Its handling has ended."""
        latest = self._latest.get(asker.place.channel.id)
        if latest and latest[0].id == asker.id:
            del self._latest[asker.place.channel.id]

    def working(self, place: Place, message: str | None) -> AbstractContextManager[None]:
        """👀 on the message, the post clicked or the thread. Failing those, a private line."""
        invoked, address = self._latest.get(place.channel.id, (None, None))
        clicked = invoked.on if invoked and invoked.place.thread == place.thread else None
        if marked := message or clicked or place.thread:
            return self._eyes(place.channel.id, marked)
        if not address:
            return nullcontext()
        show = partial(respond, address, "👀 Working on it…")
        return self._marks.working(
            f"{place.channel.id} command", address, show, partial(respond, address, None)
        )

    def clear_if_left(self, channel: str, message: Payload, bot: str) -> None:
        """Remove a mark that a crash left behind, unless work on its message goes on."""
        if any(
            it["name"] == _WORKING and bot in it["users"] for it in message.get("reactions", ())
        ):
            with self._eyes(channel, message["ts"]):
                pass

    def _eyes(self, channel: str, message: str) -> AbstractContextManager[None]:
        show = partial(self._change, "add", channel, message, _WORKING)
        clear = partial(self._change, "remove", channel, message, _WORKING)
        # In a queue of its own: removals have the lowest rate limit, and would hold up the rest.
        return self._marks.working(f"{channel} {message}", message, show, clear)

    async def _change(self, change: str, channel: str, message: str, name: str) -> None:
        query = {"channel": channel, "timestamp": message, "name": name}
        try:
            await self._api.api_call(f"reactions.{change}", params=query)
        except SlackRefusedError as error:
            if error.code not in _NOTHING_TO_DO:
                raise
