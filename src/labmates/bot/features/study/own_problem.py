"""A student's own problem: the model proposes the steps, and code checks them."""

import asyncio
from collections.abc import Sequence
from random import Random

from labmates.bot.features.study.maths.arithmetic import Operation, evaluate, parse
from labmates.bot.features.study.maths.grading import grade
from labmates.bot.features.study.maths.guard import gives_away
from labmates.bot.features.study.maths.problems import Attempts, Problem
from labmates.bot.features.study.maths.templates import MAX_ITEMS, Misconception, step_parts
from labmates.bot.features.study.maths.working import Sheet
from labmates.errors import LabmatesError, UsageError
from labmates.personas.generation import Call, Generator, Output, UnfitError
from labmates.personas.models.port import Picture

MAX_CHARACTERS = 2_000


class Step(Output):
    """One computation."""

    label: str
    name: str
    calculation: str
    result: str


class Solution(Output):
    """The model's plan for a lesson."""

    steps: list[Step]
    asked_for: list[str]
    unit: str
    answer: str
    hints: list[str]
    misconception: str
    belief: str
    correction: str
    wrong_steps: list[Step]


class SecondSolution(Output):
    """The answer of a call that has not seen the first."""

    working: str
    answer: str


class Transcription(Output):
    """What a photograph says."""

    problem: str


async def transcribed(generator: Generator, said: str, pictures: Sequence[Picture]) -> str:
    """The text of a photographed problem."""
    model = await generator.models.get()
    if not model.sees_pictures:
        raise LabmatesError(f"{model.name} takes no pictures. Type the problem instead.")
    call = Call("transcription", {"said": said}, Transcription, pictures=pictures)
    if not (text := (await generator.generate(call)).problem.strip()):
        raise LabmatesError("I found no problem in that picture. Try a closer one, or type it.")
    return text[:MAX_CHARACTERS]


async def prepared(generator: Generator, question: str, random: Random) -> Problem:
    """The problem, with a solution only if its arithmetic holds and a second try agrees."""
    # Right arithmetic on a wrong method would mark a right answer wrong, as a small model's would.
    if (await generator.models.get()).small:
        return Problem(question=question)
    values = {"question": question}
    async with asyncio.TaskGroup() as group:
        call = Call("own_problem", values, Solution, check=_checked, salvage=_without_steps)
        first = group.create_task(generator.generate(call))
        second = group.create_task(
            generator.generate(Call("second_solution", values, SecondSolution))
        )
    return await asyncio.to_thread(
        _problem, question, first.result(), second.result().answer, random
    )


def _checked(proposal: Solution) -> Solution:
    if proposal.steps:
        try:
            _sheet("", proposal).work(_verified(proposal.steps))
        except UsageError as error:
            raise UnfitError(str(error)) from None
    return proposal


def _without_steps(proposal: Solution | str) -> Solution | None:
    return None if isinstance(proposal, str) else proposal.model_copy(update={"steps": []})


def _sheet(question: str, proposal: Solution) -> Sheet:
    names = [name.casefold() for name in proposal.asked_for]
    if not names or not set(names) <= {step.name.casefold() for step in proposal.steps}:
        raise UsageError("asked_for must hold the names of the steps that give the answer.")
    as_fraction = any("/" in step.result for step in proposal.steps)
    return Sheet(question, {}, names, proposal.unit[:20], as_fraction)


def _verified(steps: Sequence[Step]) -> list[str]:
    """The steps as a template writes them, if each computes what it says that it does."""
    lines = [f"{_words(s.label)[:100]}: {s.name} = {s.calculation}" for s in steps]
    if not 0 < len({step.name.casefold() for step in steps}) == len(steps) <= MAX_ITEMS:
        raise UsageError(f"Give at most {MAX_ITEMS} steps, each with a name of its own.")
    if not any(isinstance(step_parts(line)[2], Operation) for line in lines):
        raise UsageError("The steps must compute the answer, not only state it.")
    results = Sheet("", {}, ()).results(lines)
    for step in steps:
        if (exact := results[step.name.casefold()]) != evaluate(parse(step.result)):
            raise UsageError(f"{step.calculation} is exactly {exact}, not {step.result}.")
    return lines


def _words(text: str) -> str:
    """A model's words on one line, with nothing that a template would take for a placeholder."""
    return " ".join(text.replace("{", "(").replace("}", ")").split())


def _problem(question: str, proposal: Solution, second_answer: str, random: Random) -> Problem:
    problem = Problem(question=question, unverified_answer=proposal.answer[:200])
    if proposal.steps:
        sheet, steps = _sheet(question, proposal), _verified(proposal.steps)
        solution = sheet.work(steps)
        try:
            agreed = grade(second_answer, solution.answer, question).verdict == "right"
        except UsageError:
            agreed = False
        if agreed:
            attempts = _attempts(sheet, steps, proposal, random)
            problem = Problem(question=question, solution=solution, attempts=attempts)
    hints = [hint[:300] for hint in proposal.hints[:MAX_ITEMS]]
    safe = [hint for hint in hints if not gives_away(hint, problem)]
    return problem.model_copy(update={"hints": safe})


def _attempts(
    sheet: Sheet, steps: list[str], proposal: Solution, random: Random
) -> Attempts | None:
    """The peers' work, unless the wrong method that the model offers is of no use."""
    try:
        wrong = Misconception(
            name=_words(proposal.misconception).rstrip("."),
            belief=_words(proposal.belief),
            correction=_words(proposal.correction),
            steps=tuple(_verified(proposal.wrong_steps)),
        )
    except UsageError, ValueError:
        return None
    return sheet.attempts(steps, [wrong], random)
