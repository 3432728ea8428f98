"""`labmates serve`: the bot on Slack, Discord or both, until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress

from labmates.adapters.app import running_bot
from labmates.adapters.logs import start_logging
from labmates.adapters.monitoring import Monitor
from labmates.adapters.platforms import Platform, configured_platforms
from labmates.bot.bot import Bot
from labmates.errors import UsageError
from labmates.settings import BUILT_IN_MODEL, Settings

logger = logging.getLogger(__name__)

NO_MODEL = (
    "No model is chosen. Run labmates init, or set LABMATES_MODEL to a LiteLLM model name "
    f"({BUILT_IN_MODEL} is free, but too weak for real advice)."
)
NO_PLATFORM = (
    "There is no platform to join. Run labmates init, or set SLACK_BOT_TOKEN and SLACK_APP_TOKEN, "
    "or DISCORD_TOKEN."
)


def serve() -> None:
    """Run until SIGTERM or Ctrl-C."""
    settings = Settings.from_environment()
    if not settings.model:
        raise UsageError(NO_MODEL)
    start_logging()
    asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    if not (platforms := configured_platforms(settings)):
        raise UsageError(NO_PLATFORM)
    async with running_bot(settings, public=True) as bot, AsyncExitStack() as connections:
        await _warm(bot)
        if port := settings.monitoring_port:
            await connections.enter_async_context(Monitor(bot.services, platforms).listening(port))
        for platform in platforms:
            await connections.enter_async_context(platform.connected(bot))
            await bot.attach(platform.chat)
        # First, since a job that outlived its connection would fail instead of being resumed.
        connections.push_async_callback(bot.services.jobs.halt)
        stop = _stop_signal()
        logger.info("Ready, with the model %s.", settings.model)
        await stop.wait()
        await _finish(bot, platforms)
    logger.info("Stopped.")


async def _warm(bot: Bot) -> None:
    """Load the models now, so that the first question does not wait and a wrong name shows."""
    services = bot.services
    await services.models.get()
    if services.models.fallback:
        await services.models.fallback.get()
    await asyncio.to_thread(services.embedder.embed, ["warm"])
    gc.freeze()  # A full collection among all that is loaded would stall every reply.


def _stop_signal() -> asyncio.Event:
    """An event that the first signal sets. A second one ends the process, as a crash would."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    signals = signal.SIGTERM, signal.SIGINT

    def on_signal(*_: object) -> None:
        for number in signals:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in signals:
        signal.signal(number, on_signal)
    return stop


async def _finish(bot: Bot, platforms: Sequence[Platform]) -> None:
    seconds = bot.services.settings.shutdown_seconds
    logger.info("Finishing the replies under way, for at most %g s.", seconds)
    for platform in platforms:
        await platform.stop_listening()
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await bot.services.jobs.settled(background=False)
