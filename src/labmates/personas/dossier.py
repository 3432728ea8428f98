"""Everything that personas may need to answer one post, gathered once and with no model call."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from labmates.personas.literature.library import Library
from labmates.personas.literature.retrieval import Hand, from_files, from_library
from labmates.personas.literature.source import Source
from labmates.personas.memory import recall
from labmates.personas.profile import Profile
from labmates.storage.discussion import Thread, thread_around
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.discussion import Post, Upload
from labmates.storage.tables.library import Paper

LATEST_PICTURES = 4
_SHORT_QUESTION = 12


@dataclass(frozen=True)
class Note:
    """Something that every persona is told, such as the proposal or a decision."""

    about: str
    text: str
    personal: bool = False
    """Whether it is for one persona's turn alone, and so must follow what providers can cache."""


@dataclass(frozen=True)
class Dossier:
    """Uncut: each persona's `Briefing` takes from it what its model's window holds."""

    target: Post
    question: str
    """What the target asks, without its handles."""
    query: str
    """What was searched for."""
    thread: Thread
    notes: Sequence[Note]
    files: Sequence[Sequence[Source]]
    """The passages of each file attached to the issue, the latest file first."""
    pictures: Sequence[Upload]
    from_files: Mapping[str, Hand]
    from_library: Mapping[str, Hand]
    memories: Mapping[str, Sequence[Memory]]


def gather(
    library: Library, target: Post, personas: Sequence[Profile], notes: Sequence[Note]
) -> Dossier:
    """Read the thread, its files, the library and the personas' memories. It blocks."""
    records = library.records
    with records.atomically():
        thread = thread_around(records, target)
        issues = {post.issue_id for post in (target, *thread.chain)}
        uploads = records.all(Upload, Upload.issue_id.in_(issues), order=Upload.id.desc())
        attached = list(dict.fromkeys(upload.paper_id for upload in uploads if upload.paper_id))
        has_others = records.first(Paper, Paper.id.not_in(attached)) is not None
        passages = library.whole(attached) if attached else []
    question = without_handles(target.text)
    query = _query(question, target, thread)
    return Dossier(
        target,
        question,
        query,
        thread,
        notes,
        files=[file for i in attached if (file := [s for s in passages if s.paper.id == i])],
        pictures=[upload for upload in uploads if upload.picture][:LATEST_PICTURES],
        from_files=from_files(library, query, personas, attached) if attached else {},
        from_library=from_library(library, query, personas, attached) if has_others else {},
        memories=recall(library, query, [persona.handle for persona in personas]),
    )


def without_handles(text: str) -> str:
    """A message without the handles that address it."""
    return re.sub(r"(?<!\S)@[\w-]+[,:]?\s*", "", text).strip()


def _query(question: str, target: Post, thread: Thread) -> str:
    """A short follow-up such as "why?" says nothing to search for without what it follows."""
    parts = [question, target.quoted]
    if len(question.split()) < _SHORT_QUESTION and thread.chain:
        parts += [post.summary or post.text[:300] for post in (thread.chain[0], thread.root)]
    return " ".join(dict.fromkeys(parts)).strip()[:2_000]
