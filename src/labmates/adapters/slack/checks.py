"""Checks of the app's tokens and scopes. Each failure names its fix."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from labmates.adapters.slack.api import Api, SlackRefusedError, lacking
from labmates.adapters.slack.manifest import SCOPES
from labmates.adapters.slack.workspace import Installation
from labmates.errors import LabmatesError

_FIXES = {
    "SLACK_BOT_TOKEN": "Copy the Bot User OAuth Token (xoxb-…) from the app's Install App page.",
    "SLACK_APP_TOKEN": (
        "Under Basic Information, generate an App-Level Token (xapp-…) with connections:write."
    ),
}


async def check_bot_token(token: str, api_url: str | None = None) -> Installation:
    """The workspace and the scopes of a bot token that works."""
    _check_shape("SLACK_BOT_TOKEN", token, "xoxb")
    with explained("SLACK_BOT_TOKEN"):
        return await Installation.of(Api(token, api_url))


def check_scopes(installation: Installation) -> None:
    """Name the scopes that the bot needs and was not granted."""
    if missing := [scope for scope in SCOPES if scope not in installation.scopes]:
        raise LabmatesError(lacking(", ".join(missing)))


async def check_app_token(token: str, api_url: str | None = None) -> str:
    """The address of a socket for an app-level token that works. Nothing connects to it."""
    _check_shape("SLACK_APP_TOKEN", token, "xapp")
    with explained("SLACK_APP_TOKEN"):
        return str((await Api(None, api_url).apps_connections_open(app_token=token.strip()))["url"])


@contextmanager
def explained(setting: str) -> Iterator[None]:
    """Blame a refusal on the token in this setting."""
    try:
        yield
    except SlackRefusedError as error:
        raise LabmatesError(f"Slack refused {setting} ({error.code}). {_FIXES[setting]}") from None


def _check_shape(setting: str, token: str, prefix: str) -> None:
    if not re.fullmatch(rf"{prefix}-[!-~]+", token.strip()):
        raise LabmatesError(
            f"{setting} is not a token that begins with {prefix}-. {_FIXES[setting]}"
        )
