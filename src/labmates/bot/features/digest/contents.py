"""What a digest says."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from labmates.bot.features.labelling import bring_up_to_date
from labmates.bot.features.maps.discussion import Node
from labmates.bot.features.maps.drawing import EXPLORE, map_files
from labmates.bot.features.maps.loading import overview
from labmates.bot.project import Project
from labmates.bot.views import Message, counted, escaped, linked, shortened
from labmates.storage.tables.derived import Summary
from labmates.storage.tables.discussion import Issue

MOST_ACTIVE = 5
_LISTED = 2
_TWO_LINES = 200
_NOUNS = {
    "CLAIM": "claim",
    "REBUT": "rebuttal",
    "QUESTION": "question",
    "CONCEDE": "concession",
    "WITHDRAW": "withdrawal",
}


class Since(NamedTuple):
    """Where the last digest left off."""

    post_id: int
    time: datetime | None


async def digest_message(project: Project, issues: Sequence[Issue], since: Since) -> Message:
    """The digest of the issues that have new posts, given most active first."""
    shown, others = issues[:MOST_ACTIVE], issues[MOST_ACTIVE:]
    await bring_up_to_date(project, shown)
    discussion = await overview(project, issues)
    posts_of = {posts[0].issue: posts for posts in discussion.by_issue.values()}
    new = sum(node.id > since.post_id for node in discussion.nodes)
    parts = [f"**Digest** · {counted(new, 'new post')} in {counted(len(issues), 'issue')}"]
    parts += ["\n".join(_section(project, issue, posts_of[issue.id], since)) for issue in shown]
    if others:
        parts.append(f"{counted(len(others), 'more issue')} had new posts: `/issues` lists them.")
    if decided := _decided_elsewhere(project, shown, since):
        parts.append("\n".join(["**Also decided**", *decided]))
    return Message(text="\n\n".join(parts), footnotes=(EXPLORE,), files=await map_files(discussion))


def _section(project: Project, issue: Issue, posts: list[Node], since: Since) -> Iterator[str]:
    yield f"**{linked(issue.title, posts[0].link)}**"
    if summary := _summary(project, issue, posts):
        yield escaped(shortened(summary, _TWO_LINES))
    yield f"- New: {_changes([post for post in posts if post.id > since.post_id])}"
    if issue.decision:
        yield f"- Decided: {escaped(shortened(issue.decision, _TWO_LINES))}"
    for heading, status in (("Contested", "contested"), ("Open", "open")):
        if found := [post for post in reversed(posts) if post.status == status]:
            links = [linked(shortened(post.summary, 90), post.link) for post in found[:_LISTED]]
            more = [f"and {len(found) - _LISTED:,} more"] if len(found) > _LISTED else []
            yield f"- {heading}: {' · '.join(links + more)}"


def _summary(project: Project, issue: Issue, posts: list[Node]) -> str:
    """The start of the issue's own summary, or else its two latest claims that still stand."""
    if stored := project.records.first(Summary, Summary.issue_id == issue.id):
        return " ".join(re.split(r"(?<=[.!?])\s+(?=[^a-z\d])|(?<=。)", stored.text)[:2])
    claims = [post for post in posts if (post.act, post.status) == ("CLAIM", "standing")]
    lines = (f"{post.author.name}: {post.summary}" for post in claims[-2:] if post.author)
    return " · ".join(shortened(line, _TWO_LINES // 2 - 2) for line in lines)


def _changes(new: list[Node]) -> str:
    acts = Counter(post.act for post in new)
    moves = ", ".join(counted(acts[act], noun) for act, noun in _NOUNS.items() if acts[act])
    names = [name for name, _ in Counter(p.author.name for p in new if p.author).most_common()]
    who = ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
    return f"{counted(len(new), 'post')} by {escaped(who)}" + (f" ({moves})" if moves else "")


def _decided_elsewhere(project: Project, shown: Sequence[Issue], since: Since) -> list[str]:
    """A decision is news even in an issue that was otherwise quiet."""
    lately = Issue.decided_at > since.time if since.time else Issue.decided_at.is_not(None)
    elsewhere = Issue.id.not_in([issue.id for issue in shown])
    issues = project.records.all(Issue, lately, elsewhere, order=Issue.decided_at.desc(), limit=10)
    return [
        f"- {linked(issue.title, project.link_to(issue))}: "
        + escaped(shortened(issue.decision or "", _TWO_LINES))
        for issue in issues
    ]
