"""Answering slash commands, clicks and forms, each of which Discord gives three seconds."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from math import inf

import discord
from cachetools import TTLCache

from labmates.adapters.discord.refusals import explained
from labmates.adapters.discord.rendering import Part
from labmates.bot.chat import RefusedError, UncertainError

log = logging.getLogger(__name__)

DEFER_SECONDS = 2.0
"""A form must be the first response, so deferring waits as long as is safe."""
_LIFETIME_SECONDS = 15 * 60
_EXPIRED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)


class Answer:
    """The private side of one interaction, from its arrival until nothing is left waiting."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.finished = asyncio.Event()
        self._thinking = False
        self._ours = True
        self._turn = asyncio.Lock()

    def leave(self) -> None:
        """Another worker had it first, and any response of ours would spoil theirs."""
        self._ours = False
        self.finished.set()

    async def attend(self) -> None:
        """Show "thinking…" if the bot is slow, and take it away if no private answer comes."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.finished.wait(), DEFER_SECONDS)
        try:
            with explained():
                await self._defer()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.finished.wait(), _LIFETIME_SECONDS - 60)
                await self._stop_thinking()
        except (RefusedError, UncertainError) as error:
            log.warning("Could not acknowledge an interaction. %s", error)

    async def tell(self, parts: Sequence[Part]) -> bool:
        """Show a message to the asker alone. False if the interaction has expired."""
        async with self._turn:
            try:
                for part in parts:
                    await self._show(part)
            except discord.HTTPException as error:
                if error.status not in _EXPIRED:
                    raise
                return False
            return True

    async def show_form(self, modal: discord.ui.Modal) -> bool:
        """Open a form, which only a first response can, and never one to another form."""
        async with self._turn:
            response = self.interaction.response
            if response.is_done() or self.interaction.type is discord.InteractionType.modal_submit:
                return False
            await response.send_modal(modal)
            return True

    async def _show(self, part: Part) -> None:
        extras, response = part.extras(), self.interaction.response
        if self._thinking:
            extras["attachments"] = extras.pop("files", [])
            await self.interaction.edit_original_response(content=part.signed, **extras)
            self._thinking = False
        else:
            send = self.interaction.followup.send if response.is_done() else response.send_message
            await send(part.signed, ephemeral=True, suppress_embeds=True, **extras)

    async def _defer(self) -> None:
        async with self._turn:
            if self._ours and not self.interaction.response.is_done():
                # Only what came from a message can be acknowledged without a trace.
                thinking = not (self.finished.is_set() and self.interaction.message)
                await self.interaction.response.defer(ephemeral=True, thinking=thinking)
                self._thinking = thinking

    async def _stop_thinking(self) -> None:
        async with self._turn:
            if self._thinking:
                self._thinking = False
                await self.interaction.delete_original_response()


class Interactions:
    """The interactions whose tokens still last, by id."""

    def __init__(self) -> None:
        self._answers = TTLCache[str, Answer](inf, _LIFETIME_SECONDS)
        self._attending: set[asyncio.Task[None]] = set()

    def open(self, interaction: discord.Interaction) -> Answer | None:
        """Start an interaction's clock. None if it is one that arrived before."""
        if str(interaction.id) in self._answers:
            return None
        answer = self._answers[str(interaction.id)] = Answer(interaction)
        task = asyncio.create_task(answer.attend())
        self._attending.add(task)
        task.add_done_callback(self._attending.discard)
        return answer

    def get(self, asked: str) -> Answer | None:
        """None for a typed message, and for an interaction from before a restart."""
        return self._answers.get(asked)

    async def close(self) -> None:
        """Leave nobody looking at "thinking…"."""
        for answer in list(self._answers.values()):
            answer.finished.set()
        await asyncio.gather(*self._attending)
