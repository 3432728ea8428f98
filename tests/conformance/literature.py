"""Invented literature for stories, and a persona that uses tools."""

import json

from tests.fakes.files import make_pdf
from tests.fakes.indexes import Published

SPINDLES = Published(
    "Sleep spindles follow learning in mice",
    "Spindle density rose after maze training.",
    authors=("Spindle Consortium",),
    year=2015,
    doi="10.5555/spindles",
)
NAPS = Published(
    "Naps improve recall in night nurses",
    "A nap of twenty minutes improved recall by 12% in 84 nurses.",
    authors=("Nap Trialists",),
    year=2021,
    doi="10.5555/naps",
    pmid="12345678",
    pdf="https://open.test/naps.pdf",
    cites=(SPINDLES,),
)
CAFFEINE = Published(
    "Caffeine doubles memory overnight",
    "Espresso at bedtime doubled memory for word lists.",
    year=2019,
    doi="10.5555/caffeine",
    retracted=True,
)
PREPRINT = Published(
    "Forecasting fatigue from keystrokes",
    "Typing slows before errors.",
    year=2023,
    arxiv="2301.00001",
)
ALL = (SPINDLES, NAPS, CAFFEINE, PREPRINT)


def pdf_of(paper, *pages):
    front = f"# {paper.title}\n© {paper.year} The Press\nhttps://doi.org/{paper.doi}"
    return make_pdf([f"{front}\nAbstract\n{paper.abstract}", *pages], title=paper.title)


def bibliography(*papers):
    items = [{"title": p.title, "abstract": p.abstract, "DOI": p.doi} for p in papers]
    return {"papers.json": json.dumps(items).encode()}


def label_of(asked, words):
    return next(label for label, text in asked.passages.items() if words in text)


def citing(words, text="It is so"):
    """A script that cites the passage with these words."""
    return lambda asked: {"text": f"{text} [{label_of(asked, words)}].", "citations": []}


def using(name, argument):
    return {"tool": {"name": name, "argument": argument}, "text": ""}


def in_turn(*scripts):
    """A script that gives these answers one after another, and then the default one."""
    left = list(scripts)

    def script(asked):
        answer = left.pop(0) if left else None
        return answer(asked) if callable(answer) else answer

    return script
