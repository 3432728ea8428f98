"""A meeting on record, and its minutes as they are posted."""

from collections.abc import Iterator, Mapping, Sequence

from labmates.bot.access import today
from labmates.bot.features.meetings.agenda import MEETING
from labmates.bot.features.meetings.minutes import Action, Entry, Minutes, Point
from labmates.bot.features.meetings.transcript import Remark, pieces_of
from labmates.bot.issues import open_issue
from labmates.bot.project import Project
from labmates.bot.recording import post_by
from labmates.bot.turn import Turn
from labmates.bot.views import Message, escaped, linked, shortened
from labmates.storage.discussion import add_post, posts_of
from labmates.storage.tables.discussion import Act, Issue, Post
from labmates.storage.tables.overviews import Meeting


async def open_meeting(turn: Turn, title: str = "") -> Issue:
    """Open a meeting's thread, in which personas answer only when they are mentioned."""
    title = title or f"Lab meeting, {today(turn.project)}"
    opening = Message(text=f"**{escaped(title)}**", label=f"🗓️ Meeting · from {turn.person.name}")
    root = post_by(turn.person, title)
    root.summary = title
    issue, _ = await open_issue(turn.project, title, opening, root, turn.key, kind=MEETING)
    turn.records.change(issue, follow_ups=False)
    turn.records.add_once(Meeting(issue_id=issue.id))
    return issue


def entries_of(project: Project, meeting: Issue | None, said: Sequence[Remark]) -> dict[str, Entry]:
    """A meeting's notes and then its transcript, under the labels by which a model cites them."""
    posts = posts_of(project.records, meeting.id) if meeting else []
    notes = [
        Entry(piece, post)
        for post in posts
        if post.act is not Act.ISSUE
        for line in f"{post.text}\n{post.quoted}".splitlines()
        for piece in pieces_of(Remark(post.author_name, "", line))
    ]
    return {f"N{n}": entry for n, entry in enumerate([*notes, *map(Entry, said)], 1)}


def close(turn: Turn, meeting: Issue, minutes: Minutes, entries: Mapping[str, Entry]) -> None:
    """Mark the minutes as taken. Of a transcript, only the remarks behind them are kept."""
    records, here = turn.records, Post.issue_id == meeting.id
    with records.atomically():
        if records.first(Meeting, Meeting.ended_by == turn.key):
            return
        root = records.first(Post, here)
        for heading, points in _sections(minutes).items():
            for point in (point for point in points if entries[point.source].post is None):
                post = _post_for(turn, heading, point, entries[point.source].remark)
                post.issue_id, post.parent_id = meeting.id, root.id if root else None
                add_post(records, post)
        last = records.last(Post, here)
        ended = {"ended_by": turn.key, "last_post_id": last and last.id}
        records.update(Meeting, Meeting.issue_id == meeting.id, **ended)


def minutes_text(
    project: Project, title: str, minutes: Minutes, entries: Mapping[str, Entry]
) -> str:
    """The minutes in Markdown, each line ending in who said it, and where."""
    return "\n".join([f"**Minutes · {escaped(title)}**", *_lines(project, minutes, entries)])


def _lines(project: Project, minutes: Minutes, entries: Mapping[str, Entry]) -> Iterator[str]:
    for heading, points in _sections(minutes).items():
        yield f"\n**{heading}s**" + ("" if points else ": none")
        for point in points:
            owner = (
                f"**{escaped(point.owner or 'No owner')}**: " if isinstance(point, Action) else ""
            )
            yield f"- {owner}{escaped(point.text)} ({_source(project, entries[point.source])})"


def _sections(minutes: Minutes) -> dict[str, Sequence[Point]]:
    return {
        "Decision": minutes.decisions,
        "Action item": minutes.actions,
        "Open question": minutes.questions,
    }


def _source(project: Project, entry: Entry) -> str:
    speaker, time = entry.remark.speaker or "transcript", entry.remark.time
    if entry.post is None:
        return escaped(f"{speaker} at {time}" if time else speaker)
    link = project.link_to(entry.post)
    return linked(speaker if link else f"{speaker}, #{entry.post.id}", link)


def _post_for(turn: Turn, heading: str, point: Point, remark: Remark) -> Post:
    """It belongs to whoever sent the transcript, and so goes if they are forgotten."""
    post = post_by(turn.person, remark.text)
    post.author = post.author_name = remark.speaker or turn.person.name
    is_question = heading == "Open question"
    post.act = Act.QUESTION if is_question else Act.CLAIM
    post.summary = shortened(point.text if is_question else f"{heading}: {point.text}", 160)
    return post
