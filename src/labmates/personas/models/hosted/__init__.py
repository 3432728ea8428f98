"""Any model that is reached over HTTP."""

import json
import os
from base64 import b64encode
from collections.abc import Mapping
from importlib.metadata import distribution
from typing import Any

from labmates.personas.models.hosted.client import OPENAI, Client, Endpoint
from labmates.personas.models.hosted.failures import explained
from labmates.personas.models.port import Completion, ModelError, Request, Utterance
from labmates.settings import BUILT_IN_MODEL, LOCAL, Settings

LARGEST_WINDOW = 32_000
UNKNOWN_WINDOW = 8_000
_LISTING = "litellm/model_prices_and_context_window_backup.json"
_LITELLM_ROUTES = "openai/responses/", "openai/chat_completions/"


class HostedModel:
    """LiteLLM is loaded only where it has something to add: a protocol, a price or a quirk."""

    small = False

    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self._timeout = settings.model_timeout
        provider = _provider(name)
        facts = _facts(name, provider)
        known_window = facts.get("max_input_tokens") or UNKNOWN_WINDOW
        self.window = settings.context_tokens or min(known_window, LARGEST_WINDOW)
        self.sees_pictures = bool(facts.get("supports_vision"))
        if settings.model_sees_pictures is not None and name == settings.model:
            self.sees_pictures = settings.model_sees_pictures
        self._priced = "input_cost_per_token" in facts
        endpoint = _endpoint(name, provider, settings)
        self._client: Client
        if provider == OPENAI and endpoint.base and not (facts or name.startswith(_LITELLM_ROUTES)):
            from labmates.personas.models.hosted.direct import DirectClient

            self._client = DirectClient(name, endpoint, self._timeout)
        else:
            from labmates.personas.models.hosted.routed import RoutedClient

            options = {"num_ctx": self.window} if provider.startswith("ollama") else {}
            self._client = RoutedClient(name, endpoint, self._timeout, options)

    async def complete(self, request: Request) -> Completion:
        """Answer under the schema, where the provider can enforce one."""
        schema = {"name": request.schema["title"], "strict": True, "schema": request.schema}
        try:
            response, cost = await self._client.complete(
                messages=[_message(utterance) for utterance in request.utterances],
                response_format={"type": "json_schema", "json_schema": schema},
            )
            return _completion(response, cost if self._priced else None)
        except Exception as error:  # noqa: BLE001 - each provider raises its own kinds
            # Not chained: a provider's message may quote the key or the prompt.
            raise ModelError(explained(error, self.name, self._timeout)) from None


def _provider(name: str) -> str:
    if name.startswith(f"{OPENAI}/"):
        return OPENAI
    from labmates.personas.models.hosted.routed import provider_of

    return provider_of(name)


def _endpoint(name: str, provider: str, settings: Settings) -> Endpoint:
    """The operator's endpoint and key, which go to the main model's provider alone."""
    main = settings.model or BUILT_IN_MODEL
    if name != main and (main.startswith(LOCAL) or provider != _provider(main)):
        return Endpoint()
    key = settings.api_key.get_secret_value() if settings.api_key else None
    if settings.api_base and provider == OPENAI:
        # Its client insists on a key, which a local server has no use for.
        key = key or os.environ.get("OPENAI_API_KEY") or "none"
    return Endpoint(settings.api_base, key)


def _facts(name: str, provider: str) -> dict[str, Any]:
    """The model's entry in LiteLLM's list of windows, abilities and prices, without its import."""
    file = distribution("litellm").locate_file(_LISTING)
    listed: dict[str, dict[str, Any]] = json.loads(file.read_text())
    bare = name.removeprefix(f"{provider}/")
    return listed.get(f"{provider}/{bare}") or listed.get(bare) or {}


def _message(utterance: Utterance) -> dict[str, object]:
    if not utterance.pictures:
        return {"role": utterance.role, "content": utterance.text}
    pictures = [
        {
            "type": "image_url",
            "image_url": {"url": f"data:{p.media_type};base64,{b64encode(p.content).decode()}"},
        }
        for p in utterance.pictures
    ]
    return {
        "role": utterance.role,
        "content": [*pictures, {"type": "text", "text": utterance.text}],
    }


def _completion(response: Mapping[str, Any], cost: float | None) -> Completion:
    choice, usage = response["choices"][0], response.get("usage") or {}
    message, reason = choice["message"], choice.get("finish_reason")
    refused = reason == "content_filter" or message.get("refusal")
    return Completion(
        message.get("content") or "",
        "refused" if refused else "cut off" if reason == "length" else "complete",
        usage.get("prompt_tokens") or 0,
        usage.get("completion_tokens") or 0,
        cost,
    )
