"""What a map shows, in terms that need no records: a tree of posts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from labmates.bot.views import counted

Standing = Literal["standing", "contested", "withdrawn", "open", "decided"]


@dataclass(frozen=True)
class Author:
    """A persona or a person."""

    name: str
    colour: str
    human: bool = False


@dataclass(frozen=True)
class Node:
    """A post, or the project at the root of its issues."""

    id: int
    parent: int | None
    author: Author | None = None
    """None for the project, and for an issue whose first post is gone."""
    act: str | None = None
    status: Standing = "standing"
    title: str = ""
    """Only an issue and the project have one."""
    decision: str = ""
    summary: str = ""
    keywords: tuple[str, ...] = ()
    text: str = ""
    rationale: str = ""
    link: str | None = None
    up: int = 0
    down: int = 0
    issue: int | None = None
    """The record that an issue's first node stands for."""

    @property
    def is_project(self) -> bool:
        """Whether it is the project, and neither an issue nor a post."""
        return self.author is None and self.act is None


@dataclass(frozen=True)
class Snippet:
    """One of a persona's memories."""

    id: int
    author: Author
    kind: str
    text: str
    refines: int | None = None


@dataclass(frozen=True)
class Discussion:
    """An issue or a whole project."""

    caption: str
    """Where and when, such as "#sleep-lab · 5 March 2027"."""
    nodes: tuple[Node, ...]
    """The root first, and every parent before its replies."""
    memories: tuple[Snippet, ...] = ()

    @property
    def root(self) -> Node:
        """The issue's first post, or the project."""
        return self.nodes[0]

    @cached_property
    def by_issue(self) -> dict[int, list[Node]]:
        """Each issue's posts, under the id of its first. A branch is an issue of its own."""
        issue_of: dict[int | None, int] = {}
        posts = defaultdict(list)
        for node in self.nodes:
            issue_of[node.id] = node.id if node.title else issue_of[node.parent]
            if not node.is_project:
                posts[issue_of[node.id]].append(node)
        return dict(posts)

    def tally(self, heading: Node) -> str:
        """Where an issue or the project stands, such as "25 posts · 3 contested"."""
        if not heading.is_project:
            return _tally(self.by_issue[heading.id])
        if not self.by_issue:
            return "No posts yet"
        return f"{counted(len(self.by_issue), 'issue')} · {_tally(self.nodes[1:])}"


def _tally(posts: Iterable[Node]) -> str:
    count: Counter[str] = Counter(post.status for post in posts if post.author)
    statuses = [status for status in ("contested", "open", "withdrawn") if count[status]]
    return " · ".join([counted(count.total(), "post"), *(f"{count[s]:,} {s}" for s in statuses)])
