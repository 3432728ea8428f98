"""A small model that runs in this process, on the CPU."""

import asyncio
import json
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import cast

from labmates.personas.models.hub import model_folder
from labmates.personas.models.port import Completion, ModelError, Request, Schema
from labmates.settings import BUILT_IN_MODEL, Settings

os.environ.setdefault("RUST_LOG", "error")
import mistralrs

WINDOW = 2_000
"""Far below what such models claim: reading a prompt is most of their time."""
LONGEST_ANSWER = 900
_DEFAULT_BOUNDS: Mapping[str, Schema] = {"string": {"maxLength": 200}, "array": {"maxItems": 4}}


class LocalModel:
    """A model in safetensors. It answers one request at a time."""

    sees_pictures = False
    small = True

    def __init__(
        self, name: str, source: str, settings: Settings, progress: Callable[[str], None]
    ) -> None:
        self.name = name
        self.window = settings.context_tokens or WINDOW
        self._queue = ThreadPoolExecutor(max_workers=1)
        folder = model_folder(
            source, "*.safetensors", ["config.json", "tokenizer*.json", "[gms]*.json"], progress
        )
        # Quantised, a model takes half the memory, but may read a prompt three times as slowly.
        as_it_is = name == BUILT_IN_MODEL
        precision = mistralrs.ModelDType.F16 if as_it_is else mistralrs.ModelDType.Auto
        try:
            self._runner = mistralrs.Runner(
                mistralrs.Which.Plain(model_id=str(folder), dtype=precision),  # type: ignore[arg-type]
                in_situ_quant=None if as_it_is else "Q8_0",
                max_seqs=1,
                prefix_cache_n=0,
            )
        except ValueError as error:
            raise ModelError(
                f"{name} could not be loaded. Set LABMATES_MODEL to a chat model in safetensors."
            ) from error

    async def complete(self, request: Request) -> Completion:
        """Answer under a grammar made from the schema, so that the JSON is always well formed."""
        return await asyncio.wrap_future(self._queue.submit(self._complete, request))

    def _complete(self, request: Request) -> Completion:
        schema = _bounded(request.schema)
        schema["properties"] = {**request.bounds, **schema["properties"], **request.bounds}
        # Each token takes its time, so what is fixed is filled in rather than generated.
        fixed = {name: part["const"] for name, part in request.bounds.items() if "const" in part}
        schema["properties"] = {n: p for n, p in schema["properties"].items() if n not in fixed}
        schema["required"] = list(schema["properties"])
        # With flexible whitespace it emits tabs without end.
        schema["x-guidance"] = {"whitespace_flexible": False}
        try:
            response = self._runner.send_chat_completion_request(
                mistralrs.ChatCompletionRequest(
                    model="default",
                    messages=[{"role": u.role, "content": u.text} for u in request.utterances],
                    grammar=json.dumps(schema),
                    grammar_type="json_schema",
                    max_tokens=LONGEST_ANSWER,
                    temperature=0.4,
                    top_k=20,
                    dry_multiplier=0.8,
                )
            )
        except ValueError as error:
            raise ModelError(
                f"{self.name} could not answer. Ask more briefly, or set LABMATES_MODEL to a "
                "larger model."
            ) from error
        response = cast("mistralrs.ChatCompletionResponse", response)
        choice, usage = response.choices[0], response.usage
        text, whole = choice.message.content or "", choice.finish_reason != "length"
        return Completion(
            json.dumps(json.loads(text, strict=False) | fixed) if whole else text,
            "complete" if whole else "cut off",
            usage.prompt_tokens,
            usage.completion_tokens,
            cost=0.0,
        )


def _bounded(schema: Schema) -> Schema:
    """The schema with an end to every text and list, since a small model may find none."""
    bounded = _DEFAULT_BOUNDS.get(schema.get("type", ""), {}) | schema
    for key in {"properties", "$defs"} & schema.keys():
        bounded[key] = {name: _bounded(part) for name, part in schema[key].items()}
    if "items" in schema:
        bounded["items"] = _bounded(schema["items"])
    if "anyOf" in schema:
        bounded["anyOf"] = [_bounded(option) for option in schema["anyOf"]]
    return bounded
