"""Running a debate or a pipeline, a turn at a time, such that a crash loses and doubles none."""

from pydantic import TypeAdapter
from sqlalchemy import select

from labmates.bot.access import spend
from labmates.bot.conversation import in_order, think_over
from labmates.bot.failures import as_told
from labmates.bot.features.pipelines.closing import closing_note
from labmates.bot.features.pipelines.debate import CHALLENGE, Debate
from labmates.bot.features.pipelines.floor import PASSED, Floor
from labmates.bot.features.pipelines.pipeline import Pipeline
from labmates.bot.features.pipelines.speaking import speak
from labmates.bot.mentions import handles_in
from labmates.bot.posting import deliver
from labmates.bot.project import Project, StoppedError
from labmates.bot.recording import record
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, escaped
from labmates.errors import UsageError
from labmates.storage.discussion import add_post, posts_of
from labmates.storage.records import Records
from labmates.storage.tables.discussion import Issue, Post, PostMessage
from labmates.storage.tables.pipelines import Run, RunState, RunTurn
from labmates.storage.tables.work import Reply

Plan = Debate | Pipeline
_PLAN: TypeAdapter[Plan] = TypeAdapter(Plan)
_RUNNING = Run.state == RunState.RUNNING
_REASONS = {
    "rebutted": ", as it had been rebutted",
    "questioned": ", as it had been questioned",
    CHALLENGE: ": all agreed, so it was asked for the strongest objection",
}
STOP = Button(label="Stop", command="/stop", style="danger")


async def start_run(turn: Turn, subject: Post, plan: Plan, announcement: str = "") -> None:
    """Have personas take turns on a stored post, once for each turn and issue. It does not wait.

    A pipeline's speakers are handles by now. An announcement comes first, with a *Stop* button.
    """
    project, records, key = turn.project, turn.records, f"{turn.key}:{subject.issue_id}"
    if not (run := records.first(Run, Run.key == key)):
        check_room(turn, subject.issue_id, plan.turns)
        await spend(turn, plan.turns)
        run = Run(
            key=key,
            issue_id=subject.issue_id,
            subject_id=subject.id,
            person_id=turn.person.id,
            name=plan.name,
            plan=plan.model_dump(mode="json"),
            heard=(records.last(Post, Post.issue_id == subject.issue_id) or subject).id,
        )
        records.add(run)
    try:
        if announcement:
            notice = Message(text=announcement, buttons=(STOP,))
            await project.send(records.get(Issue, run.issue_id), notice, f"run:{run.id}")
    except Exception:
        records.change(run, state=RunState.FAILED)
        raise
    await project.start(take_turns, run.id, run.attempt)


def check_room(turn: Turn, issue_id: int | None, turns: int) -> None:
    """Refuse too many turns, or a second run in one issue."""
    if not 1 <= turns <= (limit := turn.project.limits.turns):
        raise UsageError(f"A debate or pipeline has 1 to {limit} turns, not {turns:,}.")
    others = Run.issue_id == issue_id, Run.key != f"{turn.key}:{issue_id}"
    if other := turn.records.first(Run, *others, _RUNNING):
        raise UsageError(f"The {other.name} here is still running. Wait for it, or /stop it.")


async def resume_run(turn: Turn) -> None:
    """Go on from the turn that failed. Of two presses, one counts."""
    run = turn.records.get(Run, turn.number())
    if not run or (run.state is not RunState.FAILED and run.attempt != turn.key):
        raise UsageError("That has been tried again, or its post is gone. Start it afresh.")
    if run.attempt != turn.key:
        check_room(turn, run.issue_id, 1)
        await spend(turn, 1)
        failed = Run.state == RunState.FAILED
        turn.records.change(run, failed, state=RunState.RUNNING, attempt=turn.key)
    await turn.project.start(take_turns, run.id, run.attempt)


async def join_in(turn: Turn) -> bool:
    """Keep a person's message for the next turn, if there will be one."""
    here = Run.issue_id == (turn.issue and turn.issue.id)
    if not (turn.issue and turn.records.first(Run, here, _RUNNING, Run.listening.is_(True))):
        return False
    await record(turn)
    return True


