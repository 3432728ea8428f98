"""Drawing a problem from a template."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from labmates.bot.features.study.maths.guard import holds
from labmates.bot.features.study.maths.problems import Attempts, Problem, Work
from labmates.bot.features.study.maths.templates import Template, filled
from labmates.bot.features.study.maths.working import Sheet
from labmates.errors import UsageError

_DRAWS = 4_000
_TRIAL_DRAWS = 400
"""Fewer, so that a template that passes its trial does not fail in a lesson."""
_SHEETS = 60
_CANDIDATES = 30
_NO_DRAW = (
    "No draw met the conditions with an answer that differs from the misconceptions' "
    "and is not in the hints. Widen the parameters, or check the steps."
)


def draw(template: Template, random: Random, unlike: Sequence[Problem] = ()) -> Problem:
    """A problem from a template, with other numbers than any of `unlike` if it has any left."""
    found = []
    for flaws, problem in _candidates(template, _sheets(template, random, _DRAWS), random, unlike):
        found.append((flaws, problem))
        if not any(flaws) or len(found) == _CANDIDATES:
            break
    if not found:
        raise UsageError(_NO_DRAW)
    return min(found, key=lambda pair: pair[0])[1]


def try_out(template: Template) -> None:
    """Raise `UsageError` unless a template readily yields a problem."""
    random = Random(0)
    sheets = islice(_sheets(template, random, _TRIAL_DRAWS), _SHEETS)
    if not any(_candidates(template, sheets, random, unlike=())):
        raise UsageError(_NO_DRAW)


def _candidates(
    template: Template,
    sheets: Iterator[tuple[Sheet, list[str]]],
    random: Random,
    unlike: Sequence[Problem],
) -> Iterator[tuple[tuple[bool, ...], Problem]]:
    """Usable draws, each with what speaks against it, the gravest first."""
    for sheet, hints in sheets:
        solution = sheet.work(template.steps)
        if holds("\n".join(hints), solution.answer, sheet.question):
            continue
        if attempts := sheet.attempts(template.steps, template.misconceptions, random):
            repeats = any(sheet.question == other.question for other in unlike)
            same_answer = any(o.solution and o.solution.answer == solution.answer for o in unlike)
            problem = Problem(
                question=sheet.question,
                topic=template.topic,
                title=template.heading,
                solution=solution,
                attempts=attempts,
                hints=hints,
            )
            yield (repeats, same_answer, *_blemishes(sheet, solution, attempts)), problem


def _blemishes(sheet: Sheet, solution: Work, attempts: Attempts) -> tuple[bool, ...]:
    """Whether the answer is in plain sight, and whether any result is untidy."""
    lines = (*attempts.slip.lines, *attempts.wrong_idea.work.lines)
    visible = "\n".join([sheet.question, *(line.calculation for line in lines)])
    return (
        holds(visible, solution.answer),
        not all(sheet.is_tidy(line.claimed) for line in (*solution.lines, *lines)),
    )


def _sheets(template: Template, random: Random, draws: int) -> Iterator[tuple[Sheet, list[str]]]:
    """Draws of the parameters that meet the template's conditions, each with its hints."""
    as_fraction = template.numbers == "fractions"
    faults: list[UsageError] = []
    for _ in range(draws):
        try:
            given = template.drawn(random)
            question = filled(template.question, given, as_fraction=as_fraction)
            sheet = Sheet(question, given, template.asked_for, template.unit, as_fraction)
            results = sheet.results(template.steps)
            if template.admits(results):
                yield sheet, [sheet.fill(hint, results) for hint in template.hints]
        except UsageError as fault:  # Some draws may divide by zero, or leave a range empty.
            faults.append(fault)
    if len(faults) == draws:
        raise faults[0]
