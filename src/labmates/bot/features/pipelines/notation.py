"""A pipeline's steps as they are typed in chat: `critic rebut or question to 1: Be brief`."""

import re
from collections.abc import Mapping

from pydantic import ValidationError

from labmates.bot.features.pipelines.pipeline import Pipeline, Step
from labmates.errors import UsageError
from labmates.personas.yaml_file import complaint

_BETWEEN_STEPS = re.compile(r";|->|→")
_STEP = re.compile(
    r"(?:\d+[.)] ?|[-*•] )?(?P<speaker>[^\s:]+):? (?P<act>[^:]+?)"
    r"(?: to (?:step )?(?P<to>\d{1,4}))? ?(?:: ?(?P<direction>.*))?",
    re.IGNORECASE,
)


def read_steps(name: str, summary: str, text: str, context: Mapping[str, object]) -> Pipeline:
    """The pipeline, or a `UsageError` that names the step and the field."""
    steps = [_fields(number, step) for number, step in enumerate(_steps_in(text), 1)]
    try:
        fields = {"name": name, "summary": summary, "steps": steps}
        return Pipeline.model_validate(fields, context=context)
    except ValidationError as error:
        fault = error.errors()[0]
        where = [f"step {p + 1}" if isinstance(p, int) else p for p in fault["loc"][-2:]]
        raise UsageError(f"{', '.join(where).capitalize()}: {complaint(fault)}.") from None


def written(step: Step) -> str:
    """A step as `read_steps` reads it back."""
    to = "" if step.to is None else f" to {step.to}"
    direction = f": {' '.join(step.direction.split())}" if step.direction else ""
    return f"{step.speaker} {step.acts}{to}{direction}"


def _steps_in(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        # A comma parts steps only where it cannot belong to a direction.
        lines = _BETWEEN_STEPS.split(
            text if re.search(r"\s\w+ ?:", text) else text.replace(",", ";")
        )
    return [" ".join(line.split()).rstrip(";") for line in lines if line.strip()]


def _fields(number: int, step: str) -> dict[str, str]:
    if not (found := _STEP.fullmatch(step)):
        raise UsageError(
            f"Step {number} needs a speaker and an act, such as: @skeptic rebut. "
            "Put each step on its own line, or a semicolon between them."
        )
    return {name: value for name, value in found.groupdict().items() if value}
