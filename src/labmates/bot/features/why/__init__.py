"""`/why`: what lies behind a post."""

from labmates.bot.commands import Command, Group, PostButton
from labmates.bot.feature import Feature
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import escaped, linked, quoted
from labmates.personas.acts import MEANINGS, REACTIONS
from labmates.personas.literature.holdings import works_of
from labmates.personas.literature.works import Work
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.discussion import Citation, Post
from labmates.storage.tables.library import Extent, Paper

_READ = {
    Extent.FULL_TEXT: "Read from the full text.",
    Extent.ABSTRACT: "Only the abstract was read.",
    Extent.TITLE: "Only the title was read.",
}


async def why(turn: Turn) -> None:
    """Show a post's act, rationale, confidence, tools, passages and memories."""
    project, post = turn.project, turn.named_post() or _latest_answer(turn) or turn.need_post()
    paragraphs = [_heading(project, post)]
    if not post.human:
        paragraphs += [*_reasons(post), *_evidence(project, post), *_memories(project, post)]
    for feature in project.services.features:
        paragraphs += feature.explains(project, post) if feature.explains else ()
    await turn.tell("\n\n".join(paragraphs))


def _latest_answer(turn: Turn) -> Post | None:
    """A person's own "thanks" may have come since, and has no reasons to show."""
    return turn.records.last(Post, Post.issue_id == turn.need_issue().id, Post.person_id.is_(None))


def _heading(project: Project, post: Post) -> str:
    heading = f"**{escaped(post.author_name)}**, post \\#{post.id}"
    if not post.act:
        return f"{heading}, has no act."
    parent = project.records.get(Post, post.parent_id)
    to = f" to {escaped(parent.author_name)} (\\#{parent.id})" if parent else ""
    inferred = post.human and parent and not post.act_is_chosen
    return (
        f"{heading}: {REACTIONS[post.act]} **{post.act.title()}**{to}, that is, "
        f"{MEANINGS[post.act]}.{' A model inferred this act.' if inferred else ''}"
    )


def _reasons(post: Post) -> list[str]:
    if not (post.act or post.rationale):
        return []
    confidence = "not given" if post.confidence is None else f"{post.confidence:.0%}, self-rated"
    return [
        f"**Rationale:** {escaped(post.rationale or 'none was given.')}\n"
        f"**Confidence:** {confidence}\n"
        f"**Tools:** {escaped('. '.join(post.tools)) or 'none'}"
    ]


def _evidence(project: Project, post: Post) -> list[str]:
    return [
        _citation(project, number, citation) for number, citation in enumerate(post.citations, 1)
    ] or ["It cites nothing: this is the persona's own judgment, with no passage to stand on."]


def _citation(project: Project, number: int, citation: Citation) -> str:
    heading = f"**{escaped(f'[{number}] {citation.source}')}**"
    heading += "" if citation.title[:40] in citation.source else f" {escaped(citation.title)}"
    facts = [_READ[citation.extent]]
    if citation.path:
        facts.append(f"Found along the graph: {escaped(citation.path)}.")
    if paper := project.records.get(Paper, citation.paper_id):
        facts += _whereabouts(works_of(project.records, [paper])[0])
    return f"{heading}\n{' '.join(facts)}\n{quoted(citation.passage)}"


def _whereabouts(work: Work) -> list[str]:
    indexes = [f"Its record is from {', '.join(work.found_in)}."] if work.found_in else []
    return indexes + [linked(str(name), name.address) for name in work.identifiers[:1]]


def _memories(project: Project, post: Post) -> list[str]:
    memories = project.records.all(Memory, Memory.id.in_(post.memory_ids))
    lines = [f"- {escaped(memory.text)}" for memory in memories]
    return ["**Memories drawn on:**", "\n".join(lines)] if lines else []


FEATURE = Feature(
    commands=[
        Command(
            "why",
            "[#POST]",
            "Show a post's reasons, confidence and passages",
            why,
            Group.LOOKING_INSIDE,
            about_post=True,
            button=PostButton("Why?", rank=3),
            shortcut="Why?",
        )
    ]
)
