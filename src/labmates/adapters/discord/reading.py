"""Discord's messages as what people said."""

import asyncio
import re
from collections.abc import Iterable, Sequence

import aiohttp
import discord

from labmates.adapters.discord.dialect import as_markdown
from labmates.adapters.discord.directory import Directory, Room
from labmates.adapters.discord.refusals import explained
from labmates.bot.chat import RefusedError
from labmates.bot.events import BOT_HANDLE, Attachment, Said, Sender
from labmates.bot.views import escaped

_HANDLE = re.compile(r"[a-z][a-z0-9_-]*")


def is_spoken(message: discord.Message) -> bool:
    """False for Discord's own notes, such as "pinned a message" or a thread's first line."""
    return message.type in (discord.MessageType.default, discord.MessageType.reply)


def is_handle(role: discord.Role) -> bool:
    """Whether a role stands for a persona. One for real statisticians has a capital or rights."""
    return bool(_HANDLE.fullmatch(role.name)) and not role.permissions.value and not role.managed


async def said(message: discord.Message, room: Room, directory: Directory) -> Said:
    """A message, with what it forwards or replies to."""
    # `mentions` also holds the author of the message replied to, whom the text does not name.
    named = [user for user in message.mentions if user.id in message.raw_mentions]
    people = [await directory.sender(user, room) for user in named]
    parent = _replied_to(message)
    quoted: list[discord.Message | discord.MessageSnapshot] = [*message.message_snapshots]
    if isinstance(parent, discord.Message):
        quoted += [parent, *parent.message_snapshots]
    # In a thread or a direct conversation, the message replied to brings its own files.
    brings_files = isinstance(room, discord.TextChannel)
    uploads = quoted if brings_files else message.message_snapshots
    return Said(
        place=await directory.place(room),
        id=str(message.id),
        sender=await directory.sender(message.author, room),
        text=_title(message, room) + written(_content(message), room, people),
        people=others(people, room),
        attachments=attachments(file for part in (message, *uploads) for file in part.attachments),
        sent_at=message.created_at,
        reply_to=str(parent.id) if parent else None,
        quoted="\n\n".join(written(_content(part), room, people) for part in quoted).strip(),
        unread=_unread(message, parent),
    )


def written(content: str, room: Room, people: Sequence[Sender]) -> str:
    """The text as Markdown, in which only the bot and personas keep an `@`."""
    names = {f"@{person.id}": _plain(person.name) for person in people}
    if not isinstance(room, discord.DMChannel):
        for kind, number in re.findall(r"<(@&|#)(\d{1,20})>", content):
            if kind == "#" and (channel := room.guild.get_channel_or_thread(int(number))):
                names[kind + number] = "#" + _plain(channel.name)
            elif role := room.guild.get_role(int(number)):
                names[kind + number] = _role_name(role)
    return as_markdown(content, names | {f"@{own_id(room)}": f"@{BOT_HANDLE}"})


def others(people: Iterable[Sender], room: Room) -> tuple[Sender, ...]:
    """Everyone but the bot itself."""
    return tuple(person for person in people if person.id != str(own_id(room)))


def attachments(files: Iterable[discord.Attachment]) -> tuple[Attachment, ...]:
    """Files by their signed addresses, which need no token."""
    return tuple(Attachment(name=file.filename, size=file.size, source=file.url) for file in files)


async def download(file: Attachment) -> bytes:
    """No more than the stated size, over a connection that never sees the token."""
    with explained():
        async with aiohttp.request("GET", file.source) as response:
            if not response.ok:
                raise RefusedError(f"Discord did not hand over {file.name}. Attach it again.")
            try:
                await response.content.readexactly(file.size + 1)
            except asyncio.IncompleteReadError as whole:
                return whole.partial
    raise RefusedError(f"{file.name} is larger than Discord said. Attach it again.")


def own_id(room: Room) -> int:
    """The id of the bot's own account."""
    return (room.me if isinstance(room, discord.DMChannel) else room.guild.me).id


def _plain(name: str) -> str:
    return escaped(name.replace("@", ""))


def _role_name(role: discord.Role) -> str:
    # Typing the bot's name often picks its managed role, which looks the same.
    if role == role.guild.self_role:
        return f"@{BOT_HANDLE}"
    return f"@{role.name}" if is_handle(role) else _plain(role.name)


def _content(message: discord.Message | discord.MessageSnapshot) -> str:
    """Other bots often say everything in embeds."""
    embedded = (text for embed in message.embeds for text in (embed.title, embed.description))
    return message.content or "\n\n".join(text for text in embedded if text)


def _title(message: discord.Message, room: Room) -> str:
    """A forum post's title is often the question itself."""
    opens_post = isinstance(room, discord.Thread) and room.id == message.id
    return f"{escaped(str(room))}\n\n" if opens_post else ""


def _replied_to(message: discord.Message) -> discord.Message | discord.Object | None:
    """The message replied to, or only its id if Discord did not send it along."""
    reference = message.reference
    if message.type is not discord.MessageType.reply or not (reference and reference.message_id):
        return None
    found = reference.resolved
    return found if isinstance(found, discord.Message) else discord.Object(reference.message_id)


def _unread(message: discord.Message, parent: object) -> tuple[str, ...]:
    parts = {"the poll": message.poll, "the message replied to": isinstance(parent, discord.Object)}
    return tuple(name for name, present in parts.items() if present)
