"""A persona thinks over its recent posts, and notes what is worth keeping."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from pydantic import field_validator

from labmates.personas.citations import with_sources_named
from labmates.personas.dossier import Note
from labmates.personas.generation import Call, Generator, Output, without_reasoning
from labmates.personas.profile import Profile
from labmates.personas.prompts import clipped
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.discussion import Post

MOST_SNIPPETS = 3
SNIPPET_TOKENS = 120
POST_TOKENS = 400


class Snippet(Output):
    """One thing to remember, as the model gives it."""

    kind: Literal["hypothesis", "question", "change of mind", "point of method"]
    text: str
    posts: list[str]
    refines: list[str]

    @field_validator("kind", mode="before")
    @classmethod
    def _however_spelt(cls, kind: object) -> object:
        return kind.lower().replace("_", " ") if isinstance(kind, str) else kind


class Recollection(Output):
    """What the model returns."""

    snippets: list[Snippet]


class Material(NamedTuple):
    """What a persona thinks over."""

    notes: Sequence[Note]
    own: Sequence[Post]
    posts: Sequence[Post]
    """Its own with those around them, oldest first."""
    memories: Sequence[Memory]


async def distil(
    generator: Generator, persona: Profile, model: str | None, material: Material
) -> list[tuple[Memory, list[int]]]:
    """New memories, without vectors and not stored, each with the posts that it names."""
    each = min((await generator.models.get(model)).window // 2 // len(material.posts), POST_TOKENS)
    values = material._asdict() | {
        "persona": persona,
        "posts": [(post, clipped(with_sources_named(post), each)) for post in material.posts],
        "most": MOST_SNIPPETS,
    }
    answer = await generator.generate(
        Call("memory", values, Recollection, persona=persona.handle, model=model)
    )
    posts = {f"P{post.id}": post.id for post in material.posts}
    memories = {f"M{memory.id}": memory.id for memory in material.memories}
    known = {memory.text.casefold() for memory in material.memories}
    kept = []
    for snippet in answer.snippets:
        if (text := _tidied(snippet.text)) and text.casefold() not in known:
            known.add(text.casefold())
            refines = _ids(snippet.refines, memories)
            memory = Memory(persona=persona.handle, kind=snippet.kind, text=text, refines=refines)
            kept.append((memory, _ids(snippet.posts, posts) or [p.id for p in material.own]))
    return kept[:MOST_SNIPPETS]


def _tidied(text: str) -> str:
    """One line, without markers that would mean something else in a later prompt."""
    text = re.sub(r" ?\[[SPM]?\d{1,2}\]", "", without_reasoning(text))
    return clipped(" ".join(text.split()), SNIPPET_TOKENS)


def _ids(labels: Iterable[str], shown: Mapping[str, int]) -> list[int]:
    return sorted({shown[key] for label in labels if (key := label.strip().upper()) in shown})
