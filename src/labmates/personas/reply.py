"""One persona's answer to one post: one model call, and one more for each use of a tool."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from labmates.personas.acts import REPLYING_ACTS
from labmates.personas.answer import Answer, Rules
from labmates.personas.briefing import Briefing, brief
from labmates.personas.citations import (
    has_reference,
    with_unfounded_marked,
    with_unverified_marked,
)
from labmates.personas.dossier import Dossier
from labmates.personas.generation import Call, Generator
from labmates.personas.literature.library import Library
from labmates.personas.literature.tools import Tools
from labmates.personas.models.port import Model, Picture
from labmates.personas.profile import Profile
from labmates.personas.prompts import tokens_in
from labmates.personas.small import small_bounds, small_briefing, tidied
from labmates.storage.tables.discussion import Act, Post

FIXED_TOKENS = 1_200
"""The template's own words."""
TOOL_TOKENS = 250
"""Its words about the tools."""
PICTURE_TOKENS = 1_200
LONGEST_ANSWER = 2_000


@dataclass(frozen=True)
class Assignment:
    """Who speaks, and what is asked of them."""

    persona: Profile
    model: str | None = None
    colleagues: Sequence[Profile] = ()
    """Those who answer at the same moment."""
    objects: bool = False
    """Whether this one looks for the strongest objection."""
    acts: Collection[Act] = REPLYING_ACTS
    """The acts to choose from. With none, the post has no act."""
    parents: Mapping[Act, Collection[int]] = field(default_factory=dict)
    """For an act, the posts that it may reply to, if not all that are shown."""
    direction: str = ""
    """A feature's own instruction, which ends the prompt."""


async def compose(
    generator: Generator,
    library: Library,
    dossier: Dossier,
    assignment: Assignment,
    tools: Tools | None = None,
) -> Post:
    """A legal post with checked citations, which is neither stored nor delivered yet."""
    model = await generator.models.get(assignment.model)
    tools = None if model.small else tools
    while True:
        briefing = _briefing(model, library, dossier, assignment, tools)
        rules = Rules(briefing, assignment, has_tools=bool(tools and tools.offered))
        answer = await generator.generate(_call(model, dossier, assignment, briefing, rules, tools))
        if not (tools and answer.tool):
            break
        await tools.use(answer.tool, briefing.sources)
    if model.small:
        answer.text, answer.rationale = tidied(answer.text), tidied(answer.rationale)
    post, cited = rules.post_from(answer)
    if tools:
        await tools.account_for(post, cited)
    said = [*(f"{p.text} {p.quoted}" for p in briefing.posts), *(n.text for n in briefing.notes)]
    post.text = with_unfounded_marked(post.text, cited, said)
    if has_reference(post.text):
        post.text = await asyncio.to_thread(_verified, post.text, library, dossier)
    return post


def _briefing(
    model: Model, library: Library, dossier: Dossier, assignment: Assignment, tools: Tools | None
) -> Briefing:
    persona = assignment.persona
    room = (
        model.window
        - min(LONGEST_ANSWER, model.window // 6)
        - FIXED_TOKENS
        - TOOL_TOKENS * bool(tools)
        - tokens_in(" ".join([*persona.model_dump().values(), assignment.direction]))
        - len(dossier.pictures) * PICTURE_TOKENS * model.sees_pictures
    )
    found = [source for step in reversed(tools.steps) for source in step.sources] if tools else []
    briefing = brief(dossier, persona.handle, max(room, 400), found)
    return small_briefing(briefing, dossier, library, persona.handle) if model.small else briefing


def _call(
    model: Model,
    dossier: Dossier,
    assignment: Assignment,
    briefing: Briefing,
    rules: Rules,
    tools: Tools | None,
) -> Call[Answer]:
    seen = dossier.pictures if model.sees_pictures else []
    steps = tools.steps if tools else []
    values = vars(briefing) | {
        "persona": assignment.persona,
        "question": dossier.question,
        "sources": list(briefing.sources.items()),
        "colleagues": [f"{c.name} ({c.research_area.rstrip('.')})" for c in assignment.colleagues],
        "objects": assignment.objects,
        "direction": assignment.direction,
        "moves": rules.moves,
        "unseen_pictures": [upload.name for upload in dossier.pictures if upload not in seen],
        "tools": tools.offered if tools else (),
        "steps": [(step.summary, briefing.labels_of(step.sources)) for step in steps],
    }
    return Call(
        "reply",
        values,
        Answer,
        check=rules.checked,
        salvage=rules.salvaged,
        persona=assignment.persona.handle,
        model=assignment.model,
        pictures=[Picture(p.media_type or "", p.picture or b"") for p in seen],
        bounds=small_bounds(briefing, rules.moves) if model.small else {},
    )


def _verified(text: str, library: Library, dossier: Dossier) -> str:
    def known(reference: str) -> bool:
        said = Post.text.icontains(reference, autoescape=True)
        quoted = Post.quoted.icontains(reference, autoescape=True)
        by_a_person = Post.issue_id == dossier.target.issue_id, Post.person_id.is_not(None)
        return (
            any(reference.lower() in note.text.lower() for note in dossier.notes)
            or library.records.first(Post, *by_a_person, said | quoted) is not None
            or library.mentions(reference)
        )

    return with_unverified_marked(text, known)
