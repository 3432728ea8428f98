"""One model call with a typed, checked result: the mechanism that every feature uses."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from pydantic import BaseModel, ValidationError

from labmates.personas.budget import Budget
from labmates.personas.dossier import Note
from labmates.personas.models.catalogue import Catalogue
from labmates.personas.models.port import (
    Completion,
    Model,
    ModelError,
    Picture,
    Request,
    Schema,
    Utterance,
)
from labmates.personas.models.queue import in_background
from labmates.personas.prompts import clipped, rendered
from labmates.storage.records import Records
from labmates.storage.tables.work import ModelCall

_REASONING = re.compile(
    r"<(think|thinking|reasoning|thought|scratchpad)>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE
)
# Some chat templates put the opening tag in the prompt, so only the closing one comes back.
_REASONING_BEGUN = re.compile(r"\A.*?</(?:think|thinking)>", re.DOTALL | re.IGNORECASE)
_ECHOED_TOKENS = 600


class Output(BaseModel, defer_build=True):
    """The fields that a model must return: all required, with no bounds, ids or defaults."""


class UnfitError(Exception):
    """A check refuses an answer. Its message tells the model what to change."""


def _unchanged[Out: Output](answer: Out) -> Out:
    return answer


@dataclass(frozen=True)
class Call[Out: Output]:
    """What a feature supplies."""

    template: str
    """Its name in `prompts/`, under which the call is also recorded."""
    values: Mapping[str, object]
    output: type[Out]
    check: Callable[[Out], Out] = _unchanged
    """Returns the answer, tidied, or raises `UnfitError`, which earns one repair."""
    salvage: Callable[[Out | str], Out | None] | None = None
    """Makes something of an unfit answer, or of plain prose, once the repair has failed too."""
    persona: str | None = None
    model: str | None = None
    pictures: Sequence[Picture] = ()
    bounds: Mapping[str, Schema] = field(default_factory=dict)
    """For a small model: schemas that replace those of the fields named."""


class Generator:
    """Makes a project's model calls, and records each. It stores and delivers nothing else."""

    def __init__(
        self,
        models: Catalogue,
        budget: Budget,
        records: Records,
        notes: Callable[[], Sequence[Note]],
    ) -> None:
        """`notes` gives what a prompt carries, unless its call brings notes of its own."""
        self._notes = notes
        self.models = models
        self._budget = budget
        self._records = records

    async def generate[Out: Output](self, call: Call[Out]) -> Out:
        """The checked answer, after at most one repair. Raises `ModelError`."""
        model = await self.models.get(call.model)
        values = call.values if "notes" in call.values else {"notes": self._notes(), **call.values}
        system, user = rendered(call.template, values, small=model.small)
        asked = [Utterance("system", system), Utterance("user", user, call.pictures)]
        leftovers: list[Out | str] = []
        for repair in (False, True):
            text = await self._complete(model, call, asked, repair=repair)
            try:
                leftovers.append(answer := _parsed(text, call.output))
                return call.check(answer)
            except UnfitError as unfit:
                if prose := _prose_in(text):
                    leftovers.append(prose)
                asked += [
                    Utterance("assistant", clipped(text, _ECHOED_TOKENS) or "(nothing)"),
                    Utterance("user", f"{unfit} Send the whole JSON object again, corrected."),
                ]
        for leftover in reversed(leftovers):
            if call.salvage and (saved := call.salvage(leftover)):
                return saved
        raise ModelError(
            f"{model.name} twice gave {'a malformed' if text.strip() else 'an empty'} answer. "
            "Retry, or choose a model that follows JSON schemas."
        )

    async def _complete[Out: Output](
        self, model: Model, call: Call[Out], asked: Sequence[Utterance], *, repair: bool
    ) -> str:
        request = Request(asked, schema_of(call.output), call.bounds)
        async with self.models.queue.place(self._records.project_id):
            self._budget.require_room(background=in_background.get())
            done = await self._from_either(model, call, request, repair=repair)
        if done.ending == "refused":
            raise ModelError(f"{model.name} refused to answer. Rephrase the message.")
        if done.ending == "cut off":
            raise ModelError(
                f"The answer of {model.name} was cut off. Ask for less, or lower "
                "LABMATES_CONTEXT_TOKENS to leave it room."
            )
        return done.text

    async def _from_either[Out: Output](
        self, model: Model, call: Call[Out], request: Request, *, repair: bool
    ) -> Completion:
        """The fallback stands in for the main model alone, and only if it can see what is sent."""
        other = model.name == self.models.main and self.models.fallback
        if not other or (call.pictures and not (await other.get()).sees_pictures):
            return await self._recorded(model, call, request, repair=repair)
        if not self.models.main_is_resting:
            try:
                return await self._recorded(model, call, request, repair=repair)
            except ModelError as error:
                self.models.rest_main(error)
        return await self._recorded(await other.get(), call, request, repair=repair)

    async def _recorded[Out: Output](
        self, model: Model, call: Call[Out], request: Request, *, repair: bool
    ) -> Completion:
        entry = ModelCall(
            purpose=call.template,
            persona=call.persona,
            model=model.name,
            repair=repair,
            failed=True,
        )
        started = time.monotonic()
        try:
            done = await model.complete(request)
            entry.failed, entry.cost = done.ending != "complete", done.cost
            entry.prompt_tokens = done.prompt_tokens
            entry.completion_tokens = done.completion_tokens
            return done
        finally:
            entry.seconds = time.monotonic() - started
            self._records.add(entry)
            self._budget.note_call()


def without_reasoning(text: str) -> str:
    """Text without what a model thought aloud."""
    return _REASONING_BEGUN.sub("", _REASONING.sub("", text)).strip()


@cache
def schema_of(output: type[Output]) -> Schema:
    """The one schema of a kind of call, in the strict form that providers compile and cache."""
    schema = output.model_json_schema()
    for part in (schema, *schema.get("$defs", {}).values()):
        part.pop("description", None)
        if "properties" in part:
            part.update(additionalProperties=False, required=list(part["properties"]))
            for one in part["properties"].values():
                one.pop("title", None)
                one.pop("default", None)
    return schema


def _parsed[Out: Output](text: str, output: type[Out]) -> Out:
    # Tags inside the JSON belong to a field, and are that field's check's to remove.
    text = text if text.lstrip().startswith(("{", "```")) else without_reasoning(text)
    try:
        return output.model_validate_json(text[max(text.find("{"), 0) : text.rfind("}") + 1])
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))} {e['msg']}".strip() for e in error.errors()[:4])
        raise UnfitError(f"That was not the JSON object asked for ({'; '.join(faults)}).") from None


def _prose_in(text: str) -> str:
    """The text if it is plain prose, and nothing if it is an attempt at JSON."""
    text = without_reasoning(text)
    return "" if re.search(r'\A(?:\{|\[\s*[{"\]]|```json|null\Z)|\{\s*"\w+"\s*:', text) else text
