"""`labmates init`: a few questions, each answer checked and then saved in `.env`."""

import asyncio
import os
import re
import sys
from collections.abc import Awaitable, Callable
from functools import partial

import typer
from dotenv import dotenv_values, set_key
from pydantic import SecretStr

from labmates.adapters.setup import checks
from labmates.errors import LabmatesError
from labmates.personas.models.catalogue import Catalogue
from labmates.settings import BUILT_IN_MODEL, ENV_FILE, LOCAL, Settings

_PLACES = "slack", "discord", "both", "terminal"
_SLACK = """
Slack
1. Open this link, which holds the app's manifest. Pick your workspace and press Create.

{link}

2. Under Install App, install it, and copy the Bot User OAuth Token."""
_SLACK_SOCKET = "3. Under Basic Information, generate an App-Level Token with connections:write."
_DISCORD = """
Discord
1. At {portal}, press New Application.
2. On its Bot page, switch on Message Content Intent and save.
3. Press Reset Token, and copy the token."""
_MODEL = """
Model
Give any name that LiteLLM knows (https://docs.litellm.ai/docs/providers):
  openai/MODEL, anthropic/MODEL, gemini/MODEL   hosted, with a key
  ollama_chat/MODEL                             Ollama
  openai/MODEL and an endpoint                  vLLM, or a campus gateway
  built-in                                      free and offline, but too weak for real advice"""
_OPENALEX = """
Paper search
OpenAlex allows about 100 searches a day for all who share your address, and 1,000 with a free
key from https://openalex.org/settings/api."""


def init() -> None:
    """Ask, check and save. Whatever else `.env` holds stays as it is."""
    overriding = dict(os.environ)
    wizard = _Wizard(Settings.from_environment())
    with wizard.runner:
        place = _place(wizard.settings)
        if place in {"slack", "both"}:
            wizard.slack()
        if place in {"discord", "both"}:
            wizard.discord()
        wizard.model()
        wizard.openalex()
    typer.echo(f"\nSaved in {ENV_FILE.resolve()}, which only you can read.")
    for name, value in wizard.saved.items():
        if overriding.get(name, value) != value:
            typer.echo(f"{name} is also set in your environment, which wins. Run: unset {name}")
    next_step = "labmates chat" if place == "terminal" else "labmates serve"
    typer.echo(f"Now run this, in this folder: {next_step}")
    if place in {"slack", "both"}:
        typer.echo("Then, in a Slack channel: /invite @labmates")


def _place(settings: Settings) -> str:
    slack, discord = settings.slack_bot_token, settings.discord_token
    usual = "both" if slack and discord else "discord" if discord else "slack"
    while True:
        typed = typer.prompt(f"Where will you use labmates? ({', '.join(_PLACES)})", usual)
        if fitting := [place for place in _PLACES if place.startswith(typed.strip().lower())]:
            return fitting[0]


