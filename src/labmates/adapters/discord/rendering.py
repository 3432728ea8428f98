"""The bot's messages and forms as Discord's text, components and modals."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import zip_longest
from typing import Any

import discord
from discord import ui

from labmates.adapters.discord.dialect import DiscordDialect
from labmates.adapters.markdown import packed
from labmates.bot.views import MAX_CHOICES, MAX_FIELD_CHARACTERS, Button, File, Form, Input, Message

_MAX_NAME_CHARACTERS = 80
_ROOM = 1_800
"""Of a message's 2,000 characters; the rest is for a persona's name, where the bot posts for it."""
_FILES_PER_MESSAGE = 10
_SMALL = "-# "
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
_DIALECT = DiscordDialect()


@dataclass(frozen=True)
class Part:
    """One Discord message."""

    content: str
    tag: str
    """Made from the delivery's key: the nonce, and the start of each component's id."""
    name: str = ""
    """The persona who speaks."""
    files: Sequence[File] = ()
    buttons: Sequence[Button] = ()
    more: Sequence[Button] = ()

    @property
    def signed(self) -> str:
        """The content as the bot posts it under its own name."""
        return f"**{_DIALECT.text(self.name)}**\n{self.content}" if self.name else self.content

    def extras(self) -> dict[str, Any]:
        """The files and the view, as arguments for any of discord.py's ways to send."""
        files = [
            discord.File(io.BytesIO(file.content), file.name, description=file.alt[:1024] or None)
            for file in self.files
        ]
        view = self._view() if self.buttons or self.more else None
        return {name: value for name, value in (("files", files), ("view", view)) if value}

    def _view(self) -> ui.View:
        view = ui.View(timeout=None)
        for index, button in enumerate(self.buttons):
            custom_id = f"{self.tag}{index}:{button.command}"
            style = _STYLES[button.style]
            view.add_item(ui.Button(label=button.label, custom_id=custom_id, style=style))
        if self.more:
            options = [discord.SelectOption(label=b.label, value=b.command) for b in self.more]
            view.add_item(ui.Select(custom_id=f"{self.tag}:", placeholder="More", options=options))
        # A click is understood from its id alone, so discord.py need not remember the view.
        view.stop()
        return view


def parts(message: Message, key: str) -> list[Part]:
    """The message in as many parts as it takes, with its files and buttons at the end."""
    *texts, last_text = _texts(message) or ["" if message.files else "…"]
    batches = discord.utils.as_chunks(message.files, _FILES_PER_MESSAGE)
    contents = zip_longest([*texts, last_text], [*([] for _ in texts), *batches])
    name = message.speaker.name[:_MAX_NAME_CHARACTERS] if message.speaker else ""
    *first, last = (
        Part(text or "", sha256(f"{key} {index}".encode()).hexdigest()[:16], name, files or ())
        for index, (text, files) in enumerate(contents)
    )
    return [*first, replace(last, buttons=message.buttons, more=message.more)]


def _texts(message: Message) -> list[str]:
    label = [_SMALL + _DIALECT.text(message.label)[: _ROOM // 2]] if message.label else []
    body = _DIALECT.parts(message.text, _ROOM - sum(len(line) + 1 for line in label))
    footnotes = [line for footnote in message.footnotes for line in _small(footnote)]
    texts = packed([*label, *body[:1]], _ROOM) + body[1:]
    return texts[:-1] + packed([*texts[-1:], *footnotes], _ROOM)


def _small(markdown: str) -> list[str]:
    shown = _DIALECT.parts(markdown, _ROOM - len(_SMALL))
    return [_SMALL + line for part in shown for line in part.splitlines() if line]


def modal(form: Form, on: str | None) -> ui.Modal:
    """A form whose id holds its command and the message that it is about."""
    shown = ui.Modal(title=form.title, custom_id=f"{on or ''}:{form.command}")
    for field in form.inputs:
        hint = field.hint or None
        shown.add_item(ui.Label(text=field.label, description=hint, component=_control(field)))
    shown.stop()
    return shown


def _control(field: Input) -> ui.Item[ui.Modal]:
    common: dict[str, Any] = {"custom_id": field.name, "required": field.required}
    if field.kind == "choice":
        options = [
            discord.SelectOption(label=c.label, value=c.value, default=c.value == field.value)
            for c in field.choices
        ]
        return ui.Select(options=options, min_values=int(field.required), **common)
    if field.kind == "people":
        chosen = [discord.Object(int(person)) for person in field.value.split()]
        return ui.UserSelect(
            default_values=chosen, min_values=int(field.required), max_values=MAX_CHOICES, **common
        )
    style = discord.TextStyle.paragraph if field.kind == "paragraph" else discord.TextStyle.short
    return ui.TextInput(
        style=style, default=field.value or None, max_length=MAX_FIELD_CHARACTERS, **common
    )
