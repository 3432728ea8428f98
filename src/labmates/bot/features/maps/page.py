"""A discussion as one HTML file to explore, which needs nothing else and asks for nothing."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from jinja2 import Environment, Template

from labmates.bot.features.maps.discussion import Discussion, Node, Snippet
from labmates.bot.features.maps.palette import ACTS, STATUSES, Label, edge_label
from labmates.bot.views import File

_TEXT_BYTES = 5_000_000
"""For all the full texts together, since Discord takes no file over 10 MiB."""
_MAX_POSTS = 5_000
_ASSETS = ("explorer.css", "explorer.js", "d3.min.js", "d3.LICENSE")


def page(discussion: Discussion) -> File:
    """The explorable map."""
    nodes = _latest(discussion)
    room = _room_for_each([len(node.text.encode()) for node in nodes])
    html = _template().render(
        discussion=discussion,
        left_out=len(discussion.nodes) - len(nodes),
        trees={
            "discussion": [_post_card(discussion, node, room) for node in nodes],
            "memories": list(_memory_cards(discussion.memories)),
        },
    )
    return File(name="map.html", content=html.encode(), alt="The map, to explore in a browser")


@cache
def _template() -> Template:
    folder = files(__package__) / "explorer"
    environment = Environment(autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    assets = {name: (folder / name).read_text("utf-8") for name in _ASSETS}
    return environment.from_string((folder / "page.html").read_text("utf-8"), {"assets": assets})


def _latest(discussion: Discussion) -> list[Node]:
    """The latest posts, and those that they hang from."""
    latest = sorted(discussion.nodes, key=lambda node: node.id)[-_MAX_POSTS:]
    kept: set[int | None] = {node.id for node in latest}
    for node in reversed(discussion.nodes):
        if node.id in kept:
            kept.add(node.parent)
    return [node for node in discussion.nodes if node.id in kept]


def _room_for_each(sizes: list[int]) -> int:
    """The most that one text may take, such that only the longest are cut."""
    left = _TEXT_BYTES
    for done, size in enumerate(sorted(sizes)):
        if size * (len(sizes) - done) > left:
            return left // (len(sizes) - done)
        left -= size
    return _TEXT_BYTES


def _post_card(discussion: Discussion, node: Node, room: int) -> dict[str, object]:
    text = node.text.encode()[:room].decode(errors="ignore")
    card = vars(node) | {
        "parent": None if node is discussion.root else node.parent,
        "author": node.author and vars(node.author),
        "act": None if node is discussion.root else edge_label(discussion, node),
        "badge": STATUSES.get(node.status),
        "text": text if text == node.text else text + "…",
        "tally": node.title and discussion.tally(node),
    }
    return {name: value for name, value in card.items() if value or name in ("id", "parent")}


def _memory_cards(memories: tuple[Snippet, ...]) -> Iterator[dict[str, object]]:
    """A tree for each persona, in which a memory hangs from the one that it refines."""
    yield {"id": "all", "parent": None, "title": "What the personas remember"}
    for name in dict.fromkeys(memory.author.name for memory in memories):
        yield {"id": f"@{name}", "parent": "all", "title": name}
    known = {memory.id for memory in memories}
    for memory in memories:
        refines = memory.refines in known
        yield {
            "id": memory.id,
            "parent": memory.refines if refines else f"@{memory.author.name}",
            "author": vars(memory.author),
            "act": Label(memory.kind.capitalize(), ACTS["CONCEDE"].colour),
            "rationale": "Refines the memory before it." if refines else "Refines no other memory.",
            "summary": memory.text,
        }
