"""`/decide`: an issue's outcome, which personas respect throughout the project."""

from labmates.bot.access import require
from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.posing import pose, post_to_steer, require_deliberation
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import Form, Input
from labmates.errors import UsageError
from labmates.personas.dossier import Note
from labmates.personas.prompts import clipped, direction
from labmates.storage.decisions import deciding_post, record_decision, undo_decisions
from labmates.storage.tables.discussion import Act, Issue, Post
from labmates.storage.tables.pipelines import Run, RunState

LATEST_DECISIONS = 30


async def decide(turn: Turn) -> None:
    """Record the outcome as its person's post, and close the issue."""
    project, records, issue = turn.project, turn.records, turn.need_issue()
    require_deliberation(issue)
    if not (text := (turn.values or {}).get("text", turn.arguments).strip()):
        await turn.show_form(_form(turn.need_post()))
        return
    earlier = deciding_post(records, issue.id)
    if earlier and earlier.person_id != turn.person.id:
        require(turn, Access.MANAGERS)
    if turn.arguments.lower() == "undo":
        await _reopen(turn, earlier)
        return
    post = await pose(turn, text, label=f"Decision · by {turn.person.name}")
    with records.atomically():
        records.change(post, Post.act.is_(None), act=Act.CLAIM, act_is_chosen=True)
        record_decision(records, post)
        # In a direct conversation that would leave its person talking to nobody.
        records.change(issue, follow_ups=issue.follow_ups and project.channel.direct)
        running = Run.issue_id == issue.id, Run.state == RunState.RUNNING
        records.update(Run, *running, state=RunState.STOPPED)
    await turn.say(
        "Decided, and this issue is closed. Personas will work from that throughout the project. "
        "`/decide undo` reopens it."
    )


async def decide_at_post(turn: Turn) -> None:
    """The same for a button or a form, whose issue a direct conversation may since have left."""
    post_to_steer(turn)
    await decide(turn)


def _form(post: Post) -> Form:
    return Form(
        title="Decide",
        command=f"/outcome #{post.id}",
        inputs=(Input(name="text", label="What has the group decided?", kind="paragraph"),),
        submit="Record",
        one_line="/decide TEXT",
    )


async def _reopen(turn: Turn, decision: Post | None) -> None:
    if not decision:
        raise UsageError("This issue has no decision to undo. /issues shows which have one.")
    undo_decisions(turn.records, [decision.id])
    await turn.say("The decision is taken back, and this issue is open again.")


def decisions(project: Project, _issue: Issue) -> list[Note]:
    """The project's decisions, the latest first."""
    decided = project.records.all(
        Issue, Issue.decision.is_not(None), order=Issue.decided_at.desc(), limit=LATEST_DECISIONS
    )
    if not decided:
        return []
    outcomes = [(issue.title, clipped(issue.decision or "", 200)) for issue in decided]
    text = direction("decisions", "note", small=False, outcomes=outcomes)
    return [Note("what the group has decided", text)]


FEATURE = Feature(
    commands=[
        Command(
            "decide",
            "TEXT | undo",
            "Record the outcome, and close the issue",
            decide,
            Group.STEERING,
        ),
        Command("outcome", "TEXT", "Decide a post's issue", decide_at_post, about_post=True),
    ],
    notes=decisions,
)
