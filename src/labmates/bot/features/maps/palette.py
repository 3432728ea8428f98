"""The words, marks and colours of acts and statuses, shared by the picture and the page."""

from typing import NamedTuple

from labmates.bot.features.maps.discussion import Discussion, Node

PAPER = "#f3f1ec"
WHITE = "#ffffff"
INK = "#1c2333"
MUTED = "#5d6678"
NAVY = "#1e2a47"
MIST = "#c3cce0"
MINT = "#9ff0c8"


class Label(NamedTuple):
    """A few words on a colour that is dark enough for white text."""

    text: str
    colour: str


ACTS: dict[str | None, Label] = {
    "ISSUE": Label("Issue", "#46578a"),
    "CLAIM": Label("Claim", "#2563c9"),
    "SUPPORT": Label("Support", "#1a7f4e"),
    "REBUT": Label("Rebut", "#cc3340"),
    "QUESTION": Label("Question", "#a86200"),
    "CONCEDE": Label("Concede", "#7a4bc2"),
    "WITHDRAW": Label("Withdraw", "#646d7e"),
    None: Label("Reply", "#6f7787"),
}
BRANCH = Label("Branch", ACTS["ISSUE"].colour)
STATUSES = {
    "contested": Label("⚡ Contested", "#b92433"),
    "open": Label("? Open", "#965700"),
    "withdrawn": Label("↩ Withdrawn", "#5d6678"),
    "decided": Label("✓ Decided", "#12724a"),
}


def edge_label(discussion: Discussion, node: Node) -> Label:
    """What the line to a post is called."""
    if node.title:
        top_level = discussion.root.is_project and node.parent == discussion.root.id
        return ACTS["ISSUE"] if top_level else BRANCH
    return ACTS[node.act]
