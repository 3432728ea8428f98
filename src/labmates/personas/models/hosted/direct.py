"""An OpenAI-compatible server, through OpenAI's own SDK."""

import logging
from collections.abc import Mapping
from typing import Any

from openai import AsyncOpenAI

from labmates.personas.models.hosted.client import OPENAI, RETRIES, Endpoint

logging.getLogger("openai").setLevel(logging.WARNING)  # Below that, it quotes prompts.


class DirectClient:
    """A `Client` that takes a fraction of LiteLLM's time and memory, and knows no prices."""

    def __init__(self, name: str, endpoint: Endpoint, timeout: float) -> None:
        self._model = name.removeprefix(f"{OPENAI}/")
        self._sdk = AsyncOpenAI(
            base_url=endpoint.base, api_key=endpoint.key, timeout=timeout, max_retries=RETRIES
        )

    async def complete(self, **request: Any) -> tuple[Mapping[str, Any], None]:  # noqa: ANN401
        """The response, as plain JSON: the SDK's typed call would check the schema each time."""
        body = {"model": self._model, **request}
        response: Any = await self._sdk.post("/chat/completions", body=body, cast_to=object)
        return response, None
