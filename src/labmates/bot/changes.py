"""Edits, deletions and reactions."""

from collections import defaultdict
from collections.abc import Collection

from labmates.bot.access import is_blocked
from labmates.bot.conversation import hear, in_order, think_over
from labmates.bot.events import Deleted, Edited, Place, Reacted, ThreadDeleted
from labmates.bot.issues import title_from
from labmates.bot.mentions import handles_in
from labmates.bot.project import Project
from labmates.bot.recording import check_length
from labmates.bot.routing import Situation, mentioned
from labmates.bot.turn import Turn
from labmates.personas.acts import REACTIONS
from labmates.storage.decisions import deciding_post, record_decision
from labmates.storage.discussion import post_carried_by, posts_of
from labmates.storage.erasure import erase_derived, erase_posts
from labmates.storage.tables.discussion import Act, Issue, Post, PostMessage, Vote
from labmates.storage.tables.work import Reply

_VOTES = {"👍": 1, "👎": -1}
_NUANCES = dict.fromkeys([0xFE0F, *range(0x1F3FB, 0x1F400)])
"""The variation selector and the skin tones, with which an emoji is still the same reaction."""
_ACTS = {emoji.translate(_NUANCES): act for act, emoji in REACTIONS.items() if act is not Act.ISSUE}


async def edit(turn: Turn, event: Edited) -> None:
    """Update the record. Nobody answers, unless this adds the message's first valid mention."""
    project, said = turn.project, event.message
    check_length(turn, said.text)
    async with in_order(project, said.place, said.id):
        post = post_carried_by(turn.records, said.id)
        before = post.text if post else event.previous_text or ""
        # After a crash the record holds the new text already, and the replies are still owed.
        resumed = post and turn.records.first(
            Reply, Reply.question_id == post.id, Reply.attempt == turn.key
        )
        if (before == said.text and not resumed) or (post and not post.human):
            return
        if post:
            _rewrite(project, post, _without_command(project, said.text))
            turn.issue = turn.records.get(Issue, post.issue_id)
    if resumed or _adds_first_mention(project, before, said.text):
        await hear(turn, said)
    elif post:
        await think_over(project, post, soon=False)


def _adds_first_mention(project: Project, before: str, after: str) -> bool:
    panel = project.panel()
    at = Situation(panel.names, panel.handles)
    return (
        bool(mentioned(handles_in(after), at))
        and not mentioned(handles_in(before), at)
        and project.services.commands.line_in(after, direct=project.channel.direct) is None
    )


def _without_command(project: Project, text: str) -> str:
    """A post that was made with a command, such as `/decide`, holds only what followed it."""
    table = project.services.commands
    line = table.line_in(text, direct=project.channel.direct)
    return (line and table.parse(line).arguments) or text


def _rewrite(project: Project, post: Post, text: str) -> None:
    records = project.records
    with records.atomically():
        erase_derived(records, [post.id])
        if post.act is Act.ISSUE:
            named_after_it = Issue.id == post.issue_id, Issue.title == title_from(post.text)
            records.update(Issue, *named_after_it, title=title_from(text))
        records.change(post, text=text, summary=None, keywords=[])
        if (deciding := deciding_post(records, post.issue_id)) and deciding.id == post.id:
            record_decision(records, post)


async def delete(project: Project, event: Deleted) -> None:
    """Erase a message's post. A question takes its answers along."""
    async with in_order(project, event.place, event.message):
        if not (post := post_carried_by(project.records, event.message)):
            return
        replies = project.records.all(Reply, Reply.question_id == post.id)
        answers = [reply.post_id for reply in replies if reply.post_id]
        # The other parts of a long post go too, or its text would outlive its record.
        await take_down(project, [post.id, *answers], but=event.message)


async def take_down(project: Project, post_ids: Collection[int], but: str | None = None) -> None:
    """Erase posts from the record, and the personas' among them from the platform."""
    records = project.records
    ours = [p.id for p in records.all(Post, Post.id.in_(post_ids), Post.person_id.is_(None))]
    messages = defaultdict(list)
    for link in records.all(PostMessage, PostMessage.post_id.in_(ours), PostMessage.message != but):
        messages[link.thread].append(link.message)
    erase_posts(records, post_ids)
    for thread, ids in messages.items():
        await project.chat.delete(Place(channel=project.channel, thread=thread), ids)


async def delete_thread(project: Project, event: ThreadDeleted) -> None:
    """Erase a thread's issue."""
    async with in_order(project, event.place, ""):
        if issue := project.issue_at(event.place):
            project.stop(issue.id)
            erase_posts(project.records, [post.id for post in posts_of(project.records, issue.id)])


async def react(project: Project, event: Reacted) -> None:
    """Count a vote, set the act of one's own post, or hand the reaction to its feature."""
    records, emoji = project.records, event.emoji.translate(_NUANCES)
    post = post_carried_by(records, event.message)
    if post is None or is_blocked(project, event.sender):
        return
    if value := _VOTES.get(emoji):
        person = project.person(event.sender)
        if event.added:
            records.add_once(Vote(post_id=post.id, person_id=person.id, value=value))
        else:
            records.delete(
                Vote, Vote.post_id == post.id, Vote.person_id == person.id, Vote.value == value
            )
    elif (act := _ACTS.get(emoji)) and post.person_id == project.person(event.sender).id:
        await _choose_act(project, post, act, added=event.added)
    for feature in project.services.features:
        if emoji in feature.reactions:
            await feature.reactions[emoji](project, event, post)


async def _choose_act(project: Project, post: Post, act: Act, *, added: bool) -> None:
    if added and post.act is not Act.ISSUE:
        project.records.change(post, act=act, act_is_chosen=True)
    elif post.act_is_chosen and post.act is act:
        project.records.change(post, act=None, act_is_chosen=False, summary=None)
        await think_over(project, post, soon=False)
