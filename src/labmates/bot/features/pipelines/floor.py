"""What decides a run's next turn, and what is decided."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from labmates.personas.acts import Status, is_legal, statuses
from labmates.storage.tables.discussion import Act, Post
from labmates.storage.tables.pipelines import RunTurn

PASSED = "passed"
"""The kind of a turn that has no legal move."""


@dataclass(frozen=True)
class Cue:
    """Who speaks next, why, and with what choice of moves."""

    kind: str
    """Chooses its words in `prompts/turns.j2`."""
    speaker: str
    target: Post
    moves: Mapping[Act, Collection[int]]
    """The parents that each act may have."""
    direction: str = ""
    """A step's own words."""


@dataclass(frozen=True)
class Floor:
    """A run as it stands."""

    subject: Post
    posts: Mapping[int, Post]
    """The issue's, by id, oldest first."""
    turns: Sequence[RunTurn] = ()
    joined: Sequence[Post] = ()
    """What people have written since the last turn began."""
    addressed: Mapping[str, Post] = field(default_factory=dict)
    """People's posts that a persona whom they mention has yet to answer, by its handle."""

    @cached_property
    def spoken(self) -> list[Post]:
        """The subject, and then the turns' posts that have not been deleted."""
        taken = (self.posts.get(turn.post_id or 0) for turn in self.turns)
        return [self.subject, *filter(None, taken)]

    @cached_property
    def before(self) -> list[Post]:
        """The posts that are older than the subject."""
        return [post for post in self.posts.values() if post.id < self.subject.id]

    @cached_property
    def status(self) -> dict[int, Status]:
        """Where each post stands."""
        return statuses(list(self.posts.values()))

    def held_by(self, handle: str) -> list[Post]:
        """A persona's positions that it has not taken back, oldest first."""
        return [
            post
            for post in self.posts.values()
            if post.speaker == handle
            and post.act in {Act.CLAIM, Act.SUPPORT, Act.REBUT}
            and self.status[post.id] is not Status.WITHDRAWN
        ]

    def moves(
        self, handle: str, acts: Iterable[Act], parents: Collection[Post]
    ) -> dict[Act, list[int]]:
        """Those of these moves that are legal."""
        legal = {
            act: [parent.id for parent in parents if is_legal(act, handle, parent, self.posts)]
            for act in acts
        }
        return {act: ids for act, ids in legal.items() if ids}

    def retreats(self, handle: str, objection: Post) -> dict[Act, list[int]]:
        """The move with which a persona takes back the post that was objected to."""
        own = self.posts.get(objection.parent_id or 0)
        return self.moves(handle, [Act.WITHDRAW], [own] if own else [])
