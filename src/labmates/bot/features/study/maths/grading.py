"""Marking an answer as a student types it."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from labmates.bot.features.study.maths.arithmetic import MAX_BRACKETS, decimal_places
from labmates.bot.features.study.maths.numerals import Quantity, figures, numbers, plain, rounds_to
from labmates.bot.features.study.maths.problems import Answer
from labmates.bot.features.study.maths.reading import assertions, before, is_hedged, offered
from labmates.errors import UsageError

MAX_ANSWER_CHARACTERS = 3_000

_CODE = re.compile(
    r"__[a-z]+__|\bimport [a-z]+\b(?:[;.\n]|$)|\blambda\b[ \w,]{0,20}:|\$\([a-z]|<script"
    r"|\b(?:eval|exec|print|open|input|compile|pow|int|float|sum|range)\(|\b[a-z]+\.[a-z_]+\("
)
_DEEP_BRACKETS = re.compile(rf"(?:[(\[{{] ?){{{MAX_BRACKETS + 1}}}")
_WHICH = "Which one number is your answer? Send it on its own."
_SHORT_ANSWER_WORDS = 5
_NEARBY_CHARACTERS = 80
_UNITS = {
    "mph": r"mph|mi/h|miles? (?:per|an) hour",
    "km/h": r"km/hr?|kph|kmh|kilomet(?:re|er)s? (?:per|an) hour",
    "m/s": r"m/s",
    "miles": r"miles?",
    "km": r"km|kilomet(?:re|er)s?",
    "cm": r"cm|centimet(?:re|er)s?",
    "m": r"m|met(?:re|er)s?",
    "kg": r"kg|kilos?|kilograms?",
    "g": r"g|grams?",
    "days": r"days?",
    "hours": r"h|hrs?|hours?",
    "minutes": r"mins?|minutes?",
    "seconds": r"secs?|seconds?",
    "dollars": r"\$|dollars?",
    "cents": r"cents?",
}


@dataclass(frozen=True)
class Mark:
    """What became of a message. `none` means that it offered no answer."""

    verdict: Literal["right", "wrong", "unclear", "none"]
    values: tuple[Fraction, ...] = ()
    """What it was read as, if it was marked."""
    question: str = ""
    """What to ask the student, if it was unclear."""


def _unclear(question: str) -> Mark:
    return Mark("unclear", question=question)


def check_length(message: str) -> None:
    """Refuse a message that is longer than any working."""
    if len(message) > MAX_ANSWER_CHARACTERS:
        raise UsageError(
            f"An answer can have {MAX_ANSWER_CHARACTERS:,} characters. Send the last steps only."
        )


def grade(message: str, answer: Answer, question: str = "") -> Mark:
    """The mark for a message. Code, and arithmetic too large to do, are refused."""
    check_length(message)
    if _CODE.search(message) or _DEEP_BRACKETS.search(message):
        raise UsageError(
            "I don't run code or open that many brackets. Give a number, such as 12, 3/4 or 0.75."
        )
    mark = _marked(plain(message), answer, question)
    if mark.verdict == "wrong":
        other = _marked(plain(message, continental=True), answer, question)
        if other.verdict == "right":
            return _unclear(
                "Does that mark separate thousands or decimals? "
                "Write the number without a thousands separator, such as 2500 or 2.5."
            )
    return mark


def _marked(text: str, answer: Answer, question: str) -> Mark:
    if len(answer.values) > 1:
        return _several(text, answer)
    givens = figures(question)
    found = offered(text, givens)
    if not found:
        return Mark("none")
    if len(found) > 1 or is_hedged(text, found[0]):
        return _unclear(_WHICH)
    (exact,) = answer.values.values()
    mark = _compared(text, found[0], exact, answer.unit)
    if mark.verdict != "wrong" or len(text.split()) <= _SHORT_ANSWER_WORDS:
        return mark
    # In prose, a misreading must not cost a student a mark.
    if found[0].value in givens and not before(text, found[0]).endswith(("=", "= ")):
        return Mark("none")
    nearby = text[max(0, found[0].start - _NEARBY_CHARACTERS) :]
    is_also_said = any(q.value == exact for q in numbers(nearby)) and exact not in givens
    return _unclear(_WHICH) if is_also_said else mark


def _compared(text: str, given: Quantity, exact: Fraction, unit: str) -> Mark:
    if not given.is_number:
        return _unclear("What does that come to? Send it as one number.")
    expected, used = _unit(unit.casefold()), _unit(text[given.end : given.end + 30])
    is_percent = "%" in given.text
    value = given.figure if unit == "%" else given.value
    if value == exact and (not expected or used in {None, expected}):
        return Mark("right", (value,))
    if expected and used and used != expected:
        return _unclear(f"What is your answer to the question itself, in {expected}?")
    if rounds_to(exact / 100 if unit == "%" and is_percent else exact, given):
        if decimal_places(exact) is None and given.places >= 2:
            return Mark("right", (exact,))
        return _unclear("Is that rounded? Give the exact value; a fraction is fine.")
    if _confuses_percent(given, exact, unit):
        return _unclear("Is that a percentage or a plain number? Send it again, with % if it is.")
    return Mark("wrong", (value,))


def _unit(text: str) -> str | None:
    """The unit with which a text begins."""
    return next((u for u, names in _UNITS.items() if re.match(rf" ?(?:{names})(?!\w)", text)), None)


def _confuses_percent(given: Quantity, exact: Fraction, unit: str) -> bool:
    if "%" in given.text:
        return unit != "%" and given.figure == exact
    if unit == "%":
        return given.value * 100 == exact
    return 0 < exact < 1 and given.value == exact * 100


def _several(text: str, answer: Answer) -> Mark:
    """The mark for values given by name, as in "y = 2, x = 3", or in order, as in "(3, 2)"."""
    if re.fullmatch(r"\(? ?-?\d+\.\d+ ?\)?", text):
        text = text.replace(".", ", ")  # Typed as "3,2", which alone would be a decimal.
    asserted = assertions(text)
    if not asserted:
        return Mark("none")
    named = {n: q for q in asserted for n in answer.values if _is_named(text, q, n)}
    if not named and len(asserted) == len(answer.values):
        named = dict(zip(answer.values, asserted, strict=True))
        if [q.value for q in asserted[::-1]] == [*answer.values.values()]:
            named = {}
    if len(named) < len(answer.values) or re.search(r"\bor\b", text):
        form = ", ".join(f"{name} = …" for name in answer.values)
        return _unclear(f"What do you get for each? Send them together, as {form}")
    marks = [_compared(text, named[n], exact, answer.unit) for n, exact in answer.values.items()]
    if unclear := [mark for mark in marks if mark.verdict == "unclear"]:
        return unclear[0]
    is_right = all(mark.verdict == "right" for mark in marks)
    return Mark("right" if is_right else "wrong", tuple(mark.values[0] for mark in marks))


def _is_named(text: str, quantity: Quantity, name: str) -> bool:
    words = re.escape(name).replace("_", "[_ ]")
    chain = r"(?:[-+*/^()\d. ]+=)?"
    return bool(re.search(rf"\b{words}(?: ?[=:]| is| are){chain} ?$", before(text, quantity)))
