"""Problem templates, as they are shipped and as a teacher writes them."""

import operator
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from labmates.bot.features.study.maths.arithmetic import Expression, evaluate, leaves, parse, shown
from labmates.bot.features.study.maths.problems import CURRENCIES, in_cents
from labmates.errors import UsageError, did_you_mean
from labmates.personas.yaml_file import field_name

MAX_ITEMS = 12

_NAME = r"[^\W\d]\w*"
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}

Values = Mapping[str, Fraction]


@lru_cache(maxsize=1024)
def step_parts(step: str) -> tuple[str, str, Expression]:
    """The label, name and calculation of a step such as "Hours out: out = miles / speed"."""
    found = re.fullmatch(rf"(?:(.*\S) *: *)?({_NAME}) *=([^=]+)", step)
    if not found:
        raise UsageError(f"“{step}” is not a step. Write it as “Label: name = calculation”.")
    return found[1] or found[2].replace("_", " ").capitalize(), found[2].casefold(), parse(found[3])


@lru_cache(maxsize=1024)
def _parameter_parts(parameter: str) -> tuple[str, bool, tuple[Expression, ...]]:
    """A parameter's name, and either its range as first, last and stride, or its choices."""
    found = re.fullmatch(rf"({_NAME}) *[=:] *(.+)", parameter)
    if not found:
        raise UsageError(f"“{parameter}” is not a parameter. Write it as “speed = 20 to 60 by 5”.")
    if re.search(r"\d,\d", found[2]):
        raise UsageError(
            f"The comma in “{parameter}” is ambiguous. Write 0.5, 1200 or a list such as “1, 2”."
        )
    if span := re.fullmatch(r"(.+?) to (.+?)(?: by (.+))?", found[2], re.IGNORECASE):
        return found[1].casefold(), True, tuple(parse(part) for part in span.groups("1"))
    return found[1].casefold(), False, tuple(map(parse, re.split(r",| or ", found[2])))


@lru_cache(maxsize=1024)
def _condition_parts(condition: str) -> tuple[Expression, str, Expression]:
    if whole := re.fullmatch(r"(.+) is whole", condition, re.IGNORECASE):
        return parse(whole[1]), "whole", Fraction(0)
    found = re.fullmatch(rf"(.+?)({'|'.join(_COMPARISONS)})(.+)", condition)
    if not found:
        raise UsageError(f"“{condition}” is not a condition. Write “a < b” or “a / b is whole”.")
    return parse(found[1]), found[2], parse(found[3])


def _items(value: object) -> object:
    """A list, also from a mapping or from one spreadsheet cell with an item a line."""
    if isinstance(value, str):
        return [item.strip() for item in re.split(r"[\n|]|;(?=[^;]*=)", value) if item.strip()]
    if isinstance(value, dict):
        value = [{key: item} for key, item in value.items()]
    # Unquoted, YAML reads "Label: name = …" as a mapping of one key.
    return [_item(item) for item in value] if isinstance(value, list) else value


def _item(item: object) -> object:
    if isinstance(item, dict) and len(item) == 1:
        ((key, value),) = item.items()
        return f"{key}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
    return item


def slug(topic: str) -> str:
    """A topic's name as it is typed in a command."""
    return "-".join(re.findall(r"[^\W_]+", topic.casefold()))


_Line = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]
_Text = Annotated[_Line, Field(min_length=1, max_length=1_000)]
_Items = Annotated[tuple[_Text, ...], BeforeValidator(_items), Field(max_length=MAX_ITEMS)]


class _Entry(BaseModel, frozen=True, extra="forbid", str_strip_whitespace=True):
    steps: Annotated[_Items, Field(min_length=1)]

    @model_validator(mode="before")
    @classmethod
    def _in_any_spelling(cls, fields: object) -> object:
        return {field_name(k): v for k, v in fields.items()} if isinstance(fields, dict) else fields

    def check_steps(self, known: set[str], answer: Sequence[str]) -> set[str]:
        """The names that have values after the steps, among which the answer's must be."""
        defined: set[str] = set()
        for step in self.steps:
            label, name, calculation = step_parts(step)
            _check_names(step, [calculation, *_placeholders(label)], known | defined)
            if name in known | defined:
                raise UsageError(f"“{name}” is defined twice. Give each step a name of its own.")
            defined.add(name)
        if missing := [name for name in answer if name not in defined]:
            raise UsageError(f"No step works out “{missing[0]}”. Name the answer's step so.")
        return known | defined


