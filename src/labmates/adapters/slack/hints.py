"""Telling people how to type a command that a message names. To Slack, `/map` alone is unknown."""

import re

from labmates.adapters.slack.manifest import commands
from labmates.bot.events import BOT_HANDLE
from labmates.bot.views import Message

_BARE_COMMAND = re.compile(rf"(?<![^\s`])(?<!{BOT_HANDLE} )/([a-z]+)(?![\w/]|\.\w)")


def with_typing_hint(message: Message) -> Message:
    """The message, with a footnote if it is the bot's own and names a command."""
    known = {entry.name for entry in commands()}
    words = _BARE_COMMAND.findall("\n".join([message.text, *message.footnotes]))
    if message.speaker or not (named := [word for word in words if word in known]):
        return message
    hint = f"In Slack, mention me before a command: `@{BOT_HANDLE} /{named[0]}`"
    return message.model_copy(update={"footnotes": (*message.footnotes, hint)})
