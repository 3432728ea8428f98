"""Messages and forms as Block Kit."""

from collections.abc import Iterable, Sequence

from labmates.adapters.markdown import packed
from labmates.adapters.slack.api import Payload
from labmates.adapters.slack.mrkdwn import Mrkdwn
from labmates.bot.views import MAX_FIELD_CHARACTERS, Button, Choice, Input, Message, Speaker

_BLOCK_CHARACTERS = 3_000
_MESSAGE_CHARACTERS = 4_000
_DIALECT = Mrkdwn()


def posts(message: Message) -> list[Payload]:
    """The arguments of `chat.postMessage` for each part of a message."""
    parts: list[Payload] = []
    for block, text in _content(message):
        if parts and len(parts[-1]["text"]) + len(text) < _MESSAGE_CHARACTERS:
            parts[-1]["blocks"].append(block)
            parts[-1]["text"] += "\n" + text  # Screen readers read this, and not the blocks.
        else:
            parts.append({"blocks": [block], "text": text, **identity(message.speaker)})
    if message.buttons or message.more:
        parts[-1]["blocks"].append(_actions(message.buttons, message.more))
    return parts


def identity(speaker: Speaker | None) -> Payload:
    """The arguments that make a post a persona's."""
    if speaker is None:
        return {}
    return {"username": speaker.name[:80], "icon_emoji": f":{speaker.emoji}:"}


def sections(markdown: str) -> list[Payload]:
    """Blocks that show Markdown."""
    return [section(part) for part in _DIALECT.parts(markdown, _BLOCK_CHARACTERS)]


def section(mrkdwn: str) -> Payload:
    """A block of Slack's own markup, not folded behind "see more"."""
    return {"type": "section", "text": _verbatim(mrkdwn), "expand": True}


def modal(title: str, submit: str, blocks: Iterable[Payload], metadata: str) -> Payload:
    """A view that hands `metadata` back when it is submitted."""
    return {
        "type": "modal",
        "callback_id": "form",
        "title": _plain(title),
        "submit": _plain(submit),
        "close": _plain("Cancel"),
        "blocks": list(blocks),
        "private_metadata": metadata,
    }


def field(entry: Input) -> Payload:
    """One input of a modal."""
    block = {
        "type": "input",
        "block_id": entry.name,
        "label": _plain(entry.label),
        "optional": not entry.required,
        "element": {"action_id": "value"} | {k: v for k, v in _element(entry).items() if v},
    }
    return block | ({"hint": _plain(entry.hint)} if entry.hint else {})


def field_value(state: Payload) -> str:
    """What a submitted input holds."""
    if state.get("selected_option"):
        return str(state["selected_option"]["value"])
    return state.get("value") or " ".join(state.get("selected_users") or ())


def _element(entry: Input) -> Payload:
    match entry.kind:
        case "people":
            return {"type": "multi_users_select", "initial_users": entry.value.split()}
        case "choice":
            options = {choice.value: _option(choice) for choice in entry.choices}
            return {
                "type": "static_select",
                "options": list(options.values()),
                "initial_option": options.get(entry.value),
            }
    return {
        "type": "plain_text_input",
        "multiline": entry.kind == "paragraph",
        "max_length": MAX_FIELD_CHARACTERS,
        "initial_value": entry.value,
    }


def _content(message: Message) -> list[tuple[Payload, str]]:
    labels = [_DIALECT.text(message.label[:150])] if message.label else []
    body = _DIALECT.parts(message.text, _BLOCK_CHARACTERS)
    notes = (part for note in message.footnotes for part in _DIALECT.parts(note, _BLOCK_CHARACTERS))
    content = [
        *((_context(label), label) for label in labels),
        *((section(part), part) for part in body),
        *((_context(part), part) for part in packed(notes, _BLOCK_CHARACTERS)),
    ]
    return content or [(_context("…"), "…")]  # Slack refuses a post with no text.


def _actions(buttons: Sequence[Button], more: Sequence[Button]) -> Payload:
    elements = [_button(button, f"button-{index}") for index, button in enumerate(buttons)]
    if more:
        options = [{"text": _plain(button.label), "value": button.command} for button in more]
        elements.append({"type": "overflow", "action_id": "more", "options": options})
    return {"type": "actions", "elements": elements}


def _button(button: Button, action: str) -> Payload:
    element = {"type": "button", "action_id": action, "text": _plain(button.label)}
    style = {} if button.style == "plain" else {"style": button.style}
    return {**element, **style, "value": button.command}


def _option(choice: Choice) -> Payload:
    return {"text": _plain(choice.label), "value": choice.value}


def _context(mrkdwn: str) -> Payload:
    return {"type": "context", "elements": [_verbatim(mrkdwn)]}


def _verbatim(mrkdwn: str) -> Payload:
    """Without `verbatim`, Slack would turn a bare "@here" into a ping."""
    return {"type": "mrkdwn", "text": mrkdwn, "verbatim": True}


def _plain(text: str) -> Payload:
    return {"type": "plain_text", "text": text}
