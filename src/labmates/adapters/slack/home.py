"""The app's Home tab: how to begin, and a person's projects."""

from labmates.adapters.slack import blocks
from labmates.adapters.slack.api import Api
from labmates.adapters.slack.workspace import PLATFORM
from labmates.bot.chat import Listener
from labmates.bot.views import escaped

_BEGINNING = """\
**A panel of AI colleagues for your research group**

1. Add it to a channel with `/invite @labmates`. Each channel is a project of its own.
2. Ask by handle, and attach a paper if you like: `@statistician @skeptic is n=12 enough?`
3. Or write in the *Messages* tab, where the whole panel answers you alone.
"""
_MOST_PROJECTS = 100


async def publish(api: Api, listener: Listener, user: str) -> None:
    """Show the tab. It names only channels that its viewer is in."""
    theirs = set(await api.channels(user=user))
    channels = {place.channel.id: place.channel for place in listener.places(PLATFORM)}
    projects = [f"• <#{it.id}>" for it in channels.values() if it.id in theirs and not it.direct]
    listed = "\n".join(projects[:_MOST_PROJECTS]) or "None yet."
    commands = "\n".join(
        f"- `/labmates {entry.name}` {escaped(entry.summary)}" for entry in listener.commands()
    )
    view = [
        *blocks.sections(_BEGINNING),
        blocks.section(f"*Your projects*\n{listed}"),
        *blocks.sections(f"**Commands**. In a thread, write `@labmates /help`.\n{commands}"),
    ]
    await api.views_publish(user_id=user, view={"type": "home", "blocks": view})
