"""Discord's errors, as the bot's own."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import aiohttp
import discord

from labmates.adapters.discord.directory import Room
from labmates.bot.chat import RefusedError, UncertainError


class Code(IntEnum):
    """The JSON error codes that the adapter tells apart."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    TOO_LARGE = 40005
    TAG_REQUIRED = 40067
    MISSING_ACCESS = 50001
    DIRECT_MESSAGES_CLOSED = 50007
    INVALID_BODY = 50035
    THREAD_EXISTS = 160004
    THREAD_LOCKED = 160005


LOCKED = "That thread is locked. Unlock it, or ask again in a new one."
_NO_ANSWER = "Discord did not answer. Try again in a minute."
_EXPLANATIONS: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: "That thread or channel was deleted. Ask again in another.",
    Code.UNKNOWN_MESSAGE: "That message was deleted. Ask again in a new one.",
    Code.TOO_LARGE: "The file is larger than Discord takes here. Get it with the labmates command.",
    Code.TAG_REQUIRED: "This forum requires a tag. Start the post yourself and mention me in it.",
    Code.MISSING_ACCESS: "I cannot see that channel. Give my role the View Channel permission.",
    Code.DIRECT_MESSAGES_CLOSED: "I may not message you. Allow direct messages from our server.",
    Code.THREAD_LOCKED: LOCKED,
}
_DOUBLES_IF_RESENT = re.compile(r"/(webhooks/\d+/[^/]+|channels/\d+/threads|guilds/\d+/roles)$")


@contextmanager
def explained() -> Iterator[None]:
    """Raise `RefusedError` or `UncertainError` for whatever a request raises."""
    # The causes are left out of tracebacks, as they can hold a webhook's token.
    try:
        yield
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise UncertainError(_NO_ANSWER) from None
        reason = " ".join(error.text.split())
        unknown = f"Discord refused: {reason} (error {error.code}). Tell whoever runs the bot."
        raise RefusedError(_EXPLANATIONS.get(error.code, unknown)) from None
    except aiohttp.ClientError, OSError:
        raise UncertainError(_NO_ANSWER) from None


def require(channel: Room, *permissions: str) -> None:
    """Name the permissions that the bot lacks here, which Discord's own refusal would not."""
    if isinstance(channel, discord.DMChannel):
        return
    granted = channel.permissions_for(channel.guild.me)
    needed = permissions if granted.view_channel else ("view_channel",)
    if missing := [name for name in needed if not getattr(granted, name)]:
        names = " and ".join(_as_shown(name) for name in missing)
        where = channel.parent if isinstance(channel, discord.Thread) else channel
        raise RefusedError(f"I lack the permission {names} in #{where}. An admin can grant it.")


def _as_shown(permission: str) -> str:
    return permission.replace("_", " ").title().replace(" In ", " in ")


def never_resend() -> aiohttp.TraceConfig:
    """Stop discord.py from repeating a request that may have worked and carries no nonce."""

    async def check(
        _session: object,
        _context: object,
        request: aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams,
    ) -> None:
        if request.method != "POST" or not _DOUBLES_IF_RESENT.search(request.url.path):
            return
        if isinstance(request, aiohttp.TraceRequestExceptionParams):
            if isinstance(request.exception, OSError):
                raise UncertainError(_NO_ANSWER) from None
        elif request.response.status >= 500:
            request.response.close()
            raise UncertainError(_NO_ANSWER)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    trace.on_request_exception.append(check)
    return trace
