"""What Slack refuses, what it would turn into a ping, and what its method specs allow."""

import json
import os
import re
from functools import cache
from pathlib import Path

from tests.fakes.slack.state import ApiError

SCOPES = {
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.delete": "chat:write",
    "conversations.open": "im:write",
    "files.completeUploadExternal": "files:write",
    "files.getUploadURLExternal": "files:write",
    "files.info": "files:read",
    "reactions.add": "reactions:write",
    "reactions.remove": "reactions:write",
    "usergroups.create": "usergroups:write",
    "usergroups.list": "usergroups:read",
    "users.info": "users:read",
}
_UNDESCRIBED = {"users.conversations"}
_LIVE = re.compile(r"<[@!][^>]*>")
_BARE = re.compile(r"(?<!\w)@(?:here|channel|everyone)\b")


def check_blocks(blocks, most, error):
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    fine = len(blocks) <= most and len(ids) == len(set(ids)) and all(len(i) <= 255 for i in ids)
    if not (fine and all(map(_block_fits, blocks))):
        raise ApiError(error)


def check_view(view):
    check_blocks(view["blocks"], 100, "invalid_arguments")
    if view["type"] == "modal":
        captions = all(_fits(view[part], 24) for part in ("title", "submit", "close"))
        if not captions or len(view.get("private_metadata", "")) > 3_000:
            raise ApiError("invalid_arguments")


def _fits(text, most):
    return 0 < len(text["text"]) <= most


def _block_fits(block):
    elements = block.get("elements", [])
    match block["type"]:
        case "section":
            return _fits(block["text"], 3_000)
        case "context":
            return 0 < len(elements) <= 10 and all(_fits(text, 3_000) for text in elements)
        case "actions":
            distinct = len({element["action_id"] for element in elements}) == len(elements)
            return 0 < len(elements) <= 25 and distinct and all(map(_element_fits, elements))
        case "input":
            return _fits(block["label"], 2_000) and _element_fits(block["element"])
    return False


def _element_fits(element):
    options = element.get("options", [])
    if None in element.values() or not all(
        _fits(o["text"], 75) and len(o["value"]) <= 150 for o in options
    ):
        return False
    match element["type"]:
        case "button":
            styled = element.get("style", "primary") in {"primary", "danger"}
            return styled and _fits(element["text"], 75) and 0 < len(element["value"]) <= 2_000
        case "overflow":
            return 0 < len(options) <= 5
        case "static_select":
            return 0 < len(options) <= 100 and element.get("initial_option", options[0]) in options
        case "plain_text_input":
            return (
                len(element.get("initial_value", "")) <= element.get("max_length", 3_000) <= 3_000
            )
        case "multi_users_select":
            return all(re.fullmatch(r"[UW][A-Z0-9]+", u) for u in element.get("initial_users", ()))
    return False


def texts(blocks):
    """The text objects of sections and contexts."""
    for block in blocks:
        if block["type"] in {"section", "context"}:
            yield from block.get("elements") or [block["text"]]


def pings(post):
    found = _LIVE.findall(post.get("text", ""))
    found += _BARE.findall(post.get("text", "")) if post.get("link_names") else []
    for text in texts(post.get("blocks", ())):
        if text["type"] == "mrkdwn":
            found += _LIVE.findall(text["text"])
            found += [] if text.get("verbatim") else _BARE.findall(text["text"])
    return found


def departures_from_spec(method, arguments):
    folder = os.environ.get("LABMATES_TEST_DATA")
    if not folder or method in _UNDESCRIBED:
        return []
    spec = _spec(folder, method)
    known, required = spec["args"].get("properties", {}), spec["args"].get("required", ())
    found = [f"unknown argument {name}" for name in arguments if name not in known]
    found += [f"no {name}" for name in required if name not in {*arguments, "token"}]
    if method in SCOPES and SCOPES[method] not in spec["scope"]["bot"]:
        found.append("the fake asks for the wrong scope")
    return [f"{method}: {departure}" for departure in found]


@cache
def _spec(folder, method):
    return json.loads(Path(folder, "specs", "slack-methods", f"{method}.json").read_text())
