"""Which posts a crowded map shows, and the tree that remains when the rest are folded away."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from labmates.bot.features.maps.discussion import Discussion, Node

MAX_ISSUES = 9

Highlight = tuple[int, ...]


@dataclass(eq=False)
class Twig:
    """A post that is shown, with the shown posts below it."""

    node: Node
    direct: bool = True
    """False if posts between it and the one that it hangs from are folded."""
    folded: int = 0
    children: list[Twig] = field(default_factory=list)

    @cached_property
    def size(self) -> int:
        """How many cards it takes."""
        return 1 + sum(child.size for child in self.children)


def fold(discussion: Discussion, shown: Container[int]) -> Twig:
    """The shown posts. Every other is counted once, at the nearest shown post above it."""
    root = Twig(discussion.root)
    nearest: dict[int | None, Twig] = {root.node.id: root}
    for node in discussion.nodes[1:]:
        above = nearest[node.id] = nearest[node.parent]
        if node.id in shown:
            nearest[node.id] = Twig(node, direct=above.node.id == node.parent)
            above.children.append(nearest[node.id])
        else:
            above.folded += 1
    return root


def highlights(discussion: Discussion) -> Iterator[Highlight]:
    """What to show, most telling first: the latest issues, then a little of each in turn.

    A contested post and its rebuttal come as a pair, since neither makes sense alone.
    """
    latest_first = sorted(discussion.by_issue.values(), key=lambda posts: -posts[-1].id)
    issues = latest_first[:MAX_ISSUES]
    yield from ((posts[0].id,) for posts in issues)
    yield from _in_turn(_highlights_of(posts) for posts in issues)


def _highlights_of(posts: list[Node]) -> Iterator[Highlight]:
    replies = Counter(post.parent for post in posts)
    ranked = sorted(
        posts[1:], key=lambda p: (2 * (p.up + p.down) + replies[p.id], p.id), reverse=True
    )
    rebuttal = {p.parent: p.id for p in ranked[::-1] if (p.act, p.status) == ("REBUT", "standing")}
    disputes = [(p.id, rebuttal[p.id]) for p in ranked if p.id in rebuttal]
    claims = [(p.id,) for p in ranked if (p.act, p.status) == ("CLAIM", "standing")]
    questions = [(p.id,) for p in ranked if p.status == "open"]
    withdrawn = [(p.id,) for p in ranked if p.status == "withdrawn"]
    objections = [(p.id,) for p in ranked if (p.act, p.parent) == ("REBUT", posts[0].id)]
    yield from _in_turn((disputes, questions, claims, objections, withdrawn[:1]))
    yield from ((post.id,) for post in ranked)


def _in_turn(queues: Iterable[Iterable[Highlight]]) -> Iterator[Highlight]:
    return (item for row in zip_longest(*queues) for item in row if item is not None)
