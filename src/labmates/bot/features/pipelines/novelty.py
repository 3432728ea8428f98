"""Whether a turn only says again what has been said."""

import re
from collections.abc import Sequence

from labmates.personas.citations import without_markers
from labmates.personas.literature.embedding import Embedder
from labmates.storage.tables.discussion import Act, Post

SHARED_WORDS = 0.5
LIKENESS = 0.85


def repeats(post: Post, earlier: Sequence[Post], embedder: Embedder) -> bool:
    """Whether it brings no retreat, passage or figure, and echoes an earlier post. It blocks."""
    known = {fact for other in earlier for fact in _facts(other)}
    if post.act in {Act.CONCEDE, Act.WITHDRAW} or _facts(post) - known:
        return False
    # Embeddings alone would call any two posts alike in a language that their model lacks.
    words = _words(post)
    alike = [o.text for o in earlier if len(words & _words(o)) >= SHARED_WORDS * len(words)]
    if not alike:
        return False
    vector, *others = embedder.embed([post.text, *alike])
    return any(vector @ other >= LIKENESS for other in others)


def _words(post: Post) -> set[str]:
    return set(re.findall(r"\w+", without_markers(post.text).casefold()))


def _facts(post: Post) -> set[str]:
    figures = {word for word in _words(post) if word.isdecimal()}
    return figures | {citation.passage for citation in post.citations}
