"""What a model answers, and what code decides about it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from textwrap import shorten
from typing import TYPE_CHECKING, Literal

from pydantic import field_validator, model_validator

from labmates.errors import UsageError
from labmates.personas.acts import is_legal
from labmates.personas.briefing import Briefing
from labmates.personas.citations import numbered
from labmates.personas.generation import Output, UnfitError, without_reasoning
from labmates.personas.literature.source import Source
from labmates.personas.literature.tools import ToolUse
from labmates.personas.profile import starters
from labmates.personas.voice import own_words
from labmates.storage.tables.discussion import Act, Post

if TYPE_CHECKING:
    from labmates.personas.reply import Assignment

_BLANK: dict[str, object] = {
    **dict.fromkeys(("rationale", "text", "summary"), ""),
    **dict.fromkeys(("parent", "confidence")),
    **dict.fromkeys(("citations", "keywords"), ()),
    "act": "CLAIM",
}


class Answer(Output):
    """What the model returns."""

    tool: ToolUse | None = None
    rationale: str
    act: Literal["CLAIM", "SUPPORT", "REBUT", "QUESTION", "CONCEDE", "WITHDRAW"]
    parent: str | None
    text: str
    citations: list[str]
    confidence: float | None
    keywords: list[str]
    summary: str

    @model_validator(mode="before")
    @classmethod
    def _blank_beside_a_tool(cls, given: object) -> object:
        """A model that is held to no schema leaves out what a use of a tool does not need."""
        if not (isinstance(given, dict) and given.get("tool")):
            return given
        return _BLANK | {name: value for name, value in given.items() if value}

    @field_validator("act", "parent", mode="before")
    @classmethod
    def _in_capitals(cls, value: object) -> object:
        return value.strip().upper() or None if isinstance(value, str) else value

    @field_validator("citations", mode="before")
    @classmethod
    def _as_labels(cls, value: object) -> object:
        return [str(label) for label in value] if isinstance(value, list) else value


class Rules:
    """What code decides about an answer."""

    def __init__(self, briefing: Briefing, assignment: Assignment, *, has_tools: bool) -> None:
        self._has_tools = has_tools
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
        if answer.tool and self._has_tools:
            return answer
        if answer.tool and not answer.text.strip():
            raise UnfitError("You have no tools now. Set tool to null, and write your post.")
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
        return answer.model_copy(
            update={"tool": None, "text": text, "act": act.value, "parent": parent}
        )

    def salvaged(self, leftover: Answer | str) -> Answer | None:
        """Plain prose, or an illegal move, as a CLAIM, or else the first act that was asked for."""
        if isinstance(leftover, str):
            leftover = Answer.model_validate(_BLANK | {"text": leftover})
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

    def post_from(self, answer: Answer) -> tuple[Post, list[Source]]:
        """The post that a checked answer makes, and the passages that it cites."""
        persona, target = self._assignment.persona, self._briefing.target.post
        text, sources = numbered(answer.text, answer.citations, self._briefing.sources)
        post = Post(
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
        return post, sources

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
