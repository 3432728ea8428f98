"""What every prompt and every output schema must be, whichever feature it serves."""

import pkgutil
from importlib import import_module, resources

import pytest

import labmates.bot
from labmates.personas.generation import Output, schema_of

TEMPLATES = {
    file.name: file.read_text(encoding="utf-8")
    for file in resources.files("labmates.personas.prompts").iterdir()
    if file.name.endswith(".j2") and ".small." not in file.name
}
COMMON_KEYWORDS = {
    *("type", "title", "enum", "anyOf", "items", "$ref", "$defs"),
    *("properties", "required", "additionalProperties"),
}
"""What the strict modes of OpenAI, Anthropic and Gemini all take."""


def parts_of(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    for part in (*inner, *schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from parts_of(part)


@pytest.mark.parametrize("name", sorted(n for n, text in TEMPLATES.items() if "block user" in text))
def test_every_prompt_carries_the_standing_note_and_the_date_after_its_fixed_start(name):
    system, user = TEMPLATES[name].split("{% block user %}")
    assert user.startswith('\n{% include "notes.j2" %}')
    assert "{{ today }}" in user
    assert "today }}" not in system


def test_every_output_has_a_strict_schema():
    for module in pkgutil.walk_packages(labmates.bot.__path__, "labmates.bot."):
        import_module(module.name)
    outputs = Output.__subclasses__()
    outputs += [inner for output in outputs for inner in output.__subclasses__()]
    assert len(outputs) > 20
    for output in outputs:
        for part in parts_of(schema_of(output)):
            assert set(part) <= COMMON_KEYWORDS, output
            assert "$ref" not in part or len(part) == 1, output
            if part.get("type") == "object":
                assert part["additionalProperties"] is False, output
                assert part["required"] == list(part["properties"]), output
