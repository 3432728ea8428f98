"""A pipeline: a fixed order of turns."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

import yaml
from pydantic import (
    BaseModel,
    Field,
    NonNegativeInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import InitErrorDetails, PydanticCustomError

from labmates.bot.features.pipelines.floor import PASSED, Cue, Floor
from labmates.errors import did_you_mean
from labmates.personas.acts import REPLYING_ACTS, Status, is_legal
from labmates.personas.yaml_file import field_name
from labmates.storage.tables.discussion import Act, Post

NAME = r"[a-z][a-z0-9-]{0,39}"
RESERVED_NAMES = frozenset({"add", "remove", "list", "show", "debate"})
_ACTS = {act.lower(): act for act in REPLYING_ACTS} | {
    "answer": Act.CLAIM,
    "ask": Act.QUESTION,
    "agree": Act.SUPPORT,
    "disagree": Act.REBUT,
}


class _Written(BaseModel, frozen=True, extra="forbid"):
    """Fields as people write them."""

    @model_validator(mode="before")
    @classmethod
    def _spelt_plainly(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        return {field_name(name): value for name, value in fields.items()}


class Step(_Written, frozen=True):
    """One turn."""

    speaker: str
    """A persona's handle, or a role, which is cast when the pipeline is run."""
    act: tuple[Act, ...] = Field(min_length=1)
    """The acts to choose from."""
    to: NonNegativeInt | None = None
    """The step that it answers, or 0 for the subject. Else the latest post that it can."""
    direction: Annotated[str, Field(max_length=600)] = ""

    @field_validator("speaker")
    @classmethod
    def _persona_or_role(cls, speaker: str, info: ValidationInfo) -> str:
        if not re.fullmatch(r"@?[a-z][\w-]{0,39}", speaker := speaker.strip().lower()):
            raise ValueError("a speaker is one word: a persona's handle, or a role such as critic")
        if not info.context:
            return speaker
        handles, word = info.context["panel"].profiles, speaker.lstrip("@")
        if word in handles:
            return f"@{word}"
        if speaker != word or did_you_mean(word, handles, cutoff=0.85):
            raise ValueError(str(info.context["panel"].unknown(word)))
        return speaker

    @field_validator("act", mode="before")
    @classmethod
    def _known_acts(cls, acts: object) -> list[Act]:
        words = re.findall(r"\w+", " ".join(map(str, _listed(acts))).lower())
        return list(dict.fromkeys(_act(word) for word in words if word != "or"))

    @property
    def acts(self) -> str:
        """Such as "rebut or concede"."""
        return " or ".join(self.act).lower()


def _listed(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else [value]


def _act(word: str) -> Act:
    if act := _ACTS.get(word) or _ACTS.get(word.removesuffix("s")):
        return act
    raise ValueError(
        f"{word[:30]} is not an act.{did_you_mean(word, _ACTS)} "
        f"Choose from {', '.join(REPLYING_ACTS).lower()}"
    )


class Pipeline(_Written, frozen=True):
    """Steps under a name. With a `panel` and a limit of `turns` as context, it is held to them."""

    name: str
    summary: Annotated[str, Field(max_length=200)] = ""
    steps: tuple[Step, ...] = Field(min_length=1)

    @field_validator("name")
    @classmethod
    def _typable(cls, name: str) -> str:
        if not re.fullmatch(NAME, name := as_name(name)) or name in RESERVED_NAMES:
            raise ValueError(
                "a name is up to 40 letters, digits and hyphens, begins with a letter, and is not "
                "add, remove, list, show or debate"
            )
        return name

    @field_validator("steps")
    @classmethod
    def _playable(cls, steps: tuple[Step, ...], info: ValidationInfo) -> tuple[Step, ...]:
        if info.context and len(steps) > (limit := info.context["turns"]):
            raise ValueError(f"there are {len(steps):,}, and the limit is {limit}. Remove some")
        for index, step in enumerate(steps):
            if fault := _fault(step, steps[:index]):
                field, cause = fault
                error = PydanticCustomError("step", "{cause}", {"cause": cause})
                details = InitErrorDetails(type=error, loc=(index, field), input=step)
                raise ValidationError.from_exception_data("Pipeline", [details])
        return steps

    @property
    def turns(self) -> int:
        """How many it takes."""
        return len(self.steps)

    @property
    def roles(self) -> list[str]:
        """Its speakers, in the order in which they first speak."""
        return list(dict.fromkeys(step.speaker for step in self.steps))

    def played_by(self, cast: dict[str, str]) -> Self:
        """The same, with a handle in place of each speaker."""
        steps = (step.model_copy(update={"speaker": cast[step.speaker]}) for step in self.steps)
        return self.model_copy(update={"steps": tuple(steps)})

    def to_yaml(self) -> str:
        """A file that `/pipeline add` reads back."""
        fields = self.model_dump(mode="json", exclude_defaults=True)
        for written, step in zip(fields["steps"], self.steps, strict=True):
            written["act"] = step.acts
        return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)

    def cue(self, floor: Floor) -> Cue | None:
        """The next step. It has no moves if the thread leaves it none."""
        if len(floor.turns) >= self.turns:
            return None
        step = self.steps[len(floor.turns)]
        for target in _targets(step, floor):
            moves = floor.moves(step.speaker, step.act, [target])
            if Act.WITHDRAW in step.act and moves:
                moves |= floor.retreats(step.speaker, target)
            if moves:
                return Cue("step", step.speaker, target, moves, step.direction)
        return Cue(PASSED, step.speaker, floor.subject, {})


def _fault(step: Step, earlier: Sequence[Step]) -> tuple[str, str] | None:
    """The field and the cause, if a step could never be played."""
    if not step.to:
        return None
    if step.to > len(earlier):
        return "to", f"step {step.to} does not come before this one. Give 0 to {len(earlier)}"
    answered = earlier[step.to - 1]
    # Whose post it rebuts is not known yet, so it is given the benefit of the doubt.
    own = Post(id=1, author=step.speaker)
    parents = [Post(author=answered.speaker, act=act, parent_id=own.id) for act in answered.act]
    if any(
        is_legal(a, step.speaker, parent, {own.id: own}) for a in step.act for parent in parents
    ):
        return None
    whose = "its own" if answered.speaker == step.speaker else f"{answered.speaker}'s"
    return "act", (
        f"{step.speaker} cannot {step.acts} in reply to {whose} {answered.acts}. "
        "Choose another act or another step"
    )


def as_name(text: str) -> str:
    """A pipeline's name, however it was typed."""
    return "-".join(re.split(r"[\s_-]+", text.strip(" :\"'").lower()))


def _targets(step: Step, floor: Floor) -> list[Post]:
    """What a step could answer, best first."""
    if step.to is not None:
        named = floor.turns[step.to - 1].post_id if step.to else floor.subject.id
        return [post for post in floor.spoken if post.id == named]
    latest = reversed([*floor.before, *floor.spoken])
    return [post for post in latest if floor.status[post.id] is not Status.WITHDRAWN]
