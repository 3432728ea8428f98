"""What a meeting should take up: the project's open questions and contested claims."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from labmates.bot.project import Project
from labmates.bot.views import Button, Message, escaped, linked, shortened
from labmates.personas.acts import Status, statuses
from labmates.personas.dossier import Note, without_handles
from labmates.storage.discussion import moves_in
from labmates.storage.tables.discussion import DELIBERATIONS, Act, Issue, Post

MEETING = "meeting"
_ITEMS = 8
_LATEST_ISSUES = 20


@dataclass(frozen=True)
class Item:
    """An open question, or a contested claim with the objection to it."""

    issue: Issue
    post: Post
    objection: Post | None


def agenda(project: Project, meeting: Issue) -> list[Item]:
    """The latest of each undecided issue in turn, so that one long thread does not fill it."""
    issues = project.records.all(
        Issue,
        Issue.kind.in_(DELIBERATIONS) & Issue.decision.is_(None) & (Issue.id < meeting.id),
        order=Issue.active_at.desc(),
        limit=_LATEST_ISSUES,
    )
    in_turn = chain.from_iterable(zip_longest(*(_unsettled(project, issue) for issue in issues)))
    chosen = list(islice(filter(None, in_turn), _ITEMS))
    ids = [post_id for pair in chosen for post_id in pair]
    posts: dict[int | None, Post] = {p.id: p for p in project.records.all(Post, Post.id.in_(ids))}
    pairs = [(posts[post], posts.get(objection)) for post, objection in chosen]
    return [
        Item(issue, *pair) for issue in issues for pair in pairs if pair[0].issue_id == issue.id
    ]


def agenda_message(project: Project, meeting: Issue) -> Message:
    """The agenda, and how to go on."""
    lines = [f"{n}. {_line(project, item)}" for n, item in enumerate(agenda(project, meeting), 1)]
    return Message(
        text="\n".join(["**Agenda**", *(lines or ["Nothing is open or contested."])]),
        footnotes=("Take notes here. A persona speaks only when you mention it.",),
        buttons=(Button(label="End and post minutes", command="/meeting end", style="primary"),),
    )


def agenda_notes(project: Project, issue: Issue) -> Sequence[Note]:
    """A persona who is asked in a meeting knows its agenda."""
    items = agenda(project, issue) if issue.kind == MEETING else []
    lines = (
        f"{number}. In “{item.issue.title}”, {item.post.author_name}: {_gist(item.post)}"
        + (
            f" {item.objection.author_name} objects: {_gist(item.objection)}"
            if item.objection
            else ""
        )
        for number, item in enumerate(items, 1)
    )
    return [Note("this meeting's agenda", "\n".join(lines))] if items else []


def _unsettled(project: Project, issue: Issue) -> list[tuple[int, int | None]]:
    """Each open or contested post with its objection, latest first."""
    moves = moves_in(project.records, issue.id)
    found = statuses(moves)
    objections = {
        move.parent_id: move.id
        for move in moves
        if move.act is Act.REBUT and found[move.id] is Status.STANDING
    }
    unsettled = (m.id for m in reversed(moves) if found[m.id] in {Status.OPEN, Status.CONTESTED})
    return [(post_id, objections.get(post_id)) for post_id in unsettled]


def _line(project: Project, item: Item) -> str:
    def told(post: Post) -> str:
        return f"{linked(_gist(post), project.link_to(post))} ({escaped(post.author_name)})"

    where = f" · in *{escaped(shortened(item.issue.title, 50))}*"
    if item.objection:
        return f"Contested: {told(item.post)}, against {told(item.objection)}{where}"
    return f"Open: {told(item.post)}{where}"


def _gist(post: Post) -> str:
    return shortened(post.summary or without_handles(post.text[:2_000]), 110)
