"""A persona's post on its way out."""

from collections.abc import Sequence

from labmates.bot import delivery
from labmates.bot.panel import speaker_for
from labmates.bot.project import Project
from labmates.bot.views import Button, Message, Speaker, escaped
from labmates.personas.acts import REACTIONS
from labmates.personas.profile import Profile
from labmates.storage.discussion import link_messages
from labmates.storage.export import post_record
from labmates.storage.tables.discussion import Issue, Post


def act_label(post: Post) -> str:
    """Such as "⚔️ Rebut", or nothing for a post without an act."""
    return f"{REACTIONS[post.act]} {post.act.title()}" if post.act else ""


def message_for(project: Project, post: Post, persona: Profile | Speaker | None) -> Message:
    """A post as it is shown, without buttons. It need not be stored. None is the bot."""
    parent = project.records.get(Post, post.parent_id) if post.act else None
    addressed = (
        parent and parent.author != post.author and not (parent.human and project.channel.direct)
    )
    return Message(
        text=post.text,
        speaker=speaker_for(persona) if isinstance(persona, Profile) else persona,
        label=act_label(post) + (f" · to {parent.author_name}" if parent and addressed else ""),
        footnotes=tuple(
            escaped(f"[{number}] {citation.source}")
            for number, citation in enumerate(post.citations, 1)
        ),
        kind="post",
        record=post_record(post),
    )


async def deliver(
    project: Project,
    issue: Issue,
    post: Post,
    persona: Profile | Speaker | None,
    buttons: Sequence[Button] | None = None,
) -> None:
    """Send a stored post, once, with the usual buttons unless others are given."""
    table, place = project.services.commands, project.place_of(issue)
    controls = {
        "buttons": table.post_buttons(post.id, folded=False) if buttons is None else tuple(buttons),
        "more": table.post_buttons(post.id, folded=True) if buttons is None else (),
    }
    message = message_for(project, post, persona).model_copy(update=controls)
    messages = await delivery.send(project.records, project.chat, place, message, f"post:{post.id}")
    if not link_messages(project.records, post, issue.thread, messages):
        await project.chat.delete(place, messages)  # Its question was deleted while it was sent.
    elif post.act and messages:
        project.chat.react(place, messages[0], REACTIONS[post.act])
