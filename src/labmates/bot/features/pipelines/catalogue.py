"""`/pipeline`: listing, showing, defining and removing a project's pipelines."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from labmates.bot.access import require
from labmates.bot.commands import Access
from labmates.bot.features.pipelines.notation import read_steps, written
from labmates.bot.features.pipelines.pipeline import Pipeline, as_name
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import MAX_FIELD_CHARACTERS, Button, File, Form, Input, Message, escaped
from labmates.errors import UsageError, did_you_mean
from labmates.personas.yaml_file import read_yaml
from labmates.storage.tables.pipelines import SavedPipeline

_WORDS_IN_A_NAME = 8
_EXAMPLE = "@skeptic question; author claim; critic rebut"


@cache
def shipped() -> Mapping[str, Pipeline]:
    """The pipelines that every project has."""
    found = sorted((files(__package__) / "shipped").iterdir(), key=lambda file: file.name)
    pipelines = (read_yaml(file.name, file.read_bytes(), Pipeline) for file in found)
    return {pipeline.name: pipeline for pipeline in pipelines}


def pipelines_of(project: Project) -> dict[str, Pipeline]:
    """By name. A project's own takes the place of a shipped one."""
    saved = project.records.all(SavedPipeline)
    return {**shipped(), **{row.name: Pipeline.model_validate(row.definition) for row in saved}}


def pipeline_in(project: Project, text: str) -> tuple[Pipeline, str]:
    """The pipeline whose name a text begins with, however it is hyphenated, and the rest."""
    known = pipelines_of(project)
    by_letters = {name.replace("-", ""): pipeline for name, pipeline in known.items()}
    words = list(re.finditer(r"\S+", text[:200]))[:_WORDS_IN_A_NAME]
    for word in reversed(words):
        name = as_name(text[: word.end()])
        if pipeline := known.get(name) or by_letters.get(name.replace("-", "")):
            return pipeline, text[word.end() :].strip()
    typed = words[0][0][:40] if words else ""
    raise UsageError(
        f"There is no pipeline {typed}.{did_you_mean(typed, known, cutoff=0.5)} "
        "/pipeline lists them."
    )


async def list_or_show(turn: Turn) -> None:
    """Every pipeline in a line, or one with its steps and as a file."""
    if turn.arguments and turn.arguments.lower() != "list":
        await _show(turn, pipeline_in(turn.project, re.sub(r"(?i)^show\s+", "", turn.arguments))[0])
        return
    lines = [
        f"- `{name}` {escaped(pipeline.summary or _outline(pipeline))}"
        for name, pipeline in pipelines_of(turn.project).items()
    ]
    await turn.tell(
        Message(
            text="\n".join(lines) + "\n\n`/run NAME` runs one here, and `/pipeline NAME` shows it.",
            buttons=(Button(label="New pipeline", command="/pipeline add"),),
        )
    )


async def _show(turn: Turn, pipeline: Pipeline) -> None:
    steps = (f"{n}. {escaped(written(step))}" for n, step in enumerate(pipeline.steps, 1))
    await turn.tell(
        Message(
            text=f"**{pipeline.name}** {escaped(pipeline.summary)}\n\n" + "\n".join(steps),
            buttons=(Button(label="Edit", command=f"/pipeline add {pipeline.name}"),),
            files=(File(name=f"{pipeline.name}.yaml", content=pipeline.to_yaml().encode()),),
        )
    )


def _outline(pipeline: Pipeline) -> str:
    return " → ".join(f"{step.speaker} {step.acts}" for step in pipeline.steps)


async def add(turn: Turn) -> None:
    """Define a pipeline from a line, a form or YAML files. A bad one changes nothing."""
    project = turn.project
    context = {"panel": project.panel(), "turns": project.limits.turns}
    name, *steps = turn.arguments.split(maxsplit=1) or [""]
    if values := turn.values:
        read = [read_steps(values["name"], values["summary"], values["steps"], context)]
    elif turn.event.attachments:
        contents = [(file.name, await turn.download(file)) for file in turn.event.attachments]
        read = [read_yaml(*file, Pipeline, context) for file in contents]
    elif steps:
        read = [read_steps(name, "", steps[0], context)]
    else:
        await turn.show_form(_form(name[:40], pipelines_of(project).get(as_name(name))))
        return
    for pipeline in read:
        with turn.records.atomically():
            turn.records.delete(SavedPipeline, SavedPipeline.name == pipeline.name)
            definition = pipeline.model_dump(mode="json")
            turn.records.add(
                SavedPipeline(name=pipeline.name, person_id=turn.person.id, definition=definition)
            )
        await turn.tell(f"Saved: {escaped(_outline(pipeline))}. `/run {pipeline.name}` runs it.")


def _form(name: str, pipeline: Pipeline | None) -> Form:
    steps = "\n".join(map(written, pipeline.steps)) if pipeline else ""
    if len(steps) > MAX_FIELD_CHARACTERS:
        raise UsageError(
            f"{name} is too long for a form. Edit the file that /pipeline {name} gives you, and "
            "send it with /pipeline add."
        )
    return Form(
        title="Pipeline",
        command="/pipeline add",
        inputs=(
            Input(name="name", label="Name", value=name),
            Input(
                name="summary",
                label="What it is for",
                value=pipeline.summary if pipeline else "",
                required=False,
            ),
            Input(
                name="steps",
                label="Steps, one on each line",
                value=steps,
                kind="paragraph",
                hint="Who, an act, then any direction. critic rebut: Attack the sample",
            ),
        ),
        one_line=f"/pipeline add NAME {_EXAMPLE}",
    )


async def remove(turn: Turn) -> None:
    """Remove one of the project's own pipelines, after asking."""
    if not turn.arguments:
        raise turn.misuse("Say which pipeline.")
    name = pipeline_in(turn.project, turn.arguments)[0].name
    if not (saved := turn.records.first(SavedPipeline, SavedPipeline.name == name)):
        raise UsageError(
            f"{name} ships with labmates. To change it here, use /pipeline add {name}."
        )
    if saved.person_id != turn.person.id:
        require(turn, Access.MANAGERS)
    await turn.confirm(f"Remove the pipeline {name}?", "Remove", f"/pipeline remove {name}")
    turn.records.delete(SavedPipeline, SavedPipeline.id == saved.id)
    await turn.tell(f"{name} is {'as it was shipped again' if name in shipped() else 'removed'}.")
