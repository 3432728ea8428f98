"""A person's message, from its arrival to the last reply."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from labmates.bot.access import afford, is_blocked, spend
from labmates.bot.events import BOT_HANDLE, Place, Said
from labmates.bot.failures import as_told
from labmates.bot.mentions import handles_in
from labmates.bot.pacing import spare_moment
from labmates.bot.panel import Panel
from labmates.bot.preferences import FOLLOW_UPS
from labmates.bot.project import Project
from labmates.bot.quickness import is_quick_by_default, quick_answerer
from labmates.bot.recording import check_length, record
from labmates.bot.replies import answer
from labmates.bot.routing import Route, Situation, responders
from labmates.bot.turn import Turn
from labmates.errors import UsageError
from labmates.storage.discussion import post_carried_by
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.work import Reply, ReplyState

logger = logging.getLogger(__name__)


def in_order(project: Project, place: Place, message: str) -> asyncio.Lock:
    """The lock under which a thread's messages, edits and deletions are recorded."""
    # A thread has the id of the message that it grew from.
    return project.lock("thread", None if project.channel.direct else place.thread or message)


async def hear(turn: Turn, said: Said) -> None:
    """Record a message that is no command, and have it answered by whoever should."""
    project = turn.project
    with ExitStack() as marks:
        async with in_order(project, said.place, said.id):
            if is_blocked(project, said.sender):
                return
            check_length(turn, said.text)
            for feature in project.services.features:
                if feature.takes and await feature.takes(turn):
                    return
            panel = project.panel()
            route = responders(
                said.text, _situation(turn, said, panel), mentions_people=bool(said.people)
            )
            if route.personas:
                await _refuse_before_opening(turn, said, route)
                marks.enter_context(turn.working())
            elif turn.issue is None and not project.channel.direct:
                await _name_mistyped(turn, route, panel)
                return
            post = await record(turn)
            replies = await _assign(turn, post, route, panel)
        await _hint_at_command(turn, said)
        await answer(turn, turn.need_issue(), post, replies)
    await think_over(project, post, soon=bool(replies))


async def put_to_personas(
    turn: Turn, post: Post, unless_named: Sequence[str], *, quick: bool = False
) -> None:
    """Have a stored post answered by those whom it mentions, or else by these personas."""
    panel = turn.project.panel()
    route = responders(post.text, Situation(panel.names, panel.handles, direct=True))
    if not handles_in(post.text):
        route = Route(unless_named)
    turn.issue = turn.records.get(Issue, post.issue_id)
    with turn.working():
        replies = await _assign(turn, post, route, panel, quick=quick)
        await answer(turn, turn.need_issue(), post, replies)
    await think_over(turn.project, post)


async def think_over(project: Project, post: Post, *, soon: bool = True) -> None:
    """Begin the background work that follows new posts in this post's issue."""
    job = after_posts if soon else after_a_lull
    await spare_moment()
    await project.start(job, post.id, now().isoformat(), background=True)


async def after_a_lull(project: Project, post_id: int) -> None:
    """Wait before working on people's talk among themselves, so that one call covers more of it."""
    if not project.channel.direct:
        await asyncio.sleep(project.services.settings.labelling_delay)
    await after_posts(project, post_id)


async def after_posts(project: Project, post_id: int) -> None:
    """Give each feature its turn at an issue, off everyone's clock."""
    async with project.lock("afterwards"):
        for feature in project.services.features:
            post = project.records.get(Post, post_id) if feature.afterwards else None
            issue = post and project.records.get(Issue, post.issue_id)
            if feature.afterwards and issue:
                try:
                    await feature.afterwards(project, issue)
                except Exception as error:  # noqa: BLE001 - the next posts bring another try
                    logger.info("Background work was put off: %s", as_told(error))


def _situation(turn: Turn, said: Said, panel: Panel) -> Situation:
    project, records = turn.project, turn.records
    replied_to = post_carried_by(records, said.reply_to)
    situation = Situation(
        panel.names,
        panel.handles,
        project.channel.direct and (turn.issue is None or turn.issue.follow_ups),
        replied_to.author if replied_to and not replied_to.human else None,
        others=project.services.handles,
    )
    if turn.issue is None:
        return situation
    here = Post.issue_id == turn.issue.id
    with records.atomically():
        last = records.last(Reply, Reply.issue_id == turn.issue.id)
        asked = records.all(Reply, Reply.question_id == last.question_id) if last else []
        spoke_last = (
            None
            if asked
            else records.last(Post, here, Post.author.in_(panel.names), Post.person_id.is_(None))
        )
        others = records.first(Post, here, Post.person_id != turn.person.id)
    if not asked and not (spoke_last and project.channel.direct):
        return situation
    return replace(
        situation,
        last_asked=[spoke_last.author] if spoke_last else [reply.persona for reply in asked],
        answered_ago=said.sent_at - max((r.finished_at or now() for r in asked), default=now()),
        follow_ups=not others
        and turn.issue.follow_ups
        and (project.channel.direct or project.setting(FOLLOW_UPS)),
    )


async def _refuse_before_opening(turn: Turn, said: Said, route: Route) -> None:
    """A question that nobody will answer should not leave an empty thread, or its files."""
    if turn.issue is None and not post_carried_by(turn.records, said.id):
        _check_number(turn, route)
        await afford(turn, len(route.personas))


def _check_number(turn: Turn, route: Route) -> None:
    if len(route.personas) > (limit := turn.project.limits.personas):
        raise UsageError(
            f"That asks {len(route.personas)} personas, and at most {limit} answer one message. "
            "Mention fewer."
        )


async def _assign(
    turn: Turn, post: Post, route: Route, panel: Panel, *, quick: bool = False
) -> list[Reply]:
    """The replies that a post is owed, which are put on record before any is begun."""
    records = turn.records
    if earlier := records.all(Reply, Reply.question_id == post.id):
        # Another event's, such as an edit that arrives twice, are that event's to finish.
        return [reply for reply in earlier if reply.attempt == turn.key]
    await _name_mistyped(turn, route, panel)
    if not route.personas:
        return []
    if quick := quick or is_quick_by_default(turn.project, post.text):
        asked = [panel.persona(handle) for handle in route.personas]
        route = replace(
            route, personas=[(await quick_answerer(turn.project, post.text, asked)).handle]
        )
    _check_number(turn, route)
    await spend(turn, len(route.personas))
    state = ReplyState.WAITING if route.follow_up else ReplyState.THINKING
    owed = {"issue_id": post.issue_id, "question_id": post.id, "attempt": turn.key}
    replies = [Reply(**owed, persona=handle, state=state, quick=quick) for handle in route.personas]
    with records.atomically():
        if route.follow_up:  # This one answers those that were still waiting, too.
            waiting = Reply.issue_id == post.issue_id, Reply.persona.in_(route.personas)
            records.update(Reply, *waiting, Reply.state == state, state=ReplyState.STOPPED)
        records.add(*replies)
    return replies


async def _name_mistyped(turn: Turn, route: Route, panel: Panel) -> None:
    for handle in route.mistyped:
        await turn.report(panel.unknown(handle, turn.project.services.handles))


async def _hint_at_command(turn: Turn, said: Said) -> None:
    if word := turn.project.services.commands.resembled_by(said.text):
        line = f"/{word}" if turn.project.channel.direct else f"@{BOT_HANDLE} /{word}"
        await turn.tell(f"I took that as a question. For the command, begin with `{line}`.")