class Misconception(_Entry, frozen=True):
    """A wrong method that students really use."""

    name: _Text
    belief: _Text
    correction: _Text


class Template(_Entry, frozen=True):
    """A problem whose numbers are drawn anew each time."""

    topic: Annotated[str, AfterValidator(slug), Field(min_length=1, max_length=40)]
    title: Annotated[_Line, Field(max_length=70)] = ""
    question: _Text
    parameters: Annotated[_Items, Field(min_length=1)]
    conditions: _Items = ()
    answer: Annotated[str, Field(max_length=100)] = ""
    """The names of the steps that are asked for; by default the last."""
    unit: Annotated[_Line, Field(max_length=20)] = ""
    numbers: Annotated[Literal["decimals", "fractions"], BeforeValidator(str.casefold)] = "decimals"
    hints: _Items = ()
    misconceptions: Annotated[tuple[Misconception, ...], Field(min_length=1, max_length=MAX_ITEMS)]

    @property
    def heading(self) -> str:
        """Its title, or else its topic in words."""
        return self.title or self.topic.replace("-", " ").capitalize()

    @property
    def asked_for(self) -> list[str]:
        """The names of the steps whose results are the answer."""
        return re.findall(_NAME, self.answer.casefold()) or [step_parts(self.steps[-1])[1]]

    @model_validator(mode="after")
    def _every_name_is_defined(self) -> Self:
        try:
            self._check()
        except UsageError as error:
            raise ValueError(str(error)) from None
        return self

    def _check(self) -> None:
        known: set[str] = set()
        for parameter in self.parameters:
            name, _, expressions = _parameter_parts(parameter)
            _check_names(parameter, expressions, known)
            known.add(name)
        _check_names(self.question, _placeholders(self.question), known)
        solved = self.check_steps(known, self.asked_for)
        for condition in self.conditions:
            left, _, right = _condition_parts(condition)
            _check_names(condition, [left, right], solved)
        for hint in self.hints:
            _check_names(hint, _placeholders(hint), solved)
        for wrong in self.misconceptions:
            wrong.check_steps(known, self.asked_for if len(self.asked_for) > 1 else [])
            for text in (wrong.belief, wrong.correction):
                _check_names(text, _placeholders(text), known)

    def drawn(self, random: Random) -> dict[str, Fraction]:
        """A value for each parameter."""
        values: dict[str, Fraction] = {}
        for parameter in self.parameters:
            name, is_range, expressions = _parameter_parts(parameter)
            options = [evaluate(expression, values) for expression in expressions]
            values[name] = _within(*options, random=random) if is_range else random.choice(options)
        return values

    def admits(self, values: Values) -> bool:
        """Whether the parameters and the solution's results meet every condition."""
        for left, comparison, right in map(_condition_parts, self.conditions):
            value = evaluate(left, values)
            if comparison == "whole":
                if value.denominator != 1:
                    return False
            elif not _COMPARISONS[comparison](value, evaluate(right, values)):
                return False
        return True


def _within(*span: Fraction, random: Random) -> Fraction:
    first, last, stride = span
    if stride <= 0 or last < first:
        raise UsageError("A range is empty. Write it from low to high, by a positive stride.")
    return first + stride * random.randint(0, (last - first) // stride)


def _placeholders(text: str) -> list[Expression]:
    return [parse(inside) for inside in _PLACEHOLDER.findall(text)]


def _check_names(source: str, expressions: Sequence[Expression], known: set[str]) -> None:
    for leaf in (leaf for expression in expressions for leaf in leaves(expression)):
        if isinstance(leaf, str) and leaf not in known:
            fix = did_you_mean(leaf, known) or " Add it as a parameter or an earlier step."
            raise UsageError(f"“{leaf}” in “{source[:60]}” has no value.{fix}")


def filled(text: str, values: Values, *, as_fraction: bool) -> str:
    """The text with each {name} or {calculation} replaced by its value."""

    def number(found: re.Match[str]) -> str:
        digits = shown(evaluate(parse(found[1]), values), as_fraction=as_fraction)
        return in_cents(digits) if text[: found.start()].endswith(tuple(CURRENCIES)) else digits

    return _PLACEHOLDER.sub(number, text)
