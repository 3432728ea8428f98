import pytest

from labmates.bot.features.pipelines.catalogue import shipped
from labmates.bot.features.pipelines.notation import read_steps, written
from labmates.bot.features.pipelines.pipeline import Pipeline
from labmates.bot.panel import Panel
from labmates.errors import LabmatesError
from labmates.personas.yaml_file import read_yaml

CONTEXT = {"panel": Panel.of(None), "turns": 24}


@pytest.mark.parametrize(
    "text",
    [
        "@skeptic question; author claim",
        "Skeptic QUESTION, author answers",
        "skeptic: ask -> author: claim;",
        "1. @skeptic question\r\n\r\n2. author  claim\r\n",
        "- skeptic questions\n- author claim",
    ],
)
def test_steps_as_people_type_them(text):
    steps = read_steps("Grill", "", text, CONTEXT).steps
    assert [written(step) for step in steps] == ["@skeptic question", "author claim"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("skeptic", "Step 1 needs a speaker and an act"),
        ("skeptic claim; skeptik rebut", "Step 2, speaker: There is no persona @skeptik. Did you"),
        ("skeptic issue", "Step 1, act: issue is not an act"),
        ("skeptic claim to 1", "Step 1, to: step 1 does not come before"),
        ("skeptic claim; skeptic rebut to 1", "Step 2, act: @skeptic cannot rebut"),
        ("critic claim;" * 25, "there are 25, and the limit is 24"),
    ],
)
def test_a_fault_names_its_step_and_field(text, cause):
    with pytest.raises(LabmatesError, match=cause):
        read_steps("grill", "", text, CONTEXT)


def test_a_file_names_the_line_of_a_step_that_cannot_be_played():
    content = b"Name: grill\nSteps:\n- Speaker: critic\n  Act: [Rebut, question]\n  To: 3\n"
    with pytest.raises(LabmatesError, match="line 5, steps > item 1 > to"):
        read_yaml("grill.yaml", content, Pipeline, CONTEXT)


@pytest.mark.parametrize("pipeline", shipped().values(), ids=shipped())
def test_a_pipeline_reads_back_from_its_file_and_its_form(pipeline):
    assert read_yaml("p.yaml", pipeline.to_yaml().encode(), Pipeline, CONTEXT) == pipeline
    steps = "\n".join(map(written, pipeline.steps))
    assert read_steps(pipeline.name, pipeline.summary, steps, CONTEXT) == pipeline
