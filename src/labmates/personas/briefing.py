"""What one persona is shown: a dossier cut to its model's window, under short labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from labmates.personas.citations import with_sources_named
from labmates.personas.dossier import Dossier, Note
from labmates.personas.literature.retrieval import Hand
from labmates.personas.literature.source import Source
from labmates.personas.prompts import clipped, tokens_in
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.discussion import Post

MARKUP_TOKENS = 30
"""What the tags around one post, passage or note take, with its place in the list of moves."""


@dataclass(frozen=True)
class ShownPost:
    """A post as a prompt quotes it."""

    post: Post
    label: str
    by: str
    parent: str | None
    text: str
    quoted: str
    elsewhere: bool


@dataclass(frozen=True)
class ShownFile:
    """An attached file as a prompt quotes it."""

    title: str
    kind: str
    whole: bool
    sources: Sequence[tuple[str, Source]]


@dataclass(frozen=True)
class Briefing:
    """The material of one prompt."""

    notes: Sequence[Note]
    files: Sequence[ShownFile]
    posts: Sequence[ShownPost]
    target: ShownPost
    left_out: int
    summary: str
    """Of the posts that are left out."""
    memories: Sequence[Memory]
    passages: Sequence[tuple[str, Source]]

    @property
    def sources(self) -> dict[str, Source]:
        """Everything that may be cited, by label."""
        return dict(chain(*(file.sources for file in self.files), self.passages))

    def labels_of(self, sources: Sequence[Source]) -> list[str]:
        """The labels under which these passages are shown, if they are."""
        texts = {source.passage.text for source in sources}
        return [label for label, source in self.sources.items() if source.passage.text in texts]


class _Room:
    """The tokens that are left."""

    def __init__(self, tokens: int) -> None:
        self.left = tokens

    def take(self, text: str, keeping: int = 0) -> bool:
        cost = tokens_in(text) + MARKUP_TOKENS
        if fits := cost <= self.left - keeping:
            self.left -= cost
        return fits

    def take_clipped(self, text: str, most: int) -> str:
        text = clipped(text, most)
        self.left -= tokens_in(text) + MARKUP_TOKENS if text else 0
        return text


def brief(dossier: Dossier, handle: str, tokens: int, sought: Sequence[Source] = ()) -> Briefing:
    """Fill so many tokens, with what matters most first. `sought` is what its tools found."""
    room = _Room(tokens)
    sought = [
        s for s in _distinct(sought) if room.take(s.passage.text + s.paper.title, tokens // 2)
    ]
    target, thread = dossier.target, dossier.thread
    quoted = room.take_clipped(target.quoted, tokens // 8)
    texts = {target: room.take_clipped(with_sources_named(target), tokens * 3 // 8)}
    for_notes = min(sum(_cost_of_note(note) for note in dossier.notes), tokens // 4)
    room.left -= for_notes

    def add_posts(posts: Iterable[Post], keeping: int) -> None:
        for post in (post for post in posts if post not in texts):
            text = clipped(f"{with_sources_named(post)}\n{post.quoted}".strip(), tokens // 10)
            if not room.take(text, keeping):
                break
            texts[post] = text

    same = {post.id: post for post in (*thread.latest, *thread.chain, thread.root, target)}
    ancestors = [same[post.id] for post in thread.chain]
    latest = [same[post.id] for post in thread.latest]
    add_posts([same[thread.root.id], *ancestors[:3]], keeping=0)
    add_posts([*latest[:6], *ancestors], keeping=room.left * 2 // 3)
    memories = [m for m in dossier.memories[handle] if room.take(m.text, room.left * 4 // 5)]
    for_summary = tokens // 12 if thread.length > len(texts) else 0
    found = dossier.from_library.get(handle, Hand()).all
    for_library = min(sum(_cost(source) for source in found), room.left // 4)
    files = _files(dossier, handle, room, keeping=for_summary + for_library)
    keeping = for_summary + (room.left // 3 if for_summary else 0)
    found = [s for s in found if room.take(s.passage.text + s.paper.title, keeping)]
    add_posts(latest, keeping=for_summary)

    left_out = [post for post in latest if post not in texts]
    posts = _labelled(texts, target, quoted, handle)
    labels = (f"S{number}" for number in range(1, 10**6))
    return Briefing(
        notes=fitted(dossier.notes, for_notes + max(room.left - for_summary, 0)),
        files=[
            ShownFile(s[0].paper.title, s[0].kind, whole, [(next(labels), one) for one in s])
            for s, whole in files
        ],
        posts=posts,
        target=next(shown for shown in posts if shown.post is target),
        left_out=thread.length - sum(post.issue_id == target.issue_id for post in texts),
        summary=_summary(thread.summary, left_out, for_summary),
        memories=memories,
        passages=[(next(labels), source) for source in _distinct([*found, *sought])],
    )


def _distinct(sources: Sequence[Source]) -> list[Source]:
    """By their text, as a tool may find again what was shown already."""
    by_text: dict[str, Source] = {}
    for source in sources:
        by_text.setdefault(source.passage.text, source)
    return list(by_text.values())


def fitted(notes: Sequence[Note], tokens: int) -> list[Note]:
    """The notes within so many tokens: the short ones whole, and the long ones cut alike."""
    room, texts = _Room(tokens), {}
    for place, note in enumerate(sorted(notes, key=_cost_of_note)):
        share = room.left // (len(notes) - place) - MARKUP_TOKENS
        texts[note] = room.take_clipped(note.text, max(share, MARKUP_TOKENS))
    return [replace(note, text=texts[note]) for note in notes]


def _cost_of_note(note: Note) -> int:
    return tokens_in(note.text) + MARKUP_TOKENS


def _cost(source: Source) -> int:
    return tokens_in(source.passage.text) + MARKUP_TOKENS


def _files(
    dossier: Dossier, handle: str, room: _Room, keeping: int
) -> list[tuple[list[Source], bool]]:
    """Each file whole if it fits; else its opening, its conclusions and its best passages."""
    chosen: set[int] = set()
    too_long: list[Sequence[Source]] = []
    by_size = sorted(dossier.files, key=lambda file: sum(map(_cost, file)))
    for place, file in enumerate(by_size):
        cost = sum(map(_cost, file))
        # A short file may use the library's share, but not all that a longer one needs.
        spare = (
            (room.left - keeping) * 2 // 3 if place < len(by_size) - 1 else room.left - keeping // 2
        )
        if cost <= spare:
            room.left -= cost
            chosen.update(source.passage.id for source in file)
        else:
            too_long.append(file)
    openings = _by_turns(file[:3] for file in too_long)
    conclusions = _by_turns(
        [s for s in f if s.passage.role == "conclusion"][:4] or f[-2:] for f in too_long
    )
    best = dossier.from_files.get(handle, Hand()).all if too_long else []
    for source in _by_turns([openings, conclusions, best]):
        if source.passage.id not in chosen and room.take(source.passage.text, keeping):
            chosen.add(source.passage.id)
    shown = [([s for s in file if s.passage.id in chosen], file) for file in dossier.files]
    return [(sources, len(sources) == len(file)) for sources, file in shown if sources]


def _by_turns(lists: Iterable[Sequence[Source]]) -> list[Source]:
    return [source for source in chain(*zip_longest(*lists)) if source]


def _labelled(texts: dict[Post, str], target: Post, quoted: str, handle: str) -> list[ShownPost]:
    posts = sorted(texts, key=lambda post: post.id)
    labels: dict[int | None, str] = {post.id: f"P{n}" for n, post in enumerate(posts, 1)}

    def by(post: Post) -> str:
        name = re.sub(r'["<>\n]', " ", post.author_name)
        return f"{name} (a person)" if post.human else "you" if post.author == handle else name

    return [
        ShownPost(
            post,
            labels[post.id],
            by(post),
            labels.get(post.parent_id),
            texts[post],
            quoted if post is target else "",
            elsewhere=post.issue_id != target.issue_id,
        )
        for post in posts
    ]


def _summary(stored: str | None, left_out: Sequence[Post], tokens: int) -> str:
    """The issue's stored summary, then a line for each of the latest posts that are left out."""
    overview = clipped(stored or "", tokens // 2)
    room = tokens - tokens_in(overview)
    lines: list[str] = []
    for post in left_out:
        line = f"- {post.author_name}: {post.summary or clipped(post.text, 30)}"
        if (room := room - tokens_in(line) - 1) < 0:
            break
        lines.append(line)
    return "\n".join([overview, *reversed(lines)]).strip()
