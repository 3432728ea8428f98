"""A problem with its numbers filled in, its solution, and the two peers' flawed attempts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from pydantic import BaseModel

from labmates.bot.features.study.maths.arithmetic import evaluate, parse, shown

CURRENCIES = "$£€¥₹"


class Answer(BaseModel, frozen=True):
    """One value, or several that are told apart by name, such as x and y."""

    values: dict[str, Fraction]
    unit: str = ""
    as_fraction: bool = False

    def __str__(self) -> str:
        if len(self.values) == 1:
            return self._with_unit(*self.values.values())
        return ", ".join(f"{name} = {self._with_unit(v)}" for name, v in self.values.items())

    def spelled(self, value: Fraction) -> str:
        """Any number, in the form that this answer takes."""
        return shown(value, as_fraction=self.as_fraction)

    def _with_unit(self, value: Fraction) -> str:
        number = self.spelled(value)
        if self.unit and self.unit in CURRENCIES:
            return self.unit + in_cents(number)
        return number + self.unit if self.unit in {"%", "°"} else f"{number} {self.unit}".strip()


def in_cents(number: str) -> str:
    """A sum of money: 12.5 is written 12.50."""
    return number + "0" if number[-2:-1] == "." else number


class Line(BaseModel, frozen=True):
    """One computation of a worked attempt, as its reader sees it."""

    label: str
    calculation: str
    result: str

    def __str__(self) -> str:
        return f"{self.label}: {self.calculation} = {self.result}"

    @property
    def claimed(self) -> Fraction:
        """What the line says that the calculation comes to."""
        return evaluate(parse(self.result))

    @property
    def computed(self) -> Fraction:
        """What it does come to."""
        return evaluate(parse(self.calculation))


class Work(BaseModel, frozen=True):
    """A worked attempt."""

    lines: tuple[Line, ...]
    answer: Answer

    def miscalculated(self) -> Mapping[int, Line]:
        """The lines whose arithmetic is wrong, by their numbers from 1."""
        return {n: line for n, line in enumerate(self.lines, 1) if line.claimed != line.computed}


class WrongIdea(BaseModel, frozen=True):
    """A misconception, worked through without a slip."""

    name: str
    belief: str
    """In the words of someone who holds it."""
    correction: str
    work: Work


class Attempts(BaseModel, frozen=True):
    """What the two peers make of a problem."""

    slip: Work
    """Alice's: the right method with one wrong computation."""
    wrong_idea: WrongIdea
    """Charlie's."""


class Problem(BaseModel, frozen=True):
    """What a lesson or a test is about."""

    question: str
    topic: str = ""
    """Empty for a student's own problem."""
    title: str = "Your own problem"
    solution: Work | None = None
    """None where no answer could be verified."""
    attempts: Attempts | None = None
    hints: Sequence[str] = ()
    unverified_answer: str = ""
    """The model's own answer where there is no solution. It is guarded, and never marked by."""
