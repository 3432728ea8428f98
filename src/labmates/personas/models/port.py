"""What every language model takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from labmates.errors import LabmatesError

Schema = dict[str, Any]


class ModelError(LabmatesError):
    """The model gave no usable answer."""


@dataclass(frozen=True)
class Picture:
    """An image for a model that takes them."""

    media_type: str
    content: bytes


@dataclass(frozen=True)
class Utterance:
    """One message of a request."""

    role: Literal["system", "user", "assistant"]
    text: str
    pictures: Sequence[Picture] = ()


@dataclass(frozen=True)
class Request:
    """A conversation, and the JSON schema of its next message."""

    utterances: Sequence[Utterance]
    schema: Schema
    bounds: Mapping[str, Schema] = field(default_factory=dict)
    """Narrower schemas for some of the fields, which a small model writes first, in this order."""


@dataclass(frozen=True)
class Completion:
    """What came back, and what it cost."""

    text: str
    ending: Literal["complete", "cut off", "refused"]
    prompt_tokens: int
    completion_tokens: int
    cost: float | None


class Model(Protocol):
    """A model that is loaded and ready."""

    name: str
    window: int
    """How many tokens a prompt and its answer may take together."""
    sees_pictures: bool
    small: bool
    """Whether it needs short prompts and no tools."""

    async def complete(self, request: Request) -> Completion:
        """Answer once, or raise `ModelError`."""
