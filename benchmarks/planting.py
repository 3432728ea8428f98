"""Filling a project with more than could be typed: seeded, invented issues, posts and papers."""

import random
from typing import NamedTuple

import numpy as np

from labmates.storage.library import note_change
from labmates.storage.tables.discussion import Act, Issue, Post
from labmates.storage.tables.library import Paper, Passage

PASSAGES_A_PAPER = 10
AUTHORS = ("methodologist", "statistician", "skeptic")
ACTS = (Act.CLAIM, Act.SUPPORT, Act.REBUT, Act.QUESTION)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]


class Size(NamedTuple):
    issues: int
    posts: int
    papers: int


SIZES = {"small": Size(2, 20, 5), "large": Size(200, 5_000, 2_000)}
"""The large one is ten times a usual project."""


def plant(project, size):
    """The project must have had a paper added, so that its embedding model is on record."""
    records, dice, noise = project.records, random.Random(7), np.random.default_rng(7)
    vocabulary = ["".join(dice.choices(SYLLABLES, k=dice.randint(1, 4))) for _ in range(5_000)]

    def prose(words):
        return " ".join(dice.choices(vocabulary, k=words)).capitalize() + "."

    def vector():
        values = noise.standard_normal(384, dtype=np.float32)
        return (values / np.linalg.norm(values)).tobytes()

    def post(issue, parent):
        author = dice.choice(AUTHORS)
        return Post(
            issue_id=issue.id,
            parent_id=parent and parent.id,
            author=author,
            author_name=author.title(),
            act=dice.choice(ACTS) if parent else Act.ISSUE,
            text=prose(110),
            summary=prose(10),
            keywords=dice.choices(vocabulary, k=2),
        )

    with records.atomically():
        for _ in range(size.papers):
            records.add(paper := Paper(title=prose(8), authors=[prose(2)], year=2020))
            pages = range(1, PASSAGES_A_PAPER + 1)
            records.add(
                *(
                    Passage(
                        paper_id=paper.id, text=prose(140), page=n, role="body", vector=vector()
                    )
                    for n in pages
                )
            )
        note_change(records)
        for _ in range(size.issues):
            records.add(issue := Issue(title=prose(7)))
            posts = []
            for _ in range(size.posts // size.issues):
                posts.append(post(issue, dice.choice(posts) if posts else None))
                records.add(posts[-1])
