"""What the bot says, once, on being added to a channel."""

from labmates.bot.events import BOT_HANDLE, Joined
from labmates.bot.panel import speaker_for
from labmates.bot.preferences import MANAGERS
from labmates.bot.project import Project
from labmates.bot.views import Message


async def introduce(project: Project, event: Joined) -> None:
    """Make the inviter a manager, and name the panel in three lines."""
    managers = project.setting(MANAGERS)
    if event.inviter and event.inviter.id not in managers:
        project.person(event.inviter)
        project.change_setting(MANAGERS, " ".join([*managers, event.inviter.id]))
    panel = project.panel()
    handles = [f"`@{handle}`" for handle in panel.handles]
    message = Message(
        text=f"I bring a panel of AI colleagues to this channel: {', '.join(handles)}.\n"
        "Mention any of them, or `@panel`, with a question and perhaps a paper, and they answer "
        "in a thread, citing its pages.\n"
        f"They speak only when asked, and read only those threads. `@{BOT_HANDLE} help` shows more."
    )
    for feature in project.services.features:
        if feature.introduces:
            message = feature.introduces(project, message)
    project.chat.offer_handles(project.channel, [speaker_for(p) for p in panel.members])
    await project.send(None, message, "introduction")
