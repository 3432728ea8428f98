"""Application commands, buttons and forms, each of which becomes a command line."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

import discord
from discord import app_commands

from labmates.adapters.discord import reading
from labmates.adapters.discord.directory import Directory, Room
from labmates.adapters.discord.interactions import Interactions
from labmates.bot.chat import CommandEntry, Listener
from labmates.bot.events import Invoked, Sender
from labmates.bot.views import shortened

_MAX_SHORTCUTS = 5
_MAX_DESCRIPTION_CHARACTERS = 100
_MAX_PEOPLE = 50


class Commands:
    """Lists the bot's commands in Discord, and hands over each use of one."""

    def __init__(self, listener: Listener, directory: Directory, waiting: Interactions) -> None:
        self._listener = listener
        self._directory = directory
        self._waiting = waiting

    def add_to(self, tree: app_commands.CommandTree) -> None:
        """A slash command for each row of the table, and a message's menu for its shortcuts."""
        entries = self._listener.commands()
        for entry in entries:
            tree.add_command(self._slash_command(entry))
        for entry in [entry for entry in entries if entry.shortcut][:_MAX_SHORTCUTS]:
            tree.add_command(self._shortcut(entry))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A click or a submitted form. Its id holds its command, so it outlives the process."""
        data = cast("dict[str, Any]", interaction.data)
        prefix, _, command = data.get("custom_id", "").partition(":")
        if interaction.type is discord.InteractionType.component:
            message = interaction.message
            on = message.id if message and not message.flags.ephemeral else None
            await self._invoke(interaction, command or data["values"][0], on=on)
        elif interaction.type is discord.InteractionType.modal_submit:
            fields = [label["component"] for label in data["components"]]
            await self._invoke(interaction, command, on=int(prefix or 0), fields=fields)

    def _slash_command(self, entry: CommandEntry) -> app_commands.Command[Any, ..., None]:
        # discord.py reads a command's options from its callback's signature.
        async def bare(interaction: discord.Interaction) -> None:
            await with_file(interaction)

        async def with_text(interaction: discord.Interaction, text: str = "") -> None:
            await with_file(interaction, text)

        async def with_file(
            interaction: discord.Interaction, text: str = "", file: discord.Attachment | None = None
        ) -> None:
            await self._invoke(interaction, f"/{entry.name} {text}", files=[file] if file else [])

        callback: Any = with_file if entry.takes_files else with_text if entry.arguments else bare
        if entry.takes_files:
            app_commands.describe(file="A paper, a draft, a photograph or another file")(callback)
        if callback is not bare:
            usage = shortened(entry.arguments or "TEXT", _MAX_DESCRIPTION_CHARACTERS)
            app_commands.describe(text=usage)(callback)
        summary = shortened(entry.summary, _MAX_DESCRIPTION_CHARACTERS)
        return app_commands.Command(name=entry.name, description=summary, callback=callback)

    def _shortcut(self, entry: CommandEntry) -> app_commands.ContextMenu:
        async def run(interaction: discord.Interaction, message: discord.Message) -> None:
            files = message.attachments if entry.takes_files else []
            await self._invoke(interaction, f"/{entry.name}", on=message.id, files=files)

        return app_commands.ContextMenu(name=entry.shortcut or entry.name, callback=run)

    async def _invoke(
        self,
        interaction: discord.Interaction,
        line: str,
        *,
        on: int | None = None,
        files: Sequence[discord.Attachment] = (),
        fields: Sequence[dict[str, Any]] | None = None,
    ) -> None:
        if not (answer := self._waiting.open(interaction)):
            return
        try:
            room = await self._room(interaction, on)
            people = await self._people(line, fields or (), room)
            event = Invoked(
                place=await self._directory.place(room),
                id=str(interaction.id),
                sender=await self._directory.sender(interaction.user, room),
                text=reading.written(line, room, people),
                people=reading.others(people, room),
                attachments=reading.attachments(files),
                on=str(on) if on else None,
                values=None if fields is None else dict(_values(fields)),
            )
            if not await self._listener.receive(event):
                answer.leave()
        except BaseException:
            answer.finished.set()
            raise

    async def _room(self, interaction: discord.Interaction, on: int | None) -> Room:
        """A thread's first message stays in the channel, yet belongs to the thread."""
        room = await self._directory.room(interaction.channel_id or 0)
        thread = room.get_thread(on) if on and isinstance(room, discord.TextChannel) else None
        return thread or room

    async def _people(
        self, line: str, fields: Sequence[dict[str, Any]], room: Room
    ) -> list[Sender]:
        ids = re.findall(r"<@!?(\d{1,19})>", line)
        for field in fields:
            if field["type"] == discord.ComponentType.user_select.value:
                ids += field.get("values") or ()
        distinct = list(dict.fromkeys(ids))[:_MAX_PEOPLE]
        found = await asyncio.gather(*(self._directory.person(int(id_), room) for id_ in distinct))
        return [person for person in found if person]


def _values(fields: Sequence[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for field in fields:
        yield field["custom_id"], field.get("value") or " ".join(field.get("values") or ())
