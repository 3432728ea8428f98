"""Problem files: the topics that ship, and a teacher's YAML or CSV."""

import csv
import io
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, RootModel, ValidationError

from labmates.bot.features.study.maths.drawing import try_out
from labmates.bot.features.study.maths.templates import Template
from labmates.errors import LabmatesError, UsageError, did_you_mean
from labmates.personas.literature.readers.text import decoded
from labmates.personas.yaml_file import MAX_BYTES, field_name, read_yaml

MAX_PROBLEMS = 200

_MISCONCEPTION_COLUMNS = {
    "misconception": "name",
    "belief": "belief",
    "correction": "correction",
    "wrong_steps": "steps",
}
_COLUMNS = [*(f for f in Template.model_fields if f != "misconceptions"), *_MISCONCEPTION_COLUMNS]

_Row = dict[str, str]


def _drawable(template: Template) -> Template:
    try:
        try_out(template)
    except UsageError as error:
        raise ValueError(str(error)) from None
    return template


def _listed(value: object) -> object:
    """A list of problems, also from one problem alone or from a list under `problems`."""
    if isinstance(value, dict):
        return next(iter(value.values())) if [*map(field_name, value)] == ["problems"] else [value]
    return value


_Problems = RootModel[
    Annotated[
        list[Annotated[Template, AfterValidator(_drawable)]],
        Field(min_length=1, max_length=MAX_PROBLEMS, fail_fast=True),
        BeforeValidator(_listed),
    ]
]


@cache
def shipped() -> tuple[Template, ...]:
    """The templates that every project has."""
    topics = sorted((files(__package__) / "topics").iterdir(), key=lambda file: file.name)
    model = RootModel[list[Template]]
    return tuple(t for file in topics for t in read_yaml(file.name, file.read_bytes(), model).root)


def read_problems(name: str, content: bytes) -> list[Template]:
    """A file's templates, each of which has yielded a problem. One fault refuses the file."""
    suffix = PurePath(name).suffix.casefold()
    if suffix in {".yaml", ".yml"}:
        return read_yaml(name, content, _Problems).root
    if suffix not in {".csv", ".tsv"}:
        raise LabmatesError(f"{name} is not a problem file. Send a .yaml or a .csv file.")
    if len(content) > MAX_BYTES:
        raise LabmatesError(f"{name} is over 1 MB, too large for a problem file. Split it.")
    groups = _grouped(_rows(name, decoded(name, content)))
    if not 0 < len(groups) <= MAX_PROBLEMS:
        raise LabmatesError(f"{name} has {len(groups):,} problems. Send from 1 to {MAX_PROBLEMS}.")
    return [_template(name, rows) for rows in groups]


def _rows(name: str, text: str) -> Iterator[tuple[int, _Row]]:
    """The filled cells of each row below the header, with the row's number in a spreadsheet."""
    table, top = _table(name, text)
    header = [field_name(cell) for cell in table[top]]
    _check_header(f"{name}, row {top + 1}", header)
    for number, cells in enumerate(table[top + 1 :], top + 2):
        if any(cell.strip() for cell in cells[len(header) :]):
            raise LabmatesError(
                f"{name}, row {number}: it has more cells than the header. "
                "Put quotes around a cell that contains the separator."
            )
        row = {
            c: cell.strip()
            for c, cell in zip(header, cells, strict=False)
            if c in _COLUMNS and cell.strip()
        }
        if row and [*map(field_name, cells)] != header:
            yield number, row


def _check_header(place: str, header: list[str]) -> None:
    """A teacher's own columns are passed over, but not one that looks like a misspelling."""
    for column in header:
        if column in _COLUMNS and header.count(column) > 1:
            raise LabmatesError(f"{place}: the column “{column}” is there twice. Keep one.")
        absent = set(_COLUMNS) - set(header)
        if column not in _COLUMNS and (nearest := did_you_mean(column, absent)):
            raise LabmatesError(f"{place}: the column “{column[:40]}” is unknown.{nearest}")


def _table(name: str, text: str) -> tuple[list[list[str]], int]:
    """The cells under whichever separator reveals the header, and the header's index."""
    for separator in ",;\t|":
        try:
            table = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise LabmatesError(f"{name} is not valid CSV ({error}). Check its quotes.") from None
        for index, cells in enumerate(table):
            if {"question", "steps"} <= set(map(field_name, cells)):
                return table, index
    raise LabmatesError(
        f"{name} has no header row. Begin it with the columns {', '.join(_COLUMNS)}."
    )


def _grouped(rows: Iterator[tuple[int, _Row]]) -> list[list[tuple[int, _Row]]]:
    """Each problem's rows. A row with only a misconception belongs to the problem above it."""
    groups: list[list[tuple[int, _Row]]] = []
    for number, row in rows:
        above = groups[-1][0][1] if groups else {}
        own = {column: cell for column, cell in row.items() if column not in _MISCONCEPTION_COLUMNS}
        if groups and own.items() <= above.items():
            groups[-1].append((number, row))
        else:
            groups.append([(number, row)])
    return groups


def _template(name: str, rows: list[tuple[int, _Row]]) -> Template:
    """A problem, checked again as each row joins it, so that a fault is given its own row."""
    fields = {c: cell for c, cell in rows[0][1].items() if c not in _MISCONCEPTION_COLUMNS}
    misconceptions: list[_Row] = []
    for number, row in rows:
        misconceptions.append({f: row[c] for c, f in _MISCONCEPTION_COLUMNS.items() if c in row})
        try:
            problems = _Problems.model_validate([{**fields, "misconceptions": misconceptions}])
        except ValidationError as error:
            raise LabmatesError(f"{name}, row {number}{_fault(error)}.") from None
    return problems.root[0]


def _fault(error: ValidationError) -> str:
    fault, column = error.errors()[0], ""
    match fault["loc"][1:]:
        case ("misconceptions", _, field, *_):
            column = next(f", {c}" for c, f in _MISCONCEPTION_COLUMNS.items() if f == field)
        case (field, *_):
            column = f", {field}"
    if fault["type"] == "missing":
        return f"{column}: this cell is empty. Fill it in"
    return f"{column}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}"
