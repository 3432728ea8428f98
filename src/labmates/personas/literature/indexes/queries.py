"""The few words that may leave the machine."""

import re

MAX_KEYWORDS = 6
MAX_KEYWORD_CHARACTERS = 30

_FILLERS = """
    a about after all also an and andnot any are as at be because been before being between both
    but by can could did do does for from had has have how i if in into is it its may me might more
    most my no not of on or our should so some such than that the their them then there these they
    this those to us was we were what when where whether which while who why will with would you
    your
"""
STOP_WORDS = frozenset(_FILLERS.split())


def keywords(query: str) -> tuple[str, ...]:
    """A query cut down to keywords, so that even a model that copies a sentence sends none."""
    spoken = re.sub(r"\S*(?:@|://)\S*", " ", query[:1_000])
    words = re.findall(r"[^\W_]+(?:-[^\W_]+)*", re.sub(r"['’]\w{1,2}\b", "", spoken))
    kept = (
        word
        for word in map(str.lower, words)
        if word not in STOP_WORDS and len(word) <= MAX_KEYWORD_CHARACTERS
    )
    return tuple(dict.fromkeys(kept))[:MAX_KEYWORDS]
