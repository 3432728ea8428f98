"""Any provider, through LiteLLM."""

import gc
import logging
import os
from collections.abc import Mapping
from typing import Any

from labmates.personas.models.hosted.client import RETRIES, Endpoint
from labmates.personas.models.port import ModelError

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


class RoutedClient:
    """A `Client` behind a `Router`, since LiteLLM's plain calls ignore Retry-After."""

    def __init__(
        self, name: str, endpoint: Endpoint, timeout: float, options: Mapping[str, object]
    ) -> None:
        self._name = name
        given = {"api_base": endpoint.base, "api_key": endpoint.key, **options}
        deployment = {"model": name, "drop_params": True} | {k: v for k, v in given.items() if v}
        self._router = Router(
            model_list=[{"model_name": name, "litellm_params": deployment}],
            num_retries=RETRIES,
            timeout=timeout,
            disable_cooldowns=True,
        )

    async def complete(self, **request: Any) -> tuple[Mapping[str, Any], float | None]:  # noqa: ANN401
        """The response, whose parts can be read as a mapping's, and its cost."""
        response: Any = await self._router.acompletion(model=self._name, **request)
        return response, response._hidden_params.get("response_cost")


def provider_of(name: str) -> str:
    """The provider that LiteLLM would send a model's requests to."""
    try:
        return str(litellm.get_llm_provider(name)[1])
    except litellm.exceptions.BadRequestError:
        raise ModelError(
            f"No provider is known for the model {name}. Set LABMATES_MODEL to provider/model, "
            f"such as openai/{name.rpartition('/')[2]} for an OpenAI-compatible endpoint."
        ) from None
