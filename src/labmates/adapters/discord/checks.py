"""What set-up needs: the invite link, and checks of the token and the application."""

from dataclasses import dataclass

import discord

from labmates.adapters.discord.refusals import explained
from labmates.errors import LabmatesError

PORTAL = "https://discord.com/developers/applications"
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    read_message_history=True,
    add_reactions=True,
    attach_files=True,
    manage_webhooks=True,
    manage_roles=True,
)
BAD_TOKEN = (
    f"Discord refused the token. At {PORTAL}, open the app's Bot page, press Reset Token, "
    "and put the new one in DISCORD_TOKEN."
)
INTENT_OFF = (
    f"The Message Content intent is off, so the bot cannot read mentions. At {PORTAL}, open the "
    "app's Bot page and switch on Message Content Intent."
)

# labmates has no use for voice, whose missing libraries discord.py would warn of.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@dataclass(frozen=True)
class Application:
    """The Discord app that a token belongs to."""

    id: int
    name: str
    reads_messages: bool
    servers: tuple[str, ...]
    """The names of the servers that it was added to."""


def invite_link(application_id: int) -> str:
    """The address that adds the bot to a server, with the permissions it uses and no others."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def check_token(token: str) -> Application:
    """The token's app, if Discord accepts the token."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await log_in(client, token)
        with explained():
            app = await client.application_info()
            servers = tuple([guild.name async for guild in client.fetch_guilds()])
    reads = app.flags.gateway_message_content or app.flags.gateway_message_content_limited
    return Application(app.id, app.name, reads, servers)


async def log_in(client: discord.Client, token: str) -> None:
    """Log in, or say what is wrong with the token."""
    if not (token.isascii() and token.strip().isprintable()):
        raise LabmatesError(BAD_TOKEN)
    try:
        with explained():
            await client.login(token)
    except discord.LoginFailure:
        raise LabmatesError(BAD_TOKEN) from None
