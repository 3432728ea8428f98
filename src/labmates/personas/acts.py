"""The rules of the discussion: which moves are legal, and where each post stands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum

from labmates.storage.discussion import Move
from labmates.storage.tables.discussion import Act, Post

REACTIONS = {
    Act.ISSUE: "📌",
    Act.CLAIM: "💡",
    Act.SUPPORT: "➕",
    Act.REBUT: "⚔️",
    Act.QUESTION: "❓",
    Act.CONCEDE: "🤝",
    Act.WITHDRAW: "↩️",
}
MEANINGS = {
    Act.ISSUE: "opens a question or a decision point",
    Act.CLAIM: "a position that the speaker will defend, or an answer",
    Act.SUPPORT: "grounds or evidence for the parent",
    Act.REBUT: "a counter-argument to the parent",
    Act.QUESTION: "asks for justification or clarification",
    Act.CONCEDE: "accepts an objection",
    Act.WITHDRAW: "takes a position back",
}
REPLYING_ACTS = tuple(act for act in Act if act is not Act.ISSUE)


class Status(StrEnum):
    """Where a post stands."""

    STANDING = "standing"
    CONTESTED = "contested"
    WITHDRAWN = "withdrawn"
    OPEN = "open"
    """A question that would be standing, had anyone answered it."""


def states_something(post: Post) -> bool:
    """Whether there is anything in a post to support or rebut."""
    return post.human or post.act in {Act.CLAIM, Act.SUPPORT, Act.REBUT}


def is_legal(act: Act, handle: str, parent: Post, posts: Mapping[int, Post]) -> bool:
    """Whether a persona may make this move. `posts` must hold the parent's parent for CONCEDE."""
    own = parent.speaker == handle
    match act:
        case Act.ISSUE | Act.CLAIM:
            return True
        case Act.SUPPORT:
            return states_something(parent)
        case Act.REBUT:
            return not own and states_something(parent)
        case Act.QUESTION:
            return not own
        case Act.CONCEDE:
            rebutted = posts.get(parent.parent_id or 0)
            return parent.act is Act.REBUT and rebutted is not None and rebutted.speaker == handle
        case Act.WITHDRAW:
            return own


def statuses(posts: Sequence[Post | Move]) -> dict[int, Status]:
    """The status of each post, by id, given whole issues."""
    replies: dict[int | None, list[Post | Move]] = defaultdict(list)
    found: dict[int, Status] = {}
    # A reply is newer than its parent, so going backwards settles it first, at any depth.
    for post in sorted(posts, key=lambda post: post.id, reverse=True):
        found[post.id] = _status(post, replies, found)
        replies[post.parent_id].append(post)
    return found


def _status(
    post: Post | Move,
    replies: Mapping[int | None, Sequence[Post | Move]],
    found: Mapping[int, Status],
) -> Status:
    def made(act: Act, parent: Post | Move) -> list[Post | Move]:
        return [reply for reply in replies.get(parent.id, ()) if reply.act is act]

    rebuttals = made(Act.REBUT, post)
    retreats = made(Act.WITHDRAW, post) + [c for r in rebuttals for c in made(Act.CONCEDE, r)]
    if any(retreat.speaker == post.speaker for retreat in retreats):
        return Status.WITHDRAWN
    if any(found[rebuttal.id] is Status.STANDING for rebuttal in rebuttals):
        return Status.CONTESTED
    answers = filter(_answers, replies.get(post.id, ()))
    if post.act is Act.QUESTION and all(answer.speaker == post.speaker for answer in answers):
        return Status.OPEN
    return Status.STANDING


def _answers(reply: Post | Move) -> bool:
    is_quick_answer = reply.act is None and isinstance(reply.speaker, str)
    return is_quick_answer or reply.act in {Act.CLAIM, Act.SUPPORT}
