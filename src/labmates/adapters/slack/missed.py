"""Finding the messages that the socket did not deliver."""

from collections.abc import Collection
from contextlib import suppress

from labmates.adapters.slack.api import Api, Payload
from labmates.bot.chat import RefusedError

_OLDER_THREADS = 100
"""How many earlier messages of a channel are looked at for new replies."""


async def messages_since(
    api: Api, bot: str, channel: str, threads: Collection[str], since: float
) -> list[Payload]:
    """What was written in a channel and its threads while the bot was in it, oldest first."""
    messages = await _latest(api, channel, since)
    joined = (it for it in messages if it.get("user") == bot and "join" in it.get("subtype", ""))
    since = max([since, *(float(message["ts"]) for message in joined)])
    active = {it["ts"] for it in messages if float(it.get("latest_reply", 0)) >= since}
    for thread in active | (set(threads) - {message["ts"] for message in messages}):
        with suppress(RefusedError):  # A deleted thread.
            messages += [reply async for reply in api.messages(channel, thread, since)]
    new = {message["ts"]: message for message in messages if float(message["ts"]) >= since}
    return [new[ts] for ts in sorted(new, key=float)]


async def _latest(api: Api, channel: str, since: float) -> list[Payload]:
    messages, older = [], 0
    async for message in api.messages(channel, None):
        messages.append(message)
        older += float(message["ts"]) < since
        if older == _OLDER_THREADS:
            break
    return messages
