"""Our requests, checked against Discord's OpenAPI description."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


@cache
def _spec():
    folder = os.environ.get("LABMATES_TEST_DATA")
    if not folder:
        return None
    spec = json.loads(Path(folder, "specs/discord-api/openapi.json").read_text())
    # The spec yields to the written docs, which give permissions as a string.
    schemas = spec["components"]["schemas"]
    schemas["CreateRoleRequest"]["properties"]["permissions"]["type"].append("string")
    schemas["SnowflakeType"]["type"] = ["string", "integer"]
    return spec


@cache
def _operations(method):
    """Each path's pattern and operation, the most literal path first."""
    paths = sorted(_spec()["paths"].items(), key=lambda path: path[0].count("{"))
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), operations[method.lower()])
        for template, operations in paths
        if method.lower() in operations
    ]


def violation(method, path, body):
    """What is wrong with a request. None if nothing is, or if the description is not at hand."""
    if not _spec():
        return None
    operation = next((op for pattern, op in _operations(method) if pattern.fullmatch(path)), None)
    if operation is None:
        return f"{method} {path} is not in Discord's API"
    if body is None:
        return None
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": _spec()["components"]})
    error = best_match(validator.iter_errors(body))
    return error and f"{method} {path}: {error.json_path}: {error.message}"
