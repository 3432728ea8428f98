import pytest
from pydantic import BaseModel

from labmates.errors import LabmatesError
from labmates.personas.yaml_file import read_yaml


class Step(BaseModel, extra="forbid"):
    who: str
    times: int = 1


class Plan(BaseModel, extra="forbid"):
    name: str
    steps: list[Step] = []


@pytest.mark.parametrize("typed", ["no", "1.10", "010", "12:30", "2024-01-02"])
def test_a_value_is_kept_as_typed(typed):
    assert read_yaml("p.yaml", f"name: {typed}".encode(), Plan).name == typed


def test_a_file_from_windows_with_blank_fields_is_read():
    content = (
        "\ufeff---\r\nname: a\r\nsteps:\r\n- who: b\r\n  times:\r\n- {who: c, times: 2}\r\n---"
    )
    plan = read_yaml("p.yaml", content.encode(), Plan)
    assert plan.steps == [Step(who="b"), Step(who="c", times=2)]


def test_a_file_copied_from_a_chat_is_read():
    content = "```yaml\nname:\xa0a\nsteps:\n\xa0\xa0- who: b\n```\n"
    assert read_yaml("p.yaml", content.encode(), Plan) == Plan(name="a", steps=[Step(who="b")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: a\nsteps:\n- who: b\n- who: c\n  times: x", "line 5, steps > item 2 > times: "),
        ("name: a\nsteps:\n- who: b\n- times: 2", "line 4, steps > item 2 > who: .*needs a value"),
        ("nmae: a", "line 1, nmae: there is no such field"),
        ("name: a\nname: b", "line 2: 'name' is given twice"),
        ("name: a: b", "line 1: this is not valid YAML"),
        ("name: {{x}}", "line 1: .*Put it in quotes"),
        ("a: &a [x, x]\nb: [*a, *a]", "line 2: aliases"),
        ("[" * 21 + "]" * 21, "nested over 20 deep"),
        pytest.param("[" * 100_000, "nest", id="very deep"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="large"),
        ("name: a\n---\nname: b", "line 3: a second document"),
        ("# nothing", "it is empty"),
        ("just a sentence", "fields were expected"),
        ("name: \x07", "control characters"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(text, message):
    with pytest.raises(LabmatesError, match=f"^p.yaml.*{message}") as refusal:
        read_yaml("p.yaml", text.encode(), Plan)
    assert "\n" not in str(refusal.value)
