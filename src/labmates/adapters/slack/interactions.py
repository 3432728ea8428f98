"""Slash commands, buttons, shortcuts and forms, each as a command line.

An invocation's id is its `trigger_id`, and a modal carries its own origin, so nothing is kept here
and all of them work after a restart.
"""

import asyncio

from pydantic import BaseModel
from slack_sdk.webhook.async_client import AsyncWebhookClient

from labmates.adapters.slack import blocks
from labmates.adapters.slack.api import Api, Payload, sdk_log, translated_errors
from labmates.adapters.slack.mrkdwn import encoded
from labmates.adapters.slack.reading import Reader
from labmates.adapters.slack.workspace import Workspace
from labmates.bot.chat import Listener
from labmates.bot.events import Invoked, Place
from labmates.bot.views import escaped
from labmates.errors import LabmatesError, UsageError


class Origin(BaseModel, frozen=True):
    """What was invoked, and where."""

    command: str
    channel: str
    thread: str | None = None
    on: str | None = None


class Interactions:
    """Hands what people click and submit to the bot."""

    def __init__(self, api: Api, workspace: Workspace, reader: Reader, listener: Listener) -> None:
        self._api = api
        self._workspace = workspace
        self._reader = reader
        self._listener = listener

    async def receive(self, body: Payload) -> None:
        """Handle an interaction of any kind. A failure is shown to its person."""
        try:
            match body.get("type"):
                case "block_actions":
                    await self._press(body)
                case "message_action":
                    await self._confirm(body)
                case "view_submission":
                    await self._submit(body)
                case _:
                    await self._command(body)
        except LabmatesError as error:
            if not body.get("response_url"):
                raise
            await self._respond(body["response_url"], str(error))

    async def _command(self, body: Payload) -> None:
        text, people = await self._reader.text(body["text"])
        origin = Origin(command="/" + (text.lstrip("/") or "help"), channel=body["channel_id"])
        invoked = await self._invoked(origin, body["user_id"], body["trigger_id"])
        await self._listener.receive(invoked.model_copy(update={"people": people}))

    async def _press(self, body: Payload) -> None:
        action, container = body["actions"][0], body["container"]
        origin = Origin(
            command=(action.get("selected_option") or action)["value"],
            channel=container["channel_id"],
            thread=container.get("thread_ts") or body.get("message", {}).get("thread_ts"),
            on=None if container.get("is_ephemeral") else container["message_ts"],
        )
        await self._listener.receive(
            await self._invoked(origin, body["user"]["id"], body["trigger_id"])
        )

    async def _confirm(self, body: Payload) -> None:
        """Slack asks that a shortcut be confirmed before it acts."""
        entry = next(
            (it for it in self._listener.commands() if it.name == body["callback_id"]), None
        )
        if entry is None or entry.shortcut is None:
            raise UsageError("That shortcut is out of date. Update the Slack app's manifest.")
        channel = await self._workspace.channel(body["channel"]["id"])
        thread, on = body["message"].get("thread_ts"), body["message"]["ts"]
        origin = Origin(command=f"/{entry.name}", channel=channel.id, thread=thread, on=on)
        summary = blocks.sections(escaped(entry.summary))
        view = blocks.modal(entry.shortcut, "Go", summary, origin.model_dump_json())
        await self._api.views_open(trigger_id=body["trigger_id"], view=view)

    async def _submit(self, body: Payload) -> None:
        origin = Origin.model_validate_json(body["view"]["private_metadata"])
        fields = body["view"]["state"].get("values", {})
        values = {name: blocks.field_value(field["value"]) for name, field in fields.items()}
        invoked = await self._invoked(origin, body["user"]["id"], body["trigger_id"])
        picked = [user for f in fields.values() for user in f["value"].get("selected_users") or ()]
        people = tuple(await asyncio.gather(*map(self._workspace.person, picked)))
        await self._listener.receive(
            invoked.model_copy(update={"values": values or None, "people": people})
        )

    async def _invoked(self, origin: Origin, user: str, trigger: str) -> Invoked:
        channel, sender = await asyncio.gather(
            self._workspace.channel(origin.channel), self._workspace.person(user)
        )
        place = Place(channel=channel, thread=None if channel.direct else origin.thread)
        return Invoked(place=place, id=trigger, sender=sender, text=origin.command, on=origin.on)

    async def _respond(self, address: str, text: str) -> None:
        """This reaches a person even in a channel that the bot is not in."""
        hook = AsyncWebhookClient(address, logger=sdk_log, retry_handlers=[])
        with translated_errors():
            await hook.send(text=encoded(text), response_type="ephemeral", replace_original=False)
