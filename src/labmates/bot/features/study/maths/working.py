"""Working through steps: rightly, with one slip, or from a wrong idea."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random

from labmates.bot.features.study.maths.arithmetic import (
    Operation,
    decimal_places,
    evaluate,
    shown,
    written,
)
from labmates.bot.features.study.maths.guard import holds
from labmates.bot.features.study.maths.problems import (
    Answer,
    Attempts,
    Line,
    Work,
    WrongIdea,
)
from labmates.bot.features.study.maths.templates import (
    Misconception,
    Values,
    filled,
    step_parts,
)
from labmates.errors import UsageError

_SLIPS_TRIED = 20


@dataclass(frozen=True)
class Sheet:
    """What every attempt at one problem starts from."""

    question: str
    given: Values
    asked_for: Sequence[str]
    unit: str = ""
    as_fraction: bool = False

    def results(self, steps: Sequence[str], slip: Values | None = None) -> dict[str, Fraction]:
        """The value of every name. `slip` overrides a step's result, and later steps use it."""
        values = dict(self.given)
        for _, name, calculation in map(step_parts, steps):
            values[name] = slip[name] if slip and name in slip else evaluate(calculation, values)
        return values

    def work(self, steps: Sequence[str], slip: Values | None = None) -> Work:
        """The steps, written out with their numbers."""
        values, parts = self.results(steps, slip), [step_parts(step) for step in steps]
        lines = tuple(
            Line(
                label=self.fill(label, values),
                calculation=written(calculation, values, as_fraction=self.as_fraction),
                result=shown(values[name], as_fraction=self.as_fraction),
            )
            for label, name, calculation in parts
        )
        # A wrong method need not use the right one's name for its last step.
        answer = {name: values.get(name, values[parts[-1][1]]) for name in self.asked_for}
        return Work(
            lines=lines, answer=Answer(values=answer, unit=self.unit, as_fraction=self.as_fraction)
        )

    def fill(self, text: str, values: Values | None = None) -> str:
        """A template's text with these numbers in it."""
        return filled(text, values or self.given, as_fraction=self.as_fraction)

    def attempts(
        self, steps: Sequence[str], misconceptions: Sequence[Misconception], random: Random
    ) -> Attempts | None:
        """A slip and a wrong idea, with different wrong answers, that keep the right one hidden."""
        right = self.work(steps).answer
        ideas = [idea for wrong in misconceptions if (idea := self._wrong_idea(wrong, right))]
        random.shuffle(ideas)
        for slip, idea in product(self._slips(steps, random) if ideas else [], ideas):
            work = self.work(steps, slip)
            if work.answer != idea.work.answer and self._hides(right, work):
                return Attempts(slip=work, wrong_idea=idea)
        return None

    def _wrong_idea(self, wrong: Misconception, right: Answer) -> WrongIdea | None:
        try:
            work = self.work(wrong.steps)
        except UsageError:  # These numbers make the wrong method divide by zero.
            return None
        words = [self.fill(text) for text in (wrong.name, wrong.belief, wrong.correction)]
        if not self._hides(right, work) or holds("\n".join(words), right, self.question):
            return None
        return WrongIdea(name=words[0], belief=words[1], correction=words[2], work=work)

    def _hides(self, right: Answer, work: Work) -> bool:
        results = "\n".join(f"{line.label}: {line.result}" for line in work.lines)
        return not holds(results, right, self.question)

    def _slips(self, steps: Sequence[str], random: Random) -> list[Values]:
        """The most believable slips, in that order."""
        right, ranked = self.results(steps), []
        for _, name, calculation in map(step_parts, steps):
            if not isinstance(calculation, Operation):
                continue
            is_too_easy = right[name] in range(13) and calculation.sign in "+-"
            # Put right, a slip in the last step would show the answer.
            drawbacks = is_too_easy, name in self.asked_for
            for wrong in _near(right[name], self.as_fraction):
                with suppress(UsageError):  # A later step would divide by zero.
                    oddness = self._oddness(self.results(steps, {name: wrong}), right)
                    ranked.append((oddness, drawbacks, random.random(), name, wrong))
        return [{name: wrong} for *_, name, wrong in sorted(ranked)[:_SLIPS_TRIED]]

    def _oddness(self, values: Values, right: Values) -> int:
        """How wrong the results would look at a glance."""
        return sum(
            2 * ((value > 0, value > 1) != (right[name] > 0, right[name] > 1))
            + 2 * (not self.is_tidy(value))
            + (right[name].denominator == 1 < value.denominator)
            for name, value in values.items()
        )

    def is_tidy(self, value: Fraction) -> bool:
        """Whether a student would write this number without reaching for a calculator."""
        return value.denominator <= 400 if self.as_fraction else decimal_places(value) in {0, 1, 2}


def _near(value: Fraction, as_fraction: bool) -> Iterator[Fraction]:
    """What a careless hand writes instead: a digit that is off by one or two."""
    places = decimal_places(value)
    if value.denominator > 1 and (as_fraction or places is None):
        top, bottom = value.as_integer_ratio()
        yield from (Fraction(top + off, bottom) for off in (-1, 1) if top + off)
        yield from (Fraction(top, bottom + off) for off in (-2, -1, 1, 2) if bottom + off > 1)
        return
    unit = Fraction(1, 10 ** (places or 0))
    while abs(value) >= 100 * unit and value % (10 * unit) == 0:
        unit *= 10
    offs = (1, 2, 10, 20) if abs(value) >= 40 * unit else (1, 2)
    yield from (value + sign * off * unit for off in offs for sign in (1, -1))
