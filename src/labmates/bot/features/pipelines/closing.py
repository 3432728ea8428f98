"""How a debate closes: where they agree, where they don't, and what would settle it."""

from collections.abc import Sequence

from labmates.bot.features.pipelines.debate import only_repeats
from labmates.bot.features.pipelines.floor import Floor
from labmates.bot.project import Project
from labmates.bot.views import Button, Message, counted, escaped
from labmates.personas.acts import Status
from labmates.personas.citations import numbered, with_sources_named, with_unverified_marked
from labmates.personas.generation import Call, Output, without_reasoning
from labmates.personas.models.port import Schema
from labmates.personas.prompts import clipped
from labmates.storage.tables.discussion import Act, Issue, Post

POINTS = 3
_SENTENCE = {"type": "string", "pattern": r"^(Measure|Compare) [A-Za-z0-9 ,'=-]{30,160}\.$"}
_SMALL_BOUNDS: dict[str, Schema] = {
    "agreed": {"const": []},
    "disputed": {"const": []},
    "evidence": {"type": "array", "items": _SENTENCE, "minItems": 1, "maxItems": 1},
}


class Closing(Output):
    """What the model makes of a debate."""

    agreed: list[str]
    disputed: list[str]
    evidence: list[str]


async def closing_note(project: Project, issue: Issue, floor: Floor, *, early: bool) -> Message:
    """The debate's last message, at the cost of one call."""
    model = await project.services.models.get()
    began = floor.spoken[1].id if floor.spoken[1:] else floor.subject.id
    joined = [post for post in floor.posts.values() if post.human and post.id > began]
    posts = sorted([*floor.spoken, *joined[-10:]], key=lambda post: post.id)
    each = min(model.window // 2 // len(posts), 500)
    values = {
        "title": issue.title,
        "posts": [(p, floor.status[p.id], clipped(with_sources_named(p), each)) for p in posts],
    }
    closing = await project.generator.generate(
        Call("closing", values, Closing, bounds=_SMALL_BOUNDS)
    )
    if model.small:  # It cannot tell who holds what, but the record can.
        closing.agreed, closing.disputed = _on_record(floor)
    said = " ".join(post.text for post in posts if post.human).lower()
    sections = (
        ("Where they agree", closing.agreed, "Nothing was agreed."),
        ("Where they don't", closing.disputed, "No dispute is left."),
        ("What would settle it", closing.evidence, "No test was named."),
    )
    ending = ", as they had begun to repeat" if early and only_repeats(floor) else ""
    return Message(
        label=f"The debate closed after {counted(len(floor.turns), 'turn')}{ending}",
        text="\n\n".join(
            f"**{heading}**\n{_listed(points, said) or nothing}"
            for heading, points, nothing in sections
        ),
        buttons=(Button(label="Decide", command=f"/outcome #{floor.subject.id}"),),
    )


def _on_record(floor: Floor) -> tuple[list[str], list[str]]:
    def lines(posts: Sequence[Post]) -> list[str]:
        return [f"{post.author_name}: {post.summary or post.text}" for post in posts]

    theirs = [post for post in floor.spoken if not post.human]
    accepted = {post.parent_id for post in theirs if post.act in {Act.SUPPORT, Act.CONCEDE}}
    return (
        lines([p for p in theirs if p.id in accepted and floor.status[p.id] is Status.STANDING]),
        lines([p for p in theirs if floor.status[p.id] in {Status.CONTESTED, Status.OPEN}]),
    )


def _listed(points: Sequence[str], said: str) -> str:
    plain = (" ".join(numbered(without_reasoning(p), (), {})[0].split()) for p in points[:POINTS])
    checked = (with_unverified_marked(clipped(p, 120), lambda r: r.lower() in said) for p in plain)
    return "\n".join(f"- {escaped(point)}" for point in checked if point)
