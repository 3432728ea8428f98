"""YAML that people wrote, read into a model or refused with its line and field."""

import re
from collections.abc import Iterator

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from labmates.errors import LabmatesError
from labmates.personas.literature.readers.text import decoded

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)

Path = tuple[str | int, ...]


def read_yaml[Model: BaseModel](
    name: str, content: bytes, model: type[Model], context: object = None
) -> Model:
    """The file as an instance of the model.

    Values reach the model as typed, so that its fields decide what `no`, `1.10` or `010` mean.
    A field with no value counts as left out. `context` is for the model's validators.
    """
    if len(content) > MAX_BYTES:
        raise LabmatesError(f"{name} is over 1 MB, too large for a YAML file. Split or shorten it.")
    try:
        root = _tree(_as_meant(decoded(name, content)))
        value = _value(root)
    except yaml.YAMLError as error:
        raise LabmatesError(f"{name}{_syntax_fault(error)}") from None
    try:
        return model.model_validate(value, context=context)
    except ValidationError as error:
        # A misspelt field is also a missing one, and the misspelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise LabmatesError(f"{name}{_place(root, fault['loc'])}: {_cause(fault)}") from None


def field_name(key: str) -> str:
    """A key such as `Short bio` in the spelling of a model's field."""
    return "_".join(key.casefold().replace("-", " ").split())


def complaint(fault: ErrorDetails) -> str:
    """What a validator said, as a clause."""
    return (
        fault["msg"].removeprefix("Value error, ").replace("String should", "it should").rstrip(".")
    )


class _RefusedError(yaml.MarkedYAMLError):
    """Valid YAML that is not accepted here."""

    def __init__(self, problem: str, where: yaml.Event | yaml.Node) -> None:
        super().__init__(problem=problem)
        self.problem_mark = where.start_mark  # type: ignore[assignment]


def _as_meant(text: str) -> str:
    """Without what copying from a chat or a web page adds. Each line keeps its number."""
    return _FENCE.sub("", text.replace("\N{NO-BREAK SPACE}", " "))


def _tree(text: str) -> yaml.Node:
    # Events are checked first: aliases multiply without bound, and composing is recursive C.
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            raise _RefusedError("aliases (*name) are not read. Write the value out", event)
        if depth > MAX_DEPTH:
            raise _RefusedError(f"this is nested over {MAX_DEPTH} deep. Flatten it", event)
    trees: list[yaml.Node] = [
        tree for tree in yaml.compose_all(text, yaml.CSafeLoader) if not _is_blank(tree)
    ]
    if not trees:
        raise yaml.YAMLError("it is empty. Write one `field: value` on each line")
    if len(trees) > 1:
        raise _RefusedError("a second document begins here. Give each its own file", trees[1])
    return trees[0]


def _is_blank(node: yaml.Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def _value(node: yaml.Node) -> object:
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        return [_value(item) for item in node.value if not _is_blank(item)]
    fields: dict[str, yaml.Node] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise _RefusedError("brackets open this value. Put it in quotes", key)
        if key.value in fields:
            raise _RefusedError(f"{key.value[:40]!r} is given twice. Remove one", key)
        fields[key.value] = value
    return {key: _value(value) for key, value in fields.items() if not _is_blank(value)}


def _syntax_fault(error: yaml.YAMLError) -> str:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return f": {str(error).splitlines()[0]}."
    line = f", line {error.problem_mark.line + 1}"
    if isinstance(error, _RefusedError):
        return f"{line}: {error.problem}."
    return (
        f"{line}: this is not valid YAML ({error.problem}). "
        "Indent with spaces, and put quotes around text that contains a colon."
    )


def _lines(node: yaml.Node, path: Path = ()) -> Iterator[tuple[Path, int]]:
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield (*path, field_name(key.value)), key.start_mark.line + 1
            yield from _lines(value, (*path, field_name(key.value)))
    elif isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            yield (*path, index), item.start_mark.line + 1
            yield from _lines(item, (*path, index))


def _place(root: yaml.Node, location: Path) -> str:
    """The line and field of a fault; for a missing field, the line of what should hold it."""
    if not location:
        return ""
    lines = dict(_lines(root))
    wanted = tuple(field_name(part) if isinstance(part, str) else part for part in location)
    # A model may lift fields out of the file's groups, so the end of a path is enough.
    found = (
        line
        for length in range(len(wanted), 0, -1)
        for path, line in sorted(lines.items(), key=lambda entry: len(entry[0]))
        if path[-length:] == wanted[:length]
    )
    parts = (f"item {part + 1}" if isinstance(part, int) else part for part in location)
    field = " ".join(" > ".join(parts).split())[:80]
    return f", line {line}, {field}" if (line := next(found, None)) else f", {field}"


def _cause(fault: ErrorDetails) -> str:
    match fault["type"]:
        case "missing":
            return "this field needs a value. Add one, in quotes if it begins with #."
        case "extra_forbidden":
            return "there is no such field. Check its spelling, or remove it."
        case "model_type" | "dict_type":
            return "fields were expected here. Write one `field: value` on each line."
        case _:
            return f"{complaint(fault)}."