def explained(project: Project, post: Post) -> list[str]:
    """Why it was this persona's turn, and whether its stance was assigned."""
    turn = project.records.first(RunTurn, RunTurn.post_id == post.id)
    if not (turn and (run := project.records.get(Run, turn.run_id))):
        return []
    return [f"It was turn {turn.number} of the {run.name}{_REASONS.get(turn.cue, '')}."]


async def take_turns(project: Project, run_id: int) -> None:
    """The job of one run."""
    records = project.records
    run = records.first(Run, Run.id == run_id, _RUNNING)
    if not (run and (issue := records.get(Issue, run.issue_id))):
        return
    try:
        with project.chat.working(project.place_of(issue), None):
            await _until_stopped(project, issue, run)
        records.change(run, _RUNNING, state=RunState.FINISHED)
    except StoppedError:
        records.change(run, _RUNNING, state=RunState.STOPPED)
    except Exception as error:  # noqa: BLE001 - whatever went wrong, the thread hears of it
        records.change(run, _RUNNING, state=RunState.FAILED)
        line = escaped(f"The {run.name} could not go on. {as_told(error)}")
        retry = Button(label="Retry", command=f"/resume {run.id}")
        message = Message(text=line, kind="error", buttons=(retry,))
        await project.send(issue, message, f"run:{run.id}:failure:{run.attempt}")
    if last := records.last(Post, Post.issue_id == issue.id):
        await think_over(project, last)


async def _until_stopped(project: Project, issue: Issue, run: Run) -> None:
    plan = _PLAN.validate_python(run.plan)
    while True:
        # A post on record is always delivered, so `/stop` interrupts only the thinking.
        await _deliver_last(project, issue, run)
        async with project.stoppable(issue.id):
            async with in_order(project, project.place_of(issue), ""):
                floor = _floor(project, run)
                cue = plan.cue(floor)
                listening = cue is not None and len(floor.turns) + 1 < plan.turns
                if not project.records.change(run, _RUNNING, listening=listening):
                    raise StoppedError
            if cue:
                _store(project.records, run, floor, *await speak(project, issue, plan, floor, cue))
                continue
            if not isinstance(plan, Debate):
                return
            note = await closing_note(project, issue, floor, early=len(floor.turns) < plan.turns)
        if project.records.change(run, _RUNNING, listening=False):
            await project.send(issue, note, f"run:{run.id}:closing")
        return


def _floor(project: Project, run: Run) -> Floor:
    records = project.records
    with records.atomically():
        posts = {post.id: post for post in posts_of(records, run.issue_id)}
        turns = records.all(RunTurn, RunTurn.run_id == run.id)
        owed = records.rows(select(Reply.question_id).where(Reply.issue_id == run.issue_id))
    if run.subject_id not in posts:
        raise StoppedError
    answered = {row.question_id for row in owed}
    said = [
        post
        for post in posts.values()
        if post.human and post.created_at > run.created_at and post.id not in answered
    ]
    known = project.panel().profiles
    met = {(p.speaker, p.parent_id) for p in posts.values() if not p.human}
    addressed = {
        handle: post
        for post in said
        for handle in handles_in(post.text)
        if handle in known and (handle, post.id) not in met
    }
    joined = [post for post in said if post.id > run.heard]
    return Floor(posts[run.subject_id], posts, turns, joined, addressed)


def _store(records: Records, run: Run, floor: Floor, turn: RunTurn, post: Post | None) -> None:
    with records.atomically():
        # It is not running if its subject was deleted, or another worker was told to stop it.
        if not records.change(run, _RUNNING, heard=max(floor.posts)):
            raise StoppedError
        turn.run_id, turn.post_id = run.id, add_post(records, post).id if post else None
        records.add(turn)


async def _deliver_last(project: Project, issue: Issue, run: Run) -> None:
    records, panel = project.records, project.panel()
    if not (turn := records.last(RunTurn, RunTurn.run_id == run.id)):
        return
    if post := records.get(Post, turn.post_id):
        if not records.first(PostMessage, PostMessage.post_id == post.id):
            await deliver(project, issue, post, panel.persona(post.author))
    elif turn.cue == PASSED:
        notice = Message(
            text=f"Step {turn.number} was left out: there was no post for it to answer."
        )
        await project.send(issue, notice, f"run:{run.id}:{turn.number}")
