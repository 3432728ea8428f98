"""Personas answer a post, all at once: each thinks, then delivers."""

import asyncio
from collections.abc import Sequence

from labmates.bot.failures import as_told
from labmates.bot.online import ask_consent, attach_named_papers, tools_for
from labmates.bot.panel import Panel
from labmates.bot.posting import deliver
from labmates.bot.project import Project, StoppedError
from labmates.bot.quickness import quick_assignment
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, escaped
from labmates.errors import LabmatesError
from labmates.personas.dossier import Dossier, gather
from labmates.personas.profile import Profile
from labmates.personas.reply import Assignment, compose
from labmates.storage.discussion import add_post
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.work import Reply, ReplyState

_POLL_SECONDS = 0.1
_OBJECTOR = "skeptic"


async def dossier_for(
    project: Project, issue: Issue, target: Post, personas: Sequence[Profile]
) -> Dossier:
    """What these personas need in order to answer a post, which need not be stored."""
    return await asyncio.to_thread(gather, project.library, target, personas, project.notes(issue))


async def answer(turn: Turn, issue: Issue, question: Post, replies: Sequence[Reply]) -> None:
    """Finish these replies to one question. One that fails says so; the others still answer."""
    project = turn.project
    replies = [reply for reply in replies if await _has_its_turn(project, reply)]
    if not replies:
        return
    panel = project.panel()
    personas = [panel.profiles[r.persona] for r in replies if r.persona in panel.profiles]
    dossier = asyncio.ensure_future(_dossier(turn, issue, question, personas))
    async with asyncio.TaskGroup() as group:
        for reply in replies:
            group.create_task(_reply(turn, issue, reply, panel, personas, dossier))
        group.create_task(_name_unseen_pictures(turn, question, panel, personas, dossier))


async def _dossier(
    turn: Turn, issue: Issue, question: Post, personas: Sequence[Profile]
) -> Dossier:
    await attach_named_papers(turn, question)
    return await dossier_for(turn.project, issue, question, personas)


async def _has_its_turn(project: Project, reply: Reply) -> bool:
    """Hold a follow-up while its persona is thinking. A later one may take its place meanwhile."""
    if reply.state is not ReplyState.WAITING:
        return reply.state is ReplyState.THINKING
    thinking = (
        Reply.issue_id == reply.issue_id,
        Reply.persona == reply.persona,
        Reply.state == ReplyState.THINKING,
    )
    for _ in range(int(project.services.settings.model_timeout / _POLL_SECONDS)):
        if not project.records.first(Reply, *thinking):
            break
        await asyncio.sleep(_POLL_SECONDS)
    return project.records.change(
        reply, Reply.state == ReplyState.WAITING, state=ReplyState.THINKING
    )


async def _reply(
    turn: Turn,
    issue: Issue,
    reply: Reply,
    panel: Panel,
    personas: Sequence[Profile],
    dossier: asyncio.Future[Dossier],
) -> None:
    project, state = turn.project, ReplyState.DELIVERED
    try:
        persona = panel.persona(reply.persona)
        tools = tools_for(project, persona.handle)
        assignment = assignment_for(persona, personas, panel)
        if reply.quick:
            assignment = await quick_assignment(project, persona, assignment.model)
        if not (post := project.records.get(Post, reply.post_id)):
            async with project.stoppable(issue.id):
                post = await compose(
                    project.generator,
                    project.library,
                    await asyncio.shield(dossier),
                    assignment,
                    None if reply.quick else tools,
                )
            _store(project, reply, post)
        await deliver(project, issue, post, persona)
        if tools.wanted_consent:
            await ask_consent(project, issue, f"{escaped(persona.name)} wanted to look for papers.")
    except StoppedError:
        state = ReplyState.STOPPED
    except Exception as error:  # noqa: BLE001 - whatever went wrong, the asker hears of it
        state = ReplyState.FAILED
        await _admit(turn, issue, reply, panel, as_told(error))
    project.records.change(reply, state=state, finished_at=now())


def assignment_for(persona: Profile, personas: Sequence[Profile], panel: Panel) -> Assignment:
    """A persona's part among those who answer at once."""
    objector = next((p for p in personas if p.handle == _OBJECTOR), personas[-1])
    return Assignment(
        persona,
        panel.models.get(persona.handle),
        colleagues=[other for other in personas if other is not persona],
        objects=len(personas) > 1 and persona is objector,
    )


def _store(project: Project, reply: Reply, post: Post) -> None:
    records = project.records
    with records.atomically():
        # It is not, if its question was deleted or another worker was told to stop it.
        owed = Reply.state == ReplyState.THINKING, Reply.post_id.is_(None)
        if not records.change(reply, *owed, finished_at=now()):
            raise StoppedError
        records.change(reply, post_id=add_post(records, post).id)


async def _admit(
    turn: Turn, issue: Issue, reply: Reply, panel: Panel, error: LabmatesError
) -> None:
    line = f"{panel.names.get(reply.persona, reply.persona)} could not answer. {error}"
    retry = Button(label="Retry", command=f"/retry {reply.id}")
    message = Message(text=escaped(line), kind="error", buttons=(retry,))
    try:
        await turn.project.send(issue, message, f"failure:{reply.id}.{reply.attempt}")
    except LabmatesError:
        await turn.report(LabmatesError(line))


async def _name_unseen_pictures(
    turn: Turn,
    question: Post,
    panel: Panel,
    personas: Sequence[Profile],
    dossier: asyncio.Future[Dossier],
) -> None:
    try:
        pictures = [p.name for p in (await dossier).pictures if p.post_id == question.id]
        models = turn.project.services.models
        blind = [
            persona.name
            for persona in personas
            if pictures and not (await models.get(panel.models.get(persona.handle))).sees_pictures
        ]
    except Exception:  # noqa: BLE001 - the replies fail in the same way, and say why
        return
    if blind:
        await turn.note(
            escaped(
                f"{', '.join(pictures)} was not seen by {', '.join(blind)}, whose model takes no "
                "pictures. Describe what it shows, or choose a model that does."
            )
        )
