"""The platforms whose tokens the operator has set."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from labmates.bot.chat import Chat, Listener
from labmates.errors import UsageError
from labmates.settings import Settings


class Platform(Protocol):
    """An adapter's connection."""

    @property
    def chat(self) -> Chat:
        """How the bot speaks there."""

    @property
    def alive(self) -> bool:
        """Whether events can arrive."""

    def connected(self, listener: Listener) -> AbstractAsyncContextManager[None]:
        """Hand events to the listener for as long as the block lasts."""

    async def stop_listening(self) -> None:
        """Take no more events, but go on posting."""


def configured_platforms(settings: Settings) -> list[Platform]:
    """A connection for each, not yet open. Only their SDKs are imported."""
    platforms: list[Platform] = []
    if tokens := slack_tokens(settings):
        from labmates.adapters.slack.connection import Slack

        platforms.append(Slack(*tokens, settings.slack_api_url))
    if settings.discord_token:
        from labmates.adapters.discord.connection import Discord

        platforms.append(Discord(settings.discord_token.get_secret_value(), settings.spaces))
    return platforms


def slack_tokens(settings: Settings) -> tuple[str, str] | None:
    """The bot token and the app token, unless neither is set."""
    bot, app = settings.slack_bot_token, settings.slack_app_token
    if bot and app:
        return bot.get_secret_value(), app.get_secret_value()
    if bot or app:
        missing = "SLACK_APP_TOKEN" if bot else "SLACK_BOT_TOKEN"
        raise UsageError(f"Slack takes two tokens, and {missing} is not set. Run labmates init.")
    return None