class _Wizard:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.runner = asyncio.Runner()
        self.saved: dict[str, str] = {}

    def slack(self) -> None:
        from labmates.adapters.slack.manifest import create_app_link

        typer.echo(_SLACK.format(link=create_app_link()))
        self._token(
            "SLACK_BOT_TOKEN", "Bot token, xoxb-…", partial(checks.slack_bot, self.settings)
        )
        typer.echo(_SLACK_SOCKET)
        self._token(
            "SLACK_APP_TOKEN", "App token, xapp-…", partial(checks.slack_app, self.settings)
        )

    def discord(self) -> None:
        from labmates.adapters.discord.checks import PORTAL, check_token, invite_link

        async def check(token: str) -> str:
            found, link = (
                await checks.discord_app(token),
                invite_link((await check_token(token)).id),
            )
            return f"{found}\n4. Add the bot to your server:\n\n{link}"

        typer.echo(_DISCORD.format(portal=PORTAL))
        self._token("DISCORD_TOKEN", "Token", check)

    def model(self) -> None:
        typer.echo(_MODEL)
        chosen = self.settings
        while True:
            chosen = _model_chosen(chosen)
            # The built-in model is a large download, which can wait until it is first asked.
            if chosen.model == BUILT_IN_MODEL or self._passes(
                checks.model(Catalogue(chosen, typer.echo))
            ):
                break
        self._save("LABMATES_MODEL", chosen.model)
        self._save("LABMATES_API_BASE", chosen.api_base)
        self._save("LABMATES_API_KEY", chosen.api_key.get_secret_value() if chosen.api_key else "")

    def openalex(self) -> None:
        typer.echo(_OPENALEX)
        check = partial(checks.openalex, self.settings)
        self._token("OPENALEX_API_KEY", "OpenAlex key", check, optional=True)

    def _token(
        self,
        name: str,
        label: str,
        check: Callable[[str], Awaitable[str]],
        *,
        optional: bool = False,
    ) -> None:
        present = token = os.environ.get(name, "")
        while True:
            enter = "keeps the one given" if token else "skips" if optional else None
            token = _secret(label, enter) or token
            if not token or self._passes(check(token)):
                break
            token = present if optional else token
        if token != present:
            self._save(name, token)

    def _passes(self, check: Awaitable[str]) -> bool:
        """Whether the answer works, or is wanted anyway: its service may be down for now."""
        try:
            typer.secho(f"OK: {self.runner.run(check)}", fg="green")
        except LabmatesError as error:
            typer.secho(str(error), fg="red")
            return not typer.confirm("Try again? (n keeps it as it is)", default=True)
        return True

    def _save(self, name: str, value: str | None) -> None:
        """At once, so that Ctrl-C loses no token that a platform shows only once."""
        if not (value or dotenv_values(ENV_FILE, encoding="utf-8-sig").get(name)):
            return
        self.saved[name] = value = value or ""
        # Docker's --env-file would take quotes for part of the value.
        quoting = "never" if re.fullmatch(r"[\w./:@-]*", value) else "always"
        try:
            ENV_FILE.touch(0o600)
            ENV_FILE.chmod(0o600)
            set_key(ENV_FILE, name, value, quote_mode=quoting, follow_symlinks=True)
        except OSError as error:
            raise LabmatesError(
                f"{ENV_FILE.resolve()} cannot be written ({error.strerror}). Run labmates init "
                "in a folder of your own."
            ) from error


def _model_chosen(before: Settings) -> Settings:
    name = typer.prompt("Model", before.model).strip()
    name = BUILT_IN_MODEL if name.lower() == "built-in" else name
    base, key = None, None
    if not name.startswith(LOCAL):
        same_provider = name.partition("/")[0] == (before.model or name).partition("/")[0]
        base = _endpoint(before.api_base if same_provider else None)
        # A key is for one service, and must not be tried on another.
        key = before.api_key if same_provider and base == before.api_base else None
        enter = "keeps the one given" if key else "if it needs none, or its own variable is set"
        key = SecretStr(typed) if (typed := _secret("Its key", enter)) else key
    return before.model_copy(update={"model": name, "api_base": base, "api_key": key})


def _endpoint(present: str | None) -> str | None:
    while True:
        typed: str = typer.prompt("Its endpoint", present or "usual").strip()
        if typed.lower() == "usual":
            return None
        if typed.startswith(("http://", "https://")):
            return typed
        typer.echo("Give an address that begins with http:// or https://, or the word usual.")


def _secret(label: str, enter: str | None) -> str:
    """Asks without showing what is typed. `enter` says what an empty answer does, if allowed."""
    typed: str = typer.prompt(
        f"{label} (hidden; Enter {enter})" if enter else f"{label} (hidden)",
        default="" if enter else None,
        show_default=False,
        hide_input=sys.stdin.isatty(),
    )
    return typed.strip().strip("\"'")
