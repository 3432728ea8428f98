"""What the bot does in Slack."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from functools import partial

from labmates.adapters.marks import Marks
from labmates.adapters.slack import blocks, files
from labmates.adapters.slack.api import Payload, SlackRefusedError
from labmates.adapters.slack.emoji import name_of
from labmates.adapters.slack.hints import with_typing_hint
from labmates.adapters.slack.interactions import Origin
from labmates.adapters.slack.reactions import Reactions
from labmates.adapters.slack.reading import Reader, is_written
from labmates.adapters.slack.workspace import PLATFORM, Workspace
from labmates.bot.chat import RefusedError
from labmates.bot.events import Attachment, Channel, Invoked, Place, Said, Written
from labmates.bot.views import Form, Message, Speaker, linked

_CLOCK_SKEW_SECONDS = 300
_SPENT_TRIGGERS = {"expired_trigger_id", "exchanged_trigger_id", "invalid_trigger_id"}


class SlackChat:
    """The `Chat` port for Slack."""

    platform = PLATFORM
    open_to_all = True
    home = None
    settle_seconds = 3.0

    def __init__(self, workspace: Workspace, marks: Marks, reactions: Reactions) -> None:
        self._api = workspace.api
        self._workspace = workspace
        self._reader = Reader(workspace)
        self._marks = marks
        self._reactions = reactions

    async def send(self, place: Place, message: Message, key: str) -> list[str]:
        """Post a message, and then its files."""
        return await self._post(place, message, key, posted=[])

    async def resume(self, place: Place, message: Message, key: str, since: datetime) -> list[str]:
        """Post the parts and files that an earlier attempt did not."""
        wrote = (await self._workspace.installation()).wrote
        recent = await self._messages(place, oldest=since.timestamp() - _CLOCK_SKEW_SECONDS)
        return await self._post(place, message, key, posted=list(filter(wrote, recent)))

    async def _post(
        self, place: Place, message: Message, key: str, posted: list[Payload]
    ) -> list[str]:
        # Slack may drop a message's metadata, but it always keeps a block's id.
        known = {block.get("block_id"): it["ts"] for it in posted for block in it.get("blocks", ())}
        ids = []
        for index, part in enumerate(blocks.posts(with_typing_hint(message))):
            mark = part["blocks"][0]["block_id"] = f"{key}:{index}"
            ids.append(
                known.get(mark) or await self._post_part(place.channel.id, place.thread, part)
            )
        later = (it for it in posted if float(it["ts"]) > float(ids[-1]))
        shared = {file.get("title") for it in later for file in it.get("files", ())}
        for file in message.files:
            if file.name not in shared:
                await files.upload(self._api, file, place.channel.id, place.thread, message.speaker)
        return ids

    async def _post_part(self, channel: str, thread: str | None, part: Payload) -> str:
        reply = await self._api.chat_postMessage(
            channel=channel, thread_ts=thread, unfurl_links=False, unfurl_media=False, **part
        )
        return str(reply["ts"])

    async def tell(self, asker: Written, message: Message) -> bool:
        """Show an ephemeral message. It can hold no files, so they go in a direct message."""
        if message.files:
            message = await self._hand_over_files(asker, message)
        try:
            thread = await self._visible_thread(asker)
            for part in blocks.posts(with_typing_hint(message)):
                await self._api.chat_postEphemeral(
                    channel=asker.place.channel.id, user=asker.sender.id, thread_ts=thread, **part
                )
        except RefusedError:
            # A button would act on the direct conversation, which is another project.
            if message.kind != "error" or message.buttons:
                raise
            note = linked("Where you asked", self.link(asker.place))
            for part in blocks.posts(message.model_copy(update={"footnotes": (note,)})):
                await self._post_part(await self._direct_channel(asker), None, part)
        return True

    async def _hand_over_files(self, asker: Written, message: Message) -> Message:
        direct = await self._direct_channel(asker)
        for file in message.files:
            await files.upload(self._api, file, direct, None, message.speaker)
        note = () if asker.place.channel.direct else ("Sent to you in a direct message.",)
        return message.model_copy(update={"files": (), "footnotes": (*message.footnotes, *note)})

    async def _direct_channel(self, asker: Written) -> str:
        return str((await self._api.conversations_open(users=asker.sender.id))["channel"]["id"])

    async def _visible_thread(self, asker: Written) -> str | None:
        """Slack never shows an ephemeral message in a thread that has no replies."""
        channel, thread = asker.place.channel.id, asker.place.thread
        about = asker.on if isinstance(asker, Invoked) else asker.id
        if thread is None or about not in {thread, None}:
            return thread
        with suppress(RefusedError):
            reply = await self._api.conversations_replies(channel=channel, ts=thread, limit=1)
            if reply["messages"][0].get("reply_count"):
                return thread
        return None

    async def show_form(self, asker: Written, form: Form) -> bool:
        """Open a modal, which takes a click made within the last three seconds."""
        if not isinstance(asker, Invoked):
            return False
        channel, thread = asker.place.channel.id, asker.place.thread
        origin = Origin(command=form.command, channel=channel, thread=thread, on=asker.on)
        fields = map(blocks.field, form.inputs)
        view = blocks.modal(form.title, form.submit, fields, origin.model_dump_json())
        try:
            await self._api.views_open(trigger_id=asker.id, view=view)
        except SlackRefusedError as error:
            if error.code not in _SPENT_TRIGGERS:
                raise
            return False
        return True

    def finished(self, asker: Written) -> None:
        """Later work in its channel is not this click's or command's."""
        self._reactions.forget(asker)

    async def thread_on(self, channel: Channel, message: str, title: str) -> str:  # noqa: ARG002
        """A thread is named by its first message, and begins with the first reply."""
        return message

    async def open_thread(
        self,
        channel: Channel,
        title: str,  # noqa: ARG002
        opening: Message,
        key: str,
        since: datetime | None,
    ) -> tuple[str, list[str]]:
        """Post in the channel. Slack's threads have no titles."""
        place = Place(channel=channel)
        ids = await (
            self.resume(place, opening, key, since) if since else self.send(place, opening, key)
        )
        return ids[0], ids

    async def delete(self, place: Place, messages: Sequence[str]) -> None:
        """Remove what Slack lets the bot remove."""
        for message in messages:
            with suppress(RefusedError):
                await self._api.chat_delete(channel=place.channel.id, ts=message)

    async def history(self, place: Place) -> list[Said]:
        """What people and bots wrote in a thread."""
        written = filter(is_written, await self._messages(place)) if place.thread else ()
        return [await self._reader.said(place.channel.id, message) for message in written]

    async def _messages(self, place: Place, oldest: float = 0) -> list[Payload]:
        found = self._api.messages(place.channel.id, place.thread, oldest)
        # Each page of a thread may begin with its first message again.
        return list({message["ts"]: message async for message in found}.values())

    async def download(self, attachment: Attachment) -> bytes:
        """A file's content."""
        return await files.download(self._api, attachment)

    def react(self, place: Place, message: str, emoji: str) -> None:
        """Queue a reaction."""
        self._reactions.add(place.channel.id, message, name_of(emoji))

    def working(self, place: Place, message: str | None) -> AbstractContextManager[None]:
        """Show 👀 for as long as the block lasts."""
        return self._reactions.working(place, message)

    def offer_handles(self, channel: Channel, speakers: Sequence[Speaker]) -> None:
        """Queue making user groups, which belong to the whole workspace."""
        self._marks.queue(channel.space, partial(self._workspace.offer_handles, speakers))

    def link(self, place: Place, message: str | None = None) -> str:
        """The permalink, made here to save asking Slack for it."""
        address = f"{self._workspace.url}archives/{place.channel.id}"
        if target := message or place.thread:
            address += "/p" + target.replace(".", "")
        if place.thread and target != place.thread:
            address += f"?thread_ts={place.thread}&cid={place.channel.id}"
        return address
