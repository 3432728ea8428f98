"""Discord on loopback: simcord's model of it, behind a real HTTP API and gateway.

`simcord.run` would replace discord.py's transport, and with it the rate limiting, resending and
reconnecting that the bot must survive. It also takes over the event loop and the clock.
"""

from tests.fakes.discord.server import TOKEN, FakeDiscord, redirected

__all__ = ["TOKEN", "FakeDiscord", "redirected"]
