"""The entities that a paper discusses, as far as rules can tell without a model."""

import re
from collections import Counter
from collections.abc import Sequence

from labmates.personas.literature.indexes.queries import STOP_WORDS

MOST_ENTITIES = 30
MOST_WORDS = 4
REPEATS = 3
"""A plain word that is not in the title counts if an abstract uses it so often."""
_ABSTRACT_WORDS = 300
_WORD = re.compile(r"[^\W_]{1,40}(?:-[^\W_]{1,40})?")
_OF_ANY_PAPER = """
    abstract across against among analyses analysis approach article associated association
    authors background based cases change changes compared comparison conclusion conclusions
    control controls data design difference differences different during effect effects evidence
    example experiment experiments factor factors figure findings first found further group groups
    higher however impact important increase increased level levels lower measure measures method
    methods model models novel number objective other outcome outcomes paper participants patients
    people present problem process proposed related report reported research result results review
    sample section showed shown significant significantly specific studies study subjects system
    table their three through total trial under using value values within without years
"""
_GENERAL = STOP_WORDS | frozenset(_OF_ANY_PAPER.split())


def words_in(text: str) -> list[str]:
    """A text's words in lower case, in the form in which entities are compared."""
    return _WORD.findall(text.lower())


def entities_in(title: str, texts: Sequence[str], known: set[str]) -> dict[str, int]:
    """A paper's entities, each with the place of the first text that names it.

    They are its names such as BRCA1, the words of its title, the words that it keeps using, and
    those of the `known` entities that it names.
    """
    counts, first, found = Counter[str](), dict[str, int](), dict[str, int]()
    marked = set(words_in(title))
    for place, text in enumerate([f"{title}. {texts[0]}", *texts[1:]]):
        marked.update(word.lower() for word in _WORD.findall(text) if _is_name(word))
        counts.update(words := words_in(text))
        first.update((word, place) for word in words if word not in first)
        named = _phrases(words) & known if known else set()
        found.update((entity, place) for entity in named if entity not in found)
    often = REPEATS * max(1, counts.total() / _ABSTRACT_WORDS) ** 0.5
    salient = (
        word
        for word, count in counts.most_common()
        if word not in _GENERAL and not word[0].isdigit()
        if (count >= 2 and len(word) >= 3 if word in marked else count >= often and len(word) >= 5)
    )
    return {word: first[word] for word in list(salient)[:MOST_ENTITIES]} | found


def _is_name(word: str) -> bool:
    return word[1:] != word[1:].lower() or any(map(str.isdigit, word))


def _phrases(words: Sequence[str]) -> set[str]:
    spans = ((at, at + size) for at in range(len(words)) for size in range(1, MOST_WORDS + 1))
    return {" ".join(words[start:end]) for start, end in spans}
