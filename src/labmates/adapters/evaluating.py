"""`labmates eval`."""

import asyncio
import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from labmates.adapters.app import progress, running_bot
from labmates.bot.evaluation.arms import as_group_chat, as_panel
from labmates.bot.evaluation.measures import Measures, QuestionSet, measure, shipped_questions
from labmates.bot.project import Project
from labmates.personas.yaml_file import read_yaml
from labmates.settings import Settings
from labmates.storage.tables.projects import ProjectRecord

_ARMS = {"panel": as_panel, "group chat": as_group_chat}
_ROWS = {
    "posts": ("Posts", "d"),
    "failures": ("Failed replies", "d"),
    "share_that_challenge": ("Posts that challenge (model-labelled)", ".0%"),
    "mean_pairwise_cosine": ("Likeness of replies (mean cosine)", ".2f"),
    "distinct_papers_cited": ("Distinct papers cited, a question", ".1f"),
    "distinct_passages_cited": ("Distinct passages cited, a question", ".1f"),
    "citations_removed": ("Citations removed", "d"),
    "repairs": ("Repairs", "d"),
    "words": ("Words a post", ".0f"),
    "tokens": ("Tokens", ",d"),
    "cost": ("Cost in US dollars", ".4f"),
}


def evaluate(path: Path | None, *, as_json: bool) -> None:
    """Run the questions of a file, or the shipped ones, and print both arrangements' figures."""
    questions = (
        read_yaml(path.name, path.read_bytes(), QuestionSet) if path else shipped_questions()
    )
    model, results = asyncio.run(_run(questions))
    if as_json:
        typer.echo(json.dumps({"model": model} | {arm: asdict(m) for arm, m in results.items()}))
        return
    typer.echo(f"{model}, on {len(questions.questions)} questions\n")
    typer.echo(" " * 40 + "".join(f"{arm:>12}" for arm in results))
    for name, (label, form) in _ROWS.items():
        values = (getattr(measures, name) for measures in results.values())
        cells = ("unknown" if value is None else format(value, form) for value in values)
        typer.echo(f"{label:40}" + "".join(f"{cell:>12}" for cell in cells))


async def _run(questions: QuestionSet) -> tuple[str, dict[str, Measures]]:
    with TemporaryDirectory() as home:  # The operator's own data is neither read nor written.
        apart = {"home": Path(home), "database_url": None, "qdrant_url": None}
        async with running_bot(
            Settings.from_environment().model_copy(update=apart), public=False
        ) as bot:
            results = {}
            for name, arm in _ARMS.items():
                progress(f"Asking the {name}:")
                record = ProjectRecord(platform="", space="", channel=name, name=name, direct=True)
                project = Project(bot.services, bot.services.database.add_project(record))
                results[name] = await measure(project, arm, questions, progress)
                project.library.index.close()
            return bot.services.models.main, results
