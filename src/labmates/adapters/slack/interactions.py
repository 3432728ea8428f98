"""Slash commands, buttons, shortcuts and forms, each as a command line.

An invocation's id is its `trigger_id`, and a modal carries its origin, so both outlive a restart.
"""

import asyncio
from typing import Any

from pydantic import BaseModel

from labmates.adapters.slack import blocks
from labmates.adapters.slack.api import Payload, respond
from labmates.adapters.slack.mrkdwn import encoded
from labmates.adapters.slack.reactions import Reactions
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

    def __init__(self, workspace: Workspace, reactions: Reactions, listener: Listener) -> None:
        self._workspace = workspace
        self._reactions = reactions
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
            # This reaches a person even in a channel that the bot is not in.
            await respond(body["response_url"], encoded(str(error)))

    async def _command(self, body: Payload) -> None:
        text, people = await Reader(self._workspace).text(body["text"])
        origin = Origin(command="/" + (text.lstrip("/") or "help"), channel=body["channel_id"])
        await self._invoke(origin, body, people=people)

    async def _press(self, body: Payload) -> None:
        action, container = body["actions"][0], body["container"]
        origin = Origin(
            command=(action.get("selected_option") or action)["value"],
            channel=container["channel_id"],
            thread=container.get("thread_ts") or body.get("message", {}).get("thread_ts"),
            on=None if container.get("is_ephemeral") else container["message_ts"],
        )
        await self._invoke(origin, body)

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
        await self._workspace.api.views_open(trigger_id=body["trigger_id"], view=view)

    async def _submit(self, body: Payload) -> None:
        origin = Origin.model_validate_json(body["view"]["private_metadata"])
        fields = body["view"]["state"].get("values", {})
        values = {name: blocks.field_value(field["value"]) for name, field in fields.items()}
        await self._invoke(origin, body, values=values or None)

    async def _invoke(self, origin: Origin, body: Payload, **details: Any) -> None:  # noqa: ANN401
        channel, sender = await asyncio.gather(
            self._workspace.channel(origin.channel),
            self._workspace.person(body.get("user_id") or body["user"]["id"]),
        )
        invoked = Invoked(
            place=Place(channel=channel, thread=None if channel.direct else origin.thread),
            id=body["trigger_id"],
            sender=sender,
            text=origin.command,
            on=origin.on,
            **details,
        )
        # Taking back an answer through a button's address would delete the button's own message.
        self._reactions.expect(invoked, body["response_url"] if "command" in body else None)
        await self._listener.receive(invoked)
