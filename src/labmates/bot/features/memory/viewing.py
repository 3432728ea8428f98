"""`/memory`: a stream of what personas noted, and the tree of what grew from what."""

from collections import defaultdict
from collections.abc import Sequence

from labmates.bot.features.memory.keeping import ENOUGH_POSTS
from labmates.bot.preferences import TIME_ZONE
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, escaped, linked
from labmates.errors import UsageError
from labmates.storage.tables.derived import Memory, MemorySource
from labmates.storage.tables.discussion import Post

PAGE = 12
DEEPEST = 5
"""Indents past this leave no room for the text."""


async def show_memory(turn: Turn) -> None:
    """One page of one persona's memories, or of everyone's."""
    handle, as_tree, page = _wanted(turn)
    memories = turn.records.all(Memory, *([Memory.persona == handle] if handle else []))
    if not memories:
        await turn.tell(await _why_empty(turn.project, handle))
        return
    rows = lineage(memories) if as_tree else [(memory, 0) for memory in reversed(memories)]
    if not (shown := rows[(page - 1) * PAGE : page * PAGE]):
        raise UsageError(f"There is no page {page}. Leave the number out to see the first.")
    top = shown[0][1]
    refined = {earlier for memory in memories for earlier in memory.refines}
    lines = (
        "  " * min(max(depth - top, 0), DEEPEST)
        + _line(turn.project, memory, with_owner=not handle, refined=memory.id in refined)
        for memory, depth in shown
    )
    whose = f"What `@{handle}` remembers" if handle else "What the personas remember"
    order = "each under the one that it refines" if as_tree else "newest first"
    command = f"/memory @{handle}" if handle else "/memory"
    tree = f"{command} tree"
    buttons = [
        Button(label="Stream" if as_tree else "Lineage", command=command if as_tree else tree)
    ]
    if len(rows) > page * PAGE:
        buttons.append(Button(label="Older", command=f"{tree if as_tree else command} {page + 1}"))
    await turn.tell(
        Message(
            text=f"{whose}, {order}:\n\n" + "\n".join(lines),
            footnotes=(f"`/forget M{shown[0][0].id}` removes one.",),
            buttons=tuple(buttons),
        )
    )


def lineage(memories: Sequence[Memory]) -> list[tuple[Memory, int]]:
    """Each memory once with its depth, under the latest that it refines. New trees come first."""
    known = {memory.id for memory in memories}
    children: defaultdict[int | None, list[Memory]] = defaultdict(list)
    for memory in memories:
        children[max(known.intersection(memory.refines), default=None)].append(memory)
    rows, waiting = [], [(root, 0) for root in children[None]]
    while waiting:
        memory, depth = waiting.pop()
        rows.append((memory, depth))
        waiting += [(child, depth + 1) for child in reversed(children[memory.id])]
    return rows


def _wanted(turn: Turn) -> tuple[str | None, bool, int]:
    handle, as_tree, page = None, False, 1
    for word in turn.arguments.lower().split():
        if word in {"tree", "lineage", "stream"}:
            as_tree = word != "stream"
        elif word.isdecimal() and len(word) < 10:
            page = max(int(word), 1)
        else:
            handle = turn.project.panel().persona(word).handle
    return handle, as_tree, page


def _line(project: Project, memory: Memory, *, with_owner: bool, refined: bool) -> str:
    records = project.records
    sources = records.all(MemorySource, MemorySource.memory_id == memory.id)
    posts = records.all(Post, Post.id.in_([source.post_id for source in sources if source.named]))
    facts = [
        f"{memory.created_at.astimezone(project.setting(TIME_ZONE)):%d %b}",
        "from " + " ".join(linked(f"#{post.id}", project.link_to(post)) for post in posts),
    ]
    if memory.refines:
        facts.append("refines " + ", ".join(f"M{earlier}" for earlier in memory.refines))
    if refined:
        facts.append("since refined")
    owner = f"`@{memory.persona}` " if with_owner else ""
    return f"- **M{memory.id}** {owner}*{memory.kind}:* {escaped(memory.text)} ({'; '.join(facts)})"


async def _why_empty(project: Project, handle: str | None) -> str:
    nothing = f"`@{handle}` remembers nothing yet." if handle else "Nobody remembers anything yet."
    model = await project.services.models.get(project.panel().models.get(handle or ""))
    if model.small:
        return (
            f"{nothing} {escaped(model.name)} is too small to keep true memories. "
            "Set LABMATES_MODEL to a larger model."
        )
    return f"{nothing} A persona notes what is worth keeping after every {ENOUGH_POSTS} posts."
