"""Sending a message exactly once, whatever crashes."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from hashlib import blake2b

from labmates.bot.chat import Chat, UncertainError
from labmates.bot.events import Channel, Place
from labmates.bot.views import Message
from labmates.storage.records import Records
from labmates.storage.tables.base import now
from labmates.storage.tables.work import Delivery

ATTEMPTS = 6

_Attempt = Callable[[str, datetime | None], Awaitable[tuple[str | None, list[str]]]]


async def send(records: Records, chat: Chat, place: Place, message: Message, key: str) -> list[str]:
    """The ids of the message with this key, which is sent unless it has been."""

    async def attempt(mark: str, since: datetime | None) -> tuple[str | None, list[str]]:
        if since is None:
            return place.thread, await chat.send(place, message, mark)
        return place.thread, await chat.resume(place, message, mark, since)

    return (await _once(records, chat, key, attempt))[1]


async def open_thread(
    records: Records, chat: Chat, channel: Channel, title: str, opening: Message, key: str
) -> tuple[str | None, list[str]]:
    """The thread with this key and its opening's ids, which are made unless they have been."""

    async def attempt(mark: str, since: datetime | None) -> tuple[str | None, list[str]]:
        return await chat.open_thread(channel, title, opening, mark, since)

    return await _once(records, chat, key, attempt)


async def _once(
    records: Records, chat: Chat, key: str, attempt: _Attempt
) -> tuple[str | None, list[str]]:
    delivery = Delivery(key=key, attempted_at=now())
    if not (fresh := records.add_once(delivery)):
        delivery = records.first(Delivery, Delivery.key == key) or delivery
        if delivery.messages is not None:
            return delivery.thread, delivery.messages
    # With the time in it, no other installation's message in the channel has the same mark.
    mark = blake2b(f"{key} {delivery.created_at.isoformat()}".encode(), digest_size=8).hexdigest()
    failures = 0
    while True:
        if not fresh:
            waited = (now() - delivery.attempted_at).total_seconds()
            await asyncio.sleep(chat.settle_seconds * 2 ** max(failures - 1, 0) - waited)
            records.change(delivery, attempted_at=now())
        try:
            thread, messages = await attempt(mark, None if fresh else delivery.created_at)
        except UncertainError:
            if (failures := failures + 1) == ATTEMPTS:
                raise
            fresh = False
            records.change(delivery, attempted_at=now())
        else:
            records.change(delivery, thread=thread, messages=messages)
            return thread, messages
