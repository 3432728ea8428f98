"""Slack's messages and events as the bot's."""

import asyncio
from datetime import UTC, datetime

from labmates.adapters.slack import emoji, files, mrkdwn
from labmates.adapters.slack.api import Payload
from labmates.adapters.slack.workspace import Workspace
from labmates.bot.events import (
    BOT_HANDLE,
    Attachment,
    Channel,
    Deleted,
    Edited,
    Event,
    Joined,
    Place,
    Reacted,
    Said,
    Sender,
)
from labmates.bot.views import escaped

_WRITTEN = {None, "file_share", "thread_broadcast", "me_message", "bot_message"}
"""The other subtypes are Slack's own remarks, such as that someone joined."""


def is_written(message: Payload) -> bool:
    """Whether a person or a bot wrote it."""
    signed = bool(message.get("user") or message.get("bot_id"))
    return message["type"] == "message" and message.get("subtype") in _WRITTEN and signed


def place_of(channel: Channel, message: Payload) -> Place:
    """Where a message is. A thread's first message is in the channel."""
    thread = message.get("thread_ts")
    return Place(
        channel=channel, thread=None if channel.direct or thread == message.get("ts") else thread
    )


class Reader:
    """Translates what Slack sends, looking up the people and files that it names."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    async def event(self, channel: str, event: Payload) -> Event | None:
        """What happened in a channel, or None if it is of no concern."""
        match event["type"], event.get("subtype"):
            case ("member_joined_channel", _) | ("message", "channel_join" | "group_join"):
                return await self._joined(channel, event)
            case "reaction_added" | "reaction_removed", _:
                return await self._reacted(channel, event)
            case "message", "message_deleted":
                return await self._deleted(channel, event["deleted_ts"], event)
            case "message", "message_changed":
                return await self._changed(channel, event)
        ours = (await self._workspace.installation()).wrote(event)
        return await self.said(channel, event) if is_written(event) and not ours else None

    async def said(self, channel: str, message: Payload) -> Said:
        """A message, with what it forwards and the files of both."""
        forwarded = [it for it in message.get("attachments", ()) if _is_forwarded(it)]
        found, sender, (text, people), (quoted, _), shared = await asyncio.gather(
            self._workspace.channel(channel),
            self._sender(message),
            self.text(message.get("text", "")),
            self.text("\n\n".join(map(_quotation, forwarded))),
            self._files(message, *forwarded),
        )
        replies = found.direct and message.get("thread_ts") != message["ts"]
        return Said(
            place=place_of(found, message),
            id=message["ts"],
            sender=sender,
            text=text,
            people=people,
            attachments=tuple(file for file in shared if isinstance(file, Attachment)),
            unread=tuple(file for file in shared if isinstance(file, str)),
            sent_at=datetime.fromtimestamp(float(message["ts"]), UTC),
            reply_to=message.get("thread_ts") if replies else None,
            quoted=quoted,
        )

    async def text(self, text: str) -> tuple[str, tuple[Sender, ...]]:
        """The text as Markdown, and the people whom it mentions."""
        bot = (await self._workspace.installation()).user
        users = [user for user in dict.fromkeys(mrkdwn.PERSON.findall(text)) if user != bot]
        people = await asyncio.gather(*map(self._workspace.person, users))
        handles = await self._workspace.handles() if mrkdwn.GROUP.search(text) else {}
        names = {person.id: escaped(person.name.replace("@", "")) for person in people}
        names |= {key: f"@{handle}" for key, handle in {**handles, bot: BOT_HANDLE}.items()}
        return mrkdwn.markdown(text, names), tuple(people)

    async def _sender(self, message: Payload) -> Sender:
        if bot := message.get("bot_id"):
            name = message.get("username") or message.get("bot_profile", {}).get("name") or bot
            return Sender(id=bot, name=name, is_bot=True)
        return await self._workspace.person(message["user"])

    async def _files(self, *messages: Payload) -> list[Attachment | str]:
        kept = (file for message in messages for file in _files_of(message))
        return [await files.attachment(self._workspace.api, file) for file in kept]

    async def _changed(self, channel: str, event: Payload) -> Event | None:
        message, previous = event["message"], event.get("previous_message", {})
        if message.get("subtype") == "tombstone":  # Deleted, but its replies remain.
            return await self._deleted(channel, message["ts"], event)
        # A new reply or a link's preview is a change too.
        same = message.get("text") == previous.get("text")
        same &= len(_files_of(message)) == len(_files_of(previous))
        if same or message.get("bot_id") or not is_written(message):
            return None
        before = (await self.text(previous["text"]))[0] if "text" in previous else None
        return Edited(message=await self.said(channel, message), previous_text=before)

    async def _deleted(self, channel: str, message: str, event: Payload) -> Deleted:
        found = await self._workspace.channel(channel)
        return Deleted(place=place_of(found, event.get("previous_message", {})), message=message)

    async def _reacted(self, channel: str, event: Payload) -> Reacted | None:
        character = emoji.character(event["reaction"])
        if character is None or event["item"]["type"] != "message":
            return None
        return Reacted(
            place=Place(channel=await self._workspace.channel(channel)),
            message=event["item"]["ts"],
            sender=await self._workspace.person(event["user"]),
            emoji=character,
            added=event["type"] == "reaction_added",
        )

    async def _joined(self, channel: str, event: Payload) -> Joined | None:
        if event["user"] != (await self._workspace.installation()).user:
            return None
        inviter = await self._workspace.person(event["inviter"]) if event.get("inviter") else None
        return Joined(place=Place(channel=await self._workspace.channel(channel)), inviter=inviter)


def _files_of(message: Payload) -> list[Payload]:
    return [file for file in message.get("files", ()) if file.get("mode") != "tombstone"]


def _is_forwarded(attachment: Payload) -> bool:
    return bool(attachment.get("is_share") or attachment.get("is_msg_unfurl"))


def _quotation(forwarded: Payload) -> str:
    return f"{forwarded.get('author_name') or 'Someone'}: {forwarded.get('text', '')}"
