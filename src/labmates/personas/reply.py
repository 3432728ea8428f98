"""One persona's answer to one post: a single model call, checked in code."""

import asyncio
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Literal

from pydantic import field_validator

from labmates.errors import UsageError
from labmates.personas.acts import REPLYING_ACTS, is_legal
from labmates.personas.briefing import Briefing, brief
from labmates.personas.citations import has_reference, numbered, with_unverified_marked
from labmates.personas.dossier import Dossier
from labmates.personas.generation import Call, Generator, Output, UnfitError, without_reasoning
from labmates.personas.literature.library import Library
from labmates.personas.models.port import Picture
from labmates.personas.profile import Profile, starters
from labmates.personas.prompts import tokens_in
from labmates.personas.small import small_bounds, small_briefing, tidied
from labmates.personas.voice import own_words
from labmates.storage.tables.discussion import Act, Post

FIXED_TOKENS = 950
"""The template's own words."""
PICTURE_TOKENS = 1_200
LONGEST_ANSWER = 2_000


class Answer(Output):
    """What the model returns."""

    rationale: str
    act: Literal["CLAIM", "SUPPORT", "REBUT", "QUESTION", "CONCEDE", "WITHDRAW"]
    parent: str | None
    text: str
    citations: list[str]
    confidence: float | None
    keywords: list[str]
    summary: str

    @field_validator("act", "parent", mode="before")
    @classmethod
    def _in_capitals(cls, value: object) -> object:
        return value.strip().upper() or None if isinstance(value, str) else value

    @field_validator("citations", mode="before")
    @classmethod
    def _as_labels(cls, value: object) -> object:
        return [str(label) for label in value] if isinstance(value, list) else value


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
    generator: Generator, library: Library, dossier: Dossier, assignment: Assignment
) -> Post:
    """A legal post with checked citations, which is neither stored nor delivered yet."""
    persona = assignment.persona
    model = await generator.models.get(assignment.model)
    seen = dossier.pictures if model.sees_pictures else []
    room = (
        model.window
        - min(LONGEST_ANSWER, model.window // 6)
        - FIXED_TOKENS
        - tokens_in(" ".join([*persona.model_dump().values(), assignment.direction]))
        - len(seen) * PICTURE_TOKENS
    )
    briefing = brief(dossier, persona.handle, max(room, 400))
    if model.small:
        briefing = small_briefing(briefing, dossier, library, persona.handle)
    rules = _Rules(briefing, assignment)
    values = vars(briefing) | {
        "persona": persona,
        "question": dossier.question,
        "sources": list(briefing.sources.items()),
        "colleagues": [f"{c.name} ({c.research_area.rstrip('.')})" for c in assignment.colleagues],
        "objects": assignment.objects,
        "direction": assignment.direction,
        "moves": rules.moves,
        "unseen_pictures": [upload.name for upload in dossier.pictures if upload not in seen],
    }
    answer = await generator.generate(
        Call(
            "reply",
            values,
            Answer,
            check=rules.checked,
            salvage=rules.salvaged,
            persona=persona.handle,
            model=assignment.model,
            pictures=[Picture(p.media_type or "", p.picture or b"") for p in seen],
            bounds=small_bounds(briefing, rules.moves) if model.small else {},
        )
    )
    if model.small:
        answer.text, answer.rationale = tidied(answer.text), tidied(answer.rationale)
    post = rules.post_from(answer)
    if has_reference(post.text):
        post.text = await asyncio.to_thread(_verified, post.text, library, dossier)
    return post


class _Rules:
    """What code decides about an answer."""

    def __init__(self, briefing: Briefing, assignment: Assignment) -> None:
        self._briefing = briefing
        self._assignment = assignment
        self._posts = {shown.label: shown.post for shown in briefing.posts}
        self.moves = self._legal_moves()

    def _legal_moves(self) -> Mapping[Act, Sequence[str]]:
        by_id = {post.id: post for post in self._posts.values()}
        allowed, handle = self._assignment.parents, self._assignment.persona.handle
        here = [shown for shown in self._briefing.posts if not shown.elsewhere]
        moves = {
            act: [
                shown.label
                for shown in here
                if shown.post.id in allowed.get(act, by_id)
                and is_legal(act, handle, shown.post, by_id)
            ]
            for act in self._assignment.acts
        }
        if self._assignment.acts and not any(moves.values()):
            raise UsageError(
                f"{self._assignment.persona.name} cannot {' or '.join(moves).lower()} that post. "
                "Choose another post or another persona."
            )
        return {act: labels for act, labels in moves.items() if labels}

    def checked(self, answer: Answer) -> Answer:
        """The answer in its persona's own words, with its parent named, if its move is legal."""
        text = own_words(answer.text, self._assignment.persona, self._other_voices())
        if not re.search(r"\w", numbered(text, (), {})[0]):
            raise UnfitError("Its text held no words of your own.")
        act = Act(answer.act)
        if act is Act.CLAIM and len(self.moves) == 1:  # It did as asked, under the plainest name.
            (act,) = self.moves
        legal = self.moves.get(act, ())
        parent = answer.parent or (legal[0] if len(legal) == 1 else self._briefing.target.label)
        if self.moves and parent not in legal:
            raise UnfitError(f"{answer.act} with parent {parent} is not one of your legal moves.")
        return answer.model_copy(update={"text": text, "act": act.value, "parent": parent})

    def salvaged(self, leftover: Answer | str) -> Answer | None:
        """Plain prose, or an illegal move, as a CLAIM, or else the first act that was asked for."""
        if isinstance(leftover, str):
            leftover = Answer(
                rationale="",
                act="CLAIM",
                parent=None,
                text=leftover,
                citations=[],
                confidence=None,
                keywords=[],
                summary="",
            )
        if Act.CLAIM in self.moves or not self.moves:
            acts: list[str] = (
                ["CLAIM"] if leftover.parent in self._posts else [leftover.act, "CLAIM"]
            )
        else:  # Only a neutral post is renamed: a concession must not become a rebuttal.
            acts = [next(iter(self.moves)) if leftover.act == "CLAIM" else leftover.act]
        for act in acts:
            with suppress(UnfitError):
                return self.checked(leftover.model_copy(update={"parent": None, "act": act}))
        return None

    def post_from(self, answer: Answer) -> Post:
        """The post that a checked answer makes."""
        persona, target = self._assignment.persona, self._briefing.target.post
        text, sources = numbered(answer.text, answer.citations, self._briefing.sources)
        return Post(
            issue_id=target.issue_id,
            parent_id=self._posts[answer.parent or ""].id if self.moves else target.id,
            author=persona.handle,
            author_name=persona.name,
            act=Act(answer.act) if self.moves else None,
            text=text,
            rationale=_line(answer.rationale, 400) or None,
            confidence=_probability(answer.confidence),
            keywords=[word for keyword in answer.keywords[:4] if (word := _line(keyword, 40))],
            summary=_line(answer.summary, 140) or _line(answer.text, 100),
            tools=[],
            memory_ids=[memory.id for memory in self._briefing.memories],
            citations=[source.citation() for source in sources],
        )

    def _other_voices(self) -> set[str]:
        profiles = (*starters().values(), *self._assignment.colleagues)
        return {name for profile in profiles for name in (profile.name, profile.handle)} | {
            post.author_name for post in self._posts.values() if not post.human
        }


def _line(text: str, width: int) -> str:
    text = numbered(without_reasoning(text), (), {})[0]
    # `shorten` cuts at spaces, which some scripts don't have.
    return shorten(text, width, placeholder="…").removeprefix("…") or text[:width].strip()


def _probability(confidence: float | None) -> float | None:
    if confidence is None or not 0 <= confidence <= 100:
        return None
    return round(confidence / 100 if confidence > 1 else confidence, 2)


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
