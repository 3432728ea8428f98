"""Saved notes: a person's own line, a post with its citations, or both."""

from dataclasses import dataclass

from labmates.bot.access import may
from labmates.bot.commands import Access
from labmates.bot.events import Reacted
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import escaped, linked
from labmates.errors import UsageError
from labmates.storage.records import Records
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.notepad import SavedNote


@dataclass(frozen=True)
class Saved:
    """A note with what it points to."""

    row: SavedNote
    post: Post | None
    issue: Issue | None

    @property
    def gist(self) -> str:
        """One line, for a prompt."""
        post = self.post and f"{self.post.author_name}: {self.post.summary or self.post.text}"
        return " ".join(f"{self.row.text} {post or ''}".split())

    def markdown(self, project: Project) -> str:
        """The note whole, with its link and its citations."""
        lines = [escaped(self.row.text)] if self.row.text else []
        if post := self.post:
            author = linked(post.author_name, project.link_to(post))
            lines.append(f"{author}: {escaped(' '.join(post.text.split()))}")
            lines += [escaped(f"[{n}] {c.source}") for n, c in enumerate(post.citations, 1)]
        elif self.issue:
            lines.append(f"In {linked(self.issue.title, project.link_to(self.issue))}")
        return "\n".join(lines)


def saved_notes(records: Records) -> list[Saved]:
    """All of them, oldest first."""
    if not (rows := records.all(SavedNote)):
        return []
    posts = {p.id: p for p in records.all(Post, Post.id.in_({row.post_id for row in rows}))}
    issues = {i.id: i for i in records.all(Issue, Issue.id.in_({row.issue_id for row in rows}))}
    return [Saved(row, posts.get(row.post_id or 0), issues.get(row.issue_id or 0)) for row in rows]


async def note(turn: Turn) -> None:
    """Save the person's words, with the post that they name. With no words, save the post alone."""
    if not turn.arguments and turn.issue is None and turn.named_post() is None:
        raise turn.misuse("Say what to note.")
    post = turn.named_post() if turn.arguments else turn.need_post()
    saved = SavedNote(
        key=turn.key if turn.arguments or not post else _key_of(post),
        person_id=turn.person.id,
        text=turn.arguments,
        post_id=post.id if post else None,
        issue_id=turn.issue.id if turn.issue else None,
    )
    is_new = turn.records.add_once(saved) or saved.key == turn.key
    await turn.note("Saved to the notepad." if is_new else "That post is on the notepad already.")


async def bookmark(project: Project, event: Reacted, post: Post) -> None:
    """🔖 saves a post, and whoever saved it can take that back."""
    if not may(project, event.sender, Access.EDITORS):
        return
    person, key = project.person(event.sender), _key_of(post)
    if event.added:
        project.records.add_once(SavedNote(key=key, person_id=person.id, text="", post_id=post.id))
    else:
        project.records.delete(SavedNote, SavedNote.key == key, SavedNote.person_id == person.id)


async def drop(turn: Turn) -> None:
    """Remove one's own note, or as a manager anyone's."""
    if not (saved := turn.records.get(SavedNote, turn.number())):
        raise UsageError("There is no such note. /notepad shows their numbers.")
    if saved.person_id != turn.person.id and not may(
        turn.project, turn.event.sender, Access.MANAGERS
    ):
        raise UsageError("Someone else saved that note. Ask them or a manager to remove it.")
    await turn.confirm(f"Remove note {saved.id} for good?", "Remove", f"/notepad drop {saved.id}")
    turn.records.delete(SavedNote, SavedNote.id == saved.id)
    await turn.note(f"Removed note {saved.id}.")


def _key_of(post: Post) -> str:
    return f"post:{post.id}"
