"""`/new`, `/issues` and `/open`."""

from collections import Counter

from labmates.bot.conversation import in_order, put_to_personas
from labmates.bot.issues import title_from
from labmates.bot.posing import open_with
from labmates.bot.posting import act_label
from labmates.bot.project import Project
from labmates.bot.recording import attach
from labmates.bot.turn import Turn
from labmates.bot.views import counted, escaped, linked
from labmates.errors import UsageError
from labmates.personas.acts import Status, statuses
from labmates.storage.discussion import moves_in
from labmates.storage.tables.discussion import Act, Issue, Post

LISTED = 25
RECALLED_POSTS = 10


async def new_issue(turn: Turn) -> None:
    """Open an issue, and put it to those whom it mentions or else to the panel."""
    project = turn.project
    if not turn.arguments:
        if not project.channel.direct or turn.event.attachments:
            raise turn.misuse("Say what the issue is.")
        turn.records.change_project(current_issue_id=None)
        await turn.tell("Your next message opens a new issue.")
        return
    async with in_order(project, turn.event.place, turn.event.id):
        turn.issue, root = await open_with(turn, turn.arguments)
        with turn.working():
            await attach(turn, root, turn.event.attachments)
    await put_to_personas(turn, root, unless_named=project.panel().handles)


async def list_issues(turn: Turn) -> None:
    """The latest issues, each with where it stands."""
    issues = turn.records.all(Issue, order=Issue.active_at.desc(), limit=LISTED)
    if not issues:
        await turn.tell("There are no issues yet. Mention a persona with a question to open one.")
        return
    lines = [_line(turn.project, issue, current=turn.issue) for issue in issues]
    if older := turn.records.count(Issue) - len(issues):
        lines.append(f"- and {counted(older, 'older issue')}")
    await turn.tell("\n".join(lines))


def _line(project: Project, issue: Issue, current: Issue | None) -> str:
    moves = moves_in(project.records, issue.id)
    found = statuses(moves)
    positions = {Act.CLAIM, Act.SUPPORT, Act.REBUT}
    tally = Counter(
        found[move.id]
        for move in moves
        if move.act in positions or found[move.id] != Status.STANDING
    )
    facts = [counted(len(moves), "post")]
    facts += [
        f"{tally[s]} {s}" for s in (Status.STANDING, Status.CONTESTED, Status.WITHDRAWN) if tally[s]
    ]
    if tally[Status.OPEN]:
        facts.append(counted(tally[Status.OPEN], "open question"))
    if source := project.records.get(Post, moves[0].parent_id if moves else None):
        facts.append(f"branched from {source.issue_id}")
    if issue.decision:
        facts.append(f"decided: {escaped(title_from(issue.decision))}")
    here = " (this one)" if current and current.id == issue.id else ""
    return (
        f"- **{issue.id}** {linked(issue.title, project.link_to(issue))}{here} · {', '.join(facts)}"
    )


async def reopen_issue(turn: Turn) -> None:
    """Make an earlier issue the running one, and recall its latest posts."""
    project, issue = turn.project, _issue_named(turn)
    if not project.channel.direct:
        await turn.tell(f"Go on in its thread: {linked(issue.title, project.link_to(issue))}")
        return
    turn.records.change_project(current_issue_id=issue.id)
    latest = turn.records.all(
        Post, Post.issue_id == issue.id, order=Post.id.desc(), limit=RECALLED_POSTS
    )
    recalled = (
        f"**{escaped(post.author_name)}** {act_label(post)} \\#{post.id}\n{post.text}"
        for post in reversed(latest)
    )
    await turn.tell(
        "\n\n".join([f"Back in issue {issue.id}: **{escaped(issue.title)}**", *recalled])
    )


def _issue_named(turn: Turn) -> Issue:
    wanted = turn.arguments.removeprefix("#")
    if not wanted:
        raise turn.misuse("Give an issue's number, or words of its title.")
    if wanted.isdecimal() and len(wanted) < 10:
        found = turn.records.all(Issue, Issue.id == int(wanted))
    else:
        found = turn.records.all(Issue, Issue.title.icontains(wanted, autoescape=True), limit=2)
    if len(found) != 1:
        cause = "Several issues match" if found else "This project has no issue"
        raise UsageError(f"{cause} {wanted[:60]}. /issues lists their numbers.")
    return found[0]
