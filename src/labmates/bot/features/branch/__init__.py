"""`/branch`: a new issue that grows from a post."""

from labmates.bot.commands import Command, Group, PostButton
from labmates.bot.conversation import put_to_personas
from labmates.bot.feature import Feature
from labmates.bot.issues import open_issue, title_from
from labmates.bot.posing import post_to_steer
from labmates.bot.project import Project
from labmates.bot.recording import post_by
from labmates.bot.turn import Turn
from labmates.bot.views import Message, escaped, linked
from labmates.personas.citations import without_markers
from labmates.personas.dossier import Note
from labmates.personas.prompts import clipped
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.steering import Branch


async def branch(turn: Turn) -> None:
    """Open the issue, and link each end to the other. Personas answer if the title names them."""
    project, source = turn.project, post_to_steer(turn)
    async with project.lock("branch", source.id):
        # After a crash, the latest post of a direct conversation is the new issue's own.
        known = turn.records.first(Branch, Branch.key == turn.key)
        if not (known or turn.arguments) and (twin := _named_after(project, source)):
            await turn.tell(f"That post has a branch already: {_issue_named(project, twin)}")
            return
        root = await _grow(turn, source)
    await put_to_personas(turn, root, unless_named=())


async def _grow(turn: Turn, source: Post) -> Post:
    project = turn.project
    text = turn.arguments or title_from(source.summary or without_markers(source.text))
    root = post_by(turn.person, text)
    root.parent_id = source.id
    opening = Message(
        text=turn.arguments or escaped(text),
        label=f"📌 Issue · from {turn.person.name}",
        footnotes=(
            f"Branched from {_post_named(project, source)} in "
            + _issue_named(project, turn.need_issue()),
        ),
    )
    issue, root = await open_issue(project, title_from(text), opening, root, turn.key)
    named_after = None if turn.arguments else root.parent_id
    turn.records.add_once(
        Branch(key=turn.key, person_id=turn.person.id, issue_id=issue.id, named_after=named_after)
    )
    if project.channel.direct:
        await turn.say(f"You are now in issue {issue.id}. `/open {source.issue_id}` goes back.")
    else:
        await turn.say(
            f"{escaped(turn.person.name)} branched {_post_named(project, source)} into "
            + _issue_named(project, issue)
        )
    return root


def _named_after(project: Project, source: Post) -> Issue | None:
    twin = project.records.first(Branch, Branch.named_after == source.id)
    return project.records.get(Issue, twin.issue_id) if twin else None


def _post_named(project: Project, post: Post) -> str:
    return linked(f"{post.author_name}'s post", project.link_to(post))


def _issue_named(project: Project, issue: Issue) -> str:
    # Not by its title, which would stay on the platform if its question were deleted.
    return linked(f"issue {issue.id}", project.link_to(issue))


def ancestry(project: Project, issue: Issue) -> list[Note]:
    """Where a branch came from, which a long thread would otherwise push out of view."""
    records = project.records
    if not records.first(Branch, Branch.issue_id == issue.id):
        return []
    root = records.first(Post, Post.issue_id == issue.id)
    source = root and records.get(Post, root.parent_id)
    if not (source and (origin := records.get(Issue, source.issue_id))):
        return []
    said = clipped(without_markers(source.text), 200)
    return [Note("where this issue grew from", f"{source.author_name}, on {origin.title}: {said}")]


FEATURE = Feature(
    commands=[
        Command(
            "branch",
            "[TITLE]",
            "Take a post into an issue of its own",
            branch,
            Group.STEERING,
            about_post=True,
            button=PostButton("Branch", rank=4, folded=True),
            shortcut="Branch",
        )
    ],
    notes=ancestry,
)
