"""Ten judgments at once, half of them with the later revision first."""

import asyncio
from collections.abc import Mapping
from statistics import mode
from typing import Literal

from labmates.bot.features.score.verdict import Judgment, Verdict, changes_in
from labmates.bot.project import Project
from labmates.personas.generation import Call, Output, UnfitError
from labmates.personas.models.port import ModelError
from labmates.personas.prompts import clipped, tokens_in
from labmates.storage.tables.notepad import Section

JUDGMENTS = 10
OTHER_TOKENS = 1_500
"""The rubric, the standing note and the answer."""

Notepad = Mapping[Section, str]


class Assessment(Output):
    """The judge's view of one text."""

    weakest: Literal["coverage", "significance", "depth", "feasibility", "clarity"]
    best_change: str
    coverage: int
    significance: int
    depth: int
    feasibility: int
    clarity: int

    @property
    def marks(self) -> dict[str, int]:
        """By criterion."""
        return self.model_dump(exclude={"weakest", "best_change"})


class Comparison(Output):
    """What the judge returns."""

    first: Assessment
    second: Assessment


async def judge(project: Project, before: Notepad, after: Notepad) -> Verdict:
    """Raises `ModelError` unless each order gives at least one judgment."""
    model = await project.services.models.get()
    room = max(model.window - OTHER_TOKENS, 500) // 2
    shown = _fitted(before, room), _fitted(after, room)
    failures: list[ModelError] = []

    async def one(*, swapped: bool) -> Judgment | None:
        values = {"texts": shown[::-1] if swapped else shown}
        try:
            answer = await project.generator.generate(Call("score", values, Comparison, _in_range))
        except ModelError as error:
            failures.append(error)
            return None
        old, new = (answer.second, answer.first) if swapped else (answer.first, answer.second)
        return Judgment(old.marks, new.marks, new.weakest, new.best_change)

    results = await asyncio.gather(*(one(swapped=bool(n % 2)) for n in range(JUDGMENTS)))
    orders = [list(filter(None, results[start::2])) for start in (0, 1)]
    if not all(orders):
        raise ModelError(
            f"{len(failures)} of {JUDGMENTS} judgments failed, too many to score. {failures[0]}"
        )
    judgments = orders[0] + orders[1]
    weakest = mode(judgment.weakest for judgment in judgments)
    advice = next(judgment.advice for judgment in judgments if judgment.weakest == weakest)
    advice = clipped(" ".join(advice.split()), 150)
    return Verdict(changes_in(orders), advice, len(failures), model.name, shown != (before, after))


def _in_range(answer: Comparison) -> Comparison:
    if not all(
        1 <= mark <= 7 for text in (answer.first, answer.second) for mark in text.marks.values()
    ):
        raise UnfitError("Every mark must be a whole number from 1 to 7.")
    return answer


def _fitted(notepad: Notepad, tokens: int) -> Notepad:
    """The whole text if it fits; else every section, each shortened in proportion."""
    share = min(1, tokens / max(sum(map(tokens_in, notepad.values())), 1))
    return {
        section: clipped(text, int(tokens_in(text) * share)) for section, text in notepad.items()
    }
