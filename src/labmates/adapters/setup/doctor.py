"""`labmates doctor`: a check of everything, with the fix for each fault."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

import typer

from labmates.adapters.app import progress
from labmates.adapters.platforms import slack_tokens
from labmates.adapters.serving import NO_MODEL, NO_PLATFORM
from labmates.adapters.setup import checks
from labmates.bot.failures import as_told
from labmates.bot.views import counted
from labmates.errors import LabmatesError
from labmates.personas.models.catalogue import Catalogue
from labmates.settings import ENV_FILE, Settings

_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


class Check(NamedTuple):
    """One line of the report."""

    subject: str
    run: Callable[[], Awaitable[str]]
    vital: bool = True
    """If not, labmates works without it."""


def doctor() -> int:
    """Print a line for each check, and return the exit status."""
    faults = asyncio.run(_count_faults(Settings.from_environment()))
    typer.echo(f"\n{counted(faults, 'fault')} to fix." if faults else "\nNothing is wrong.")
    return int(faults > 0)


async def _count_faults(settings: Settings) -> int:
    faults = 0
    for check in (*_on_this_machine(settings), *_of_models(settings), *_of_platforms(settings)):
        try:
            verdict, line = "ok", await check.run()
        except Exception as error:  # noqa: BLE001 - one fault must not hide the next
            verdict, line = "FAIL" if check.vital else "note", str(as_told(error))
        faults += verdict == "FAIL"
        typer.echo(f"{typer.style(verdict.ljust(4), _COLOURS[verdict])}  {check.subject}: {line}")
    return faults


def _on_this_machine(settings: Settings) -> Iterator[Check]:
    if ENV_FILE.exists() and os.name == "posix":
        yield Check(str(ENV_FILE), _kept_private)
    yield Check("Data folder", partial(checks.data_folder, settings))
    yield Check("Database", partial(checks.database, settings))
    if settings.qdrant_url:
        yield Check("Qdrant", partial(checks.qdrant, settings))
    if key := settings.openalex_api_key:
        yield Check("Paper search", partial(checks.openalex, settings, key.get_secret_value()))
    yield Check("Fonts", checks.fonts, vital=False)


def _of_models(settings: Settings) -> Iterator[Check]:
    yield Check("Embedding model", partial(checks.embedder, settings))
    if not settings.model:
        yield Check("Model", partial(_lacking, NO_MODEL), vital=_joins_a_platform(settings))
        return
    for name in (models := Catalogue(settings, progress)).names:
        yield Check("Model", partial(checks.model, models, name))
    if models.fallback:
        yield Check("Fallback model", partial(checks.model, models.fallback))


def _of_platforms(settings: Settings) -> Iterator[Check]:
    if not _joins_a_platform(settings):
        yield Check("Platforms", partial(_lacking, NO_PLATFORM), vital=False)
    try:
        if tokens := slack_tokens(settings):
            yield Check("Slack bot token", partial(checks.slack_bot, settings, tokens[0]))
            yield Check("Slack app token", partial(checks.slack_app, settings, tokens[1]))
    except LabmatesError as error:
        yield Check("Slack", partial(_lacking, str(error)))
    if settings.discord_token:
        token = settings.discord_token.get_secret_value()
        yield Check("Discord token", partial(checks.discord_app, token))
        yield Check("Discord servers", partial(checks.discord_servers, token))


def _joins_a_platform(settings: Settings) -> bool:
    return bool(settings.slack_bot_token or settings.slack_app_token or settings.discord_token)


async def _kept_private() -> str:
    if ENV_FILE.stat().st_mode & 0o007:
        raise LabmatesError(f"Every user can read its tokens. Run: chmod 600 {ENV_FILE}")
    return "other users cannot read it"


async def _lacking(fix: str) -> str:
    raise LabmatesError(fix)
