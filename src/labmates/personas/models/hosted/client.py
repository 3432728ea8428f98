"""What both ways of reaching a model take and give: OpenAI's chat completions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

OPENAI = "openai"
RETRIES = 2


@dataclass(frozen=True)
class Endpoint:
    """Where not given, the provider's own address, and the key in its own variable."""

    base: str | None = None
    key: str | None = field(default=None, repr=False)


class Client(Protocol):
    """Its retries honour Retry-After."""

    async def complete(self, **request: Any) -> tuple[Mapping[str, Any], float | None]:  # noqa: ANN401
        """The response, and its cost in US dollars."""
