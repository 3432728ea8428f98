"""Any model that LiteLLM can reach."""

import gc
import logging
import os
from base64 import b64encode
from typing import Any

from labmates.personas.models.failures import explained
from labmates.personas.models.port import Completion, ModelError, Request, Utterance
from labmates.settings import BUILT_IN_MODEL, LOCAL, Settings

# Otherwise the import fetches a price list, and reads a .env from beside the package.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["LITELLM_MODE"] = "PRODUCTION"
# Collecting garbage among its millions of long-lived objects would take a quarter of the import.
gc.disable()
try:
    import litellm
    from litellm.router import Router
finally:
    gc.freeze()
    gc.enable()

litellm.suppress_debug_info = True
for _name in ("LiteLLM", "LiteLLM Router"):
    logging.getLogger(_name).disabled = True  # Its messages quote prompts and keys.

LARGEST_WINDOW = 32_000
UNKNOWN_WINDOW = 8_000
RETRIES = 2


class HostedModel:
    """A model behind a `Router`, whose retries honour Retry-After."""

    small = False

    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self._timeout = settings.model_timeout
        provider = _provider(name)
        deployment = {"model": name, "drop_params": True, **_endpoint(name, provider, settings)}
        facts = _facts(name, provider)
        known_window = facts.get("max_input_tokens") or UNKNOWN_WINDOW
        self.window = settings.context_tokens or min(known_window, LARGEST_WINDOW)
        self.sees_pictures = bool(facts.get("supports_vision"))
        if settings.model_sees_pictures is not None and name == settings.model:
            self.sees_pictures = settings.model_sees_pictures
        self._priced = "input_cost_per_token" in facts
        if provider.startswith("ollama"):
            deployment["num_ctx"] = self.window
        self._router = Router(
            model_list=[{"model_name": name, "litellm_params": deployment}],
            num_retries=RETRIES,
            timeout=self._timeout,
            disable_cooldowns=True,
        )

    async def complete(self, request: Request) -> Completion:
        """Answer under the schema, where the provider can enforce one."""
        schema = {"name": request.schema["title"], "strict": True, "schema": request.schema}
        try:
            response: Any = await self._router.acompletion(
                model=self.name,
                messages=[_message(utterance) for utterance in request.utterances],
                response_format={"type": "json_schema", "json_schema": schema},
            )
            choice = response.choices[0]
        except Exception as error:  # noqa: BLE001 - each provider raises its own kinds
            # Not chained: a provider's message may quote the key or the prompt.
            raise ModelError(explained(error, self.name, self._timeout)) from None
        refused = choice.finish_reason == "content_filter" or choice.message.get("refusal")
        return Completion(
            choice.message.content or "",
            "refused" if refused else "cut off" if choice.finish_reason == "length" else "complete",
            response.usage.prompt_tokens,
            response.usage.completion_tokens,
            response._hidden_params.get("response_cost") if self._priced else None,
        )


def _provider(name: str) -> str:
    try:
        return str(litellm.get_llm_provider(name)[1])
    except litellm.exceptions.BadRequestError:
        raise ModelError(
            f"No provider is known for the model {name}. Set LABMATES_MODEL to provider/model, "
            f"such as openai/{name.rpartition('/')[2]} for an OpenAI-compatible endpoint."
        ) from None


def _endpoint(name: str, provider: str, settings: Settings) -> dict[str, str]:
    """The operator's endpoint and key, which go to the main model's provider alone."""
    main = settings.model or BUILT_IN_MODEL
    if name != main and (main.startswith(LOCAL) or provider != _provider(main)):
        return {}
    endpoint = {"api_base": settings.api_base} if settings.api_base else {}
    if settings.api_key:
        endpoint["api_key"] = settings.api_key.get_secret_value()
    elif settings.api_base and provider == "openai":
        # Its client insists on a key, which a local server has no use for.
        endpoint["api_key"] = os.environ.get("OPENAI_API_KEY") or "none"
    return endpoint


def _facts(name: str, provider: str) -> dict[str, Any]:
    """The model's entry in LiteLLM's list of windows, abilities and prices."""
    bare = name.removeprefix(f"{provider}/")
    listed: dict[str, dict[str, Any]] = litellm.model_cost
    return listed.get(f"{provider}/{bare}") or listed.get(bare) or {}


def _message(utterance: Utterance) -> Any:  # noqa: ANN401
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
