"""What the bot can do in Discord."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from weakref import WeakValueDictionary

import discord

from labmates.adapters.discord import reading, rendering
from labmates.adapters.discord.directory import PLATFORM, Directory
from labmates.adapters.discord.identities import Avatars, Webhooks, add_roles
from labmates.adapters.discord.interactions import Interactions
from labmates.adapters.discord.posting import (
    Poster,
    Writable,
    require_posting,
    require_threads,
    start_thread,
)
from labmates.adapters.discord.refusals import explained, require
from labmates.adapters.marks import Job, Marks
from labmates.bot.chat import RefusedError, UncertainError
from labmates.bot.events import Attachment, Channel, Invoked, Place, Said, Written
from labmates.bot.views import Form, Message, Speaker

WORKING = "👀"
_THREAD_RETRIES = 4
_HISTORY_MESSAGES = 1_000


class DiscordChat:
    """The `Chat` port."""

    platform = PLATFORM
    open_to_all = False
    settle_seconds = 3.0

    def __init__(self, client: discord.Client, directory: Directory) -> None:
        self.marks = Marks()
        self.interactions = Interactions()
        self.webhooks = Webhooks()
        self._avatars = Avatars(client)
        self.poster = Poster(client, self.webhooks, self._avatars)
        self._client = client
        self._directory = directory
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def home(self) -> str:
        """Anyone who knows a public app's id can add it to a server of their own."""
        return self._directory.home

    async def send(self, place: Place, message: Message, key: str) -> list[str]:
        """Post it. In a forum, a message outside any thread starts one."""
        return await self.resume(place, message, key, None)

    async def resume(
        self, place: Place, message: Message, key: str, since: datetime | None
    ) -> list[str]:
        """Post the parts that the thread does not show yet."""
        title = message.text.partition("\n")[0].strip("*# ")
        return await self._post(place.thread or place.channel.id, title, message, key, since)

    async def tell(self, asker: Written, message: Message) -> bool:
        """Answer an interaction. An error that cannot be posted goes as a direct message."""
        if answer := self.interactions.get(asker.id):
            with explained():
                if await answer.tell(rendering.parts(message, asker.id)):
                    return True
        if asker.place.channel.direct:
            await self.send(asker.place, message, f"{asker.id} {message.text}")
            return True
        with suppress(RefusedError), explained():
            if message.kind == "error" and await self._is_silenced(asker):
                direct = await self._client.create_dm(discord.Object(int(asker.sender.id)))
                await self._post(str(direct.id), "", message, f"{asker.id} {message.text}", None)
                return True
        return False

    async def show_form(self, asker: Written, form: Form) -> bool:
        """Open a modal, if the interaction has had no response yet."""
        if isinstance(asker, Invoked) and (answer := self.interactions.get(asker.id)):
            with suppress(RefusedError), explained():
                return await answer.show_form(rendering.modal(form, asker.on))
        return False

    def finished(self, asker: Written) -> None:
        """Acknowledge the interaction if nothing has, and clear its "thinking…"."""
        if answer := self.interactions.get(asker.id):
            answer.finished.set()

    async def thread_on(self, channel: Channel, message: str, title: str) -> str:
        """A thread has the id of the message that it grew from, so asking again is safe."""
        for attempt in range(_THREAD_RETRIES):
            with suppress(UncertainError):
                return await self._thread_on(channel, message, title)
            await asyncio.sleep(self.settle_seconds * 2**attempt)
        return await self._thread_on(channel, message, title)

    async def open_thread(
        self, channel: Channel, title: str, opening: Message, key: str, since: datetime | None
    ) -> tuple[str, list[str]]:
        """Post the opening in the channel with a thread on it, or as a new forum post."""
        with explained():
            require_threads(await self._directory.room(channel.id))
        ids = await self._post(channel.id, title, opening, key, since)
        return await self.thread_on(channel, ids[0], title), ids

    async def delete(self, place: Place, messages: Sequence[str]) -> None:
        """Those of a webhook that was deleted since stay, as do those in an archived thread."""
        for message in messages:
            with suppress(RefusedError), explained():
                room = await self._room_of(place, message)
                await self.poster.delete(await room.fetch_message(int(message)), room)

    async def history(self, place: Place) -> list[Said]:
        """The thread's first message and its latest thousand."""
        with explained():
            room = await self._room_of(place, None)
            require(room, "read_message_history")
            found = [(m, room) async for m in room.history(limit=_HISTORY_MESSAGES)]
            if place.thread and all(message.id != room.id for message, _ in found):
                with suppress(discord.NotFound):
                    home = await self._room_of(place, place.thread)
                    found.append((await home.fetch_message(room.id), home))
            spoken = [pair for pair in reversed(found) if reading.is_spoken(pair[0])]
            return [await reading.said(*pair, self._directory) for pair in spoken]

    async def download(self, attachment: Attachment) -> bytes:
        """Its address lasts a day, so it is read on arrival."""
        return await reading.download(attachment)

    def react(self, place: Place, message: str, emoji: str) -> None:
        """Reactions come from the bot, since a webhook cannot react."""
        self.marks.queue(place.channel.id, self._reaction(place, message, emoji, add=True))

    def working(self, place: Place, message: str | None) -> AbstractContextManager[None]:
        """👀 on the message, or else "typing…"."""
        if message is None:
            return self._typing(place)
        show = self._reaction(place, message, WORKING, add=True)
        clear = self._reaction(place, message, WORKING, add=False)
        # In a queue of their own, so that they never wait behind a debate's reactions.
        return self.marks.working(f"{place.channel.id} working", message, show, clear)

    def offer_handles(self, channel: Channel, speakers: Sequence[Speaker]) -> None:
        """Upload the avatars ahead of the first post, and add a role for each handle."""

        async def prepare() -> None:
            with explained():
                room = await self._directory.room(channel.id)
                if not isinstance(room, discord.DMChannel):
                    for speaker in speakers:
                        await self._avatars.address(speaker)
                    await add_roles(room.guild, speakers)

        self.marks.queue(channel.space, prepare)

    def link(self, place: Place, message: str | None = None) -> str | None:
        """The link to a thread's first message is the link to the thread."""
        server = "@me" if place.channel.direct else place.channel.space
        in_forum = isinstance(self._client.get_channel(int(place.channel.id)), discord.ForumChannel)
        thread = place.thread or (message if in_forum else None)
        address = f"https://discord.com/channels/{server}/{thread or place.channel.id}"
        return f"{address}/{message}" if message and message != thread else address

    async def _post(
        self, room_id: str, title: str, message: Message, key: str, since: datetime | None
    ) -> list[str]:
        parts = rendering.parts(message, key)
        # One message at a time, or the parts of two long ones would interleave.
        async with self._turns.setdefault(room_id, asyncio.Lock()):
            with explained():
                room = await self._directory.room(room_id)
                if isinstance(room, discord.ForumChannel):
                    ids = await self.poster.post_in_forum(room, title, parts, since)
                else:
                    ids = await self.poster.post(_writable(room), parts, message.speaker, since)
        return [str(id_) for id_ in ids]

    async def _thread_on(self, channel: Channel, message: str, title: str) -> str:
        with explained():
            await start_thread(await self._directory.room(channel.id), int(message), title)
        return message

    async def _is_silenced(self, asker: Written) -> bool:
        """Whether the bot may not post where a message is answered, which is its thread if any."""
        try:
            room = await self._directory.room(asker.place.thread or asker.id)
        except discord.NotFound:
            room = await self._directory.room(asker.place.channel.id)
        with suppress(RefusedError):
            require_posting(_writable(room))
            return False
        return True

    async def _room_of(self, place: Place, message: str | None) -> Writable:
        """A thread's first message stays in its text channel, but moves into its forum post."""
        channel = await self._directory.room(place.channel.id)
        if isinstance(channel, discord.ForumChannel):
            return _writable(await self._directory.room(place.thread or message or channel.id))
        if place.thread and message != place.thread:
            return _writable(await self._directory.room(place.thread))
        return _writable(channel)

    def _reaction(self, place: Place, message: str, emoji: str, *, add: bool) -> Job:
        async def change() -> None:
            with explained():
                room = await self._room_of(place, message)
                require(room, "add_reactions", "read_message_history")
                target = room.get_partial_message(int(message))
                if add:
                    await target.add_reaction(emoji)
                elif self._client.user:
                    await target.remove_reaction(emoji, self._client.user)

        return change

    @contextmanager
    def _typing(self, place: Place) -> Iterator[None]:
        done = asyncio.Event()

        async def type_until_done() -> None:
            with explained():
                room = await self._directory.room(place.thread or place.channel.id)
                if isinstance(room, Writable) and not done.is_set():
                    async with room.typing():
                        await done.wait()

        self.marks.queue(f"{place.thread or place.channel.id} typing", type_until_done)
        try:
            yield
        finally:
            done.set()


def _writable(room: object) -> Writable:
    if not isinstance(room, Writable):
        raise RefusedError("That channel holds no messages. Ask in a text channel or a forum post.")
    return room
