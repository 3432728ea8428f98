"""A debate: an order of turns that follows from what has been said."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from labmates.bot.features.pipelines.floor import Cue, Floor
from labmates.personas.acts import Status, states_something
from labmates.storage.tables.discussion import Act, Post

CHALLENGE = "challenge"
REPEATS_THAT_END_IT = 2
_IN_VIEW = 8
"""How many of the posts before its subject a debate may take up."""
_FREE_ACTS = (Act.CLAIM, Act.SUPPORT, Act.REBUT, Act.QUESTION)
CHALLENGER = "skeptic"


class Debate(BaseModel, frozen=True):
    """Personas who answer one another."""

    debaters: tuple[str, ...]
    turns: int

    @property
    def name(self) -> str:
        """What its runs are called."""
        return "debate"

    def cue(self, floor: Floor) -> Cue | None:
        """The first rule that fits, or None when it is over."""
        if len(floor.turns) >= self.turns:
            return None
        challenge = self._challenge(floor)
        never_challenged = all(turn.cue != CHALLENGE for turn in floor.turns)
        if only_repeats(floor) and not (
            floor.joined or floor.addressed or (challenge and never_challenged)
        ):
            return None
        return (
            _addressed(floor)
            or self._owed(floor)
            or (None if floor.joined else challenge)
            or self._free(floor)
        )

    def _owed(self, floor: Floor) -> Cue | None:
        """Whoever was last rebutted or questioned, and has not answered."""
        for objection in reversed(floor.spoken):
            own = floor.posts.get(objection.parent_id or 0)
            if objection.act not in {Act.REBUT, Act.QUESTION} or own is None or own.human:
                continue
            if own.author in self.debaters and _is_unanswered(objection, own, floor):
                rebutted = objection.act is Act.REBUT
                acts = [Act.REBUT, Act.CONCEDE] if rebutted else [Act.CLAIM]
                moves = floor.moves(own.author, acts, [objection])
                moves |= floor.retreats(own.author, objection)
                return Cue("rebutted" if rebutted else "questioned", own.author, objection, moves)
        return None

    def _challenge(self, floor: Floor) -> Cue | None:
        """If all agree, an attack on the position with the most support."""
        if not self._all_agree(floor):
            return None
        support = Counter(post.parent_id for post in floor.spoken if post.act is Act.SUPPORT)
        for handle in sorted(self._by_silence(floor), key=lambda handle: handle != CHALLENGER):
            if positions := [
                post for post in _others(floor, handle, floor.spoken) if states_something(post)
            ]:
                # Of equals, a debater's claim is better to attack than the question that was put.
                target = max(positions, key=lambda p: (support[p.id], not p.human, -p.id))
                return Cue(CHALLENGE, handle, target, {Act.REBUT: [target.id]})
        return None

    def _all_agree(self, floor: Floor) -> bool:
        """Whether each has spoken since the last challenge, and nothing between them is open."""
        challenged = max((t.post_id or 0 for t in floor.turns if t.cue == CHALLENGE), default=0)
        heard = {post.speaker for post in floor.spoken if post.id >= challenged}
        if not heard.issuperset(self.debaters):
            return False
        theirs = [post for post in floor.spoken if not post.human]
        standing = [post for post in theirs if floor.status[post.id] is Status.STANDING]
        rebutted = {post.parent_id for post in standing if post.act is Act.REBUT}
        return not any(
            floor.status[post.id] is Status.CONTESTED
            or (post.act is Act.SUPPORT and post in standing and post.parent_id in rebutted)
            for post in theirs
        )

    def _free(self, floor: Floor) -> Cue:
        """Whoever has been silent longest, on a person's new message or the last position."""
        handle = self._by_silence(floor)[0]
        others = _others(floor, handle, [*floor.before[-_IN_VIEW:], *floor.spoken])
        others = [*others, *floor.joined] or [floor.subject]
        positions = [post for post in others if states_something(post)]
        moves = floor.moves(handle, _FREE_ACTS, floor.joined or others)
        return Cue("free", handle, (positions or others)[-1], moves)

    def _by_silence(self, floor: Floor) -> list[str]:
        last_spoke = {post.speaker: post.id for post in floor.spoken}
        return sorted(self.debaters, key=lambda handle: last_spoke.get(handle, 0))


def only_repeats(floor: Floor) -> bool:
    """Whether the last turns have added nothing."""
    return sum(turn.repeats for turn in floor.turns[-REPEATS_THAT_END_IT:]) == REPEATS_THAT_END_IT


def _addressed(floor: Floor) -> Cue | None:
    """The first persona whom a person has mentioned, even from outside the debate."""
    for handle, post in floor.addressed.items():
        return Cue("free", handle, post, floor.moves(handle, [*_FREE_ACTS, Act.CONCEDE], [post]))
    return None


def _is_unanswered(objection: Post, own: Post, floor: Floor) -> bool:
    return (
        own.speaker != objection.speaker
        and Status.WITHDRAWN not in {floor.status[own.id], floor.status[objection.id]}
        and not any(
            post.parent_id == objection.id and post.speaker == own.speaker
            for post in floor.posts.values()
        )
    )


def _others(floor: Floor, handle: str, posts: Sequence[Post]) -> list[Post]:
    return [
        post
        for post in posts
        if post.speaker != handle and floor.status[post.id] is not Status.WITHDRAWN
    ]
