"""A PDF's title and authors.

Neither the metadata nor the page is dependable alone: the one is often a file name or cut
short, and the other may open with a banner. So each is checked against the other.
"""

import re
from itertools import groupby, takewhile

from labmates.personas.literature.readers.pdf_lines import Line, Printed
from labmates.personas.literature.readers.sections import names_a_section

NOT_A_TITLE = re.compile(
    r"arXiv:|https?:|(research |original |review )?(article|paper)$", re.IGNORECASE
)
BETWEEN_NAMES = re.compile(r"[,;·•&|\d*∗†‡§¶⋆✉]+|\band\b")
INSTITUTION = re.compile(
    r"universi|institut|department|school|college|research|laborator|\blabs?\b|cent(er|re)\b"
    r"|hospital|group|team|author|anonymous|member|\binc\b",
    re.IGNORECASE,
)


def title_and_authors(pdf: Printed) -> tuple[str, tuple[str, ...]]:
    """The title, or nothing; and all of the authors, or none."""
    page = pdf.pages[0]
    title = _stated_title(page, pdf.metadata["Title"]) or _largest_lines(page)
    if not title:
        return "", ()
    below = page[page.index(title[-1]) + 1 :]
    below = list(takewhile(lambda line: not names_a_section(line.text), below))
    stated = _names(pdf.metadata["Author"])
    first = next((line for line in below if stated and _key(stated[0]) in _key(line.text)), None)
    if first is None:
        return _text(title), ()
    between = below[: below.index(first)]
    has_subtitle = between and all(first.size < line.size < title[0].size for line in between)
    full = f"{_text(title).rstrip(':')}: {_text(between)}" if has_subtitle else _text(title)
    return full, _authors(stated, first, below)


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _text(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines).rstrip("*∗†‡⋆ ")


def _runs(page: list[Line]) -> list[list[Line]]:
    """Neighbouring lines of one size that could be a title."""
    runs = (list(run) for _, run in groupby(page, key=lambda line: line.size))
    return [
        run
        for run in runs
        if len(_key(text := _text(run))) >= 4
        and len(text) <= 300
        and not (NOT_A_TITLE.match(text) or names_a_section(text))
    ]


def _stated_title(page: list[Line], stated: str) -> list[Line]:
    """The lines that print the metadata's title, in the page's own spelling."""
    if len(key := _key(stated)) < 8:
        return []
    runs = [run for run in _runs(page) if _key(_text(run)).startswith(key)]
    exact = [[line] for line in page if _key(line.text) == key]
    runs = [run for run in runs if not (exact and run[-1].text.endswith("."))]  # Runs into prose.
    return max(runs + exact, key=lambda run: run[0].size, default=[])


def _largest_lines(page: list[Line]) -> list[Line]:
    largest = max(_runs(page), key=lambda run: run[0].size, default=[])
    stands_out = largest and any(line.size * 1.1 < largest[0].size for line in page)
    usual = sorted(line.size for line in page for _ in line.text)
    is_running_text = len(page) > 8 and largest and largest[0].size <= usual[len(usual) // 2]
    return largest if stands_out and not is_running_text else []


def _names(text: str) -> list[str]:
    """The names in a list of authors, or none if anything else is among them."""
    names = [name for part in BETWEEN_NAMES.split(text) if (name := part.strip())]
    return names if all(map(_is_name, names)) else []


def _is_name(text: str) -> bool:
    words = text.split()
    spelt_out = [word for word in words if word[0].isupper() and not word.endswith(".")]
    is_capitalised = len(words) >= 2 and words[0][0].isupper() and words[-1][0].isupper()
    is_plain = re.fullmatch(r"[\w .'’-]+", text) and not INSTITUTION.search(text)
    return bool(is_capitalised and is_plain and len(spelt_out) <= 3 and len(words) <= 5)


def _authors(stated: list[str], first: Line, below: list[Line]) -> tuple[str, ...]:
    """Publishers often state only the first author; the others are set in the same type."""
    byline = [line.text for line in below if (line.size, line.font) == (first.size, first.font)]
    shown = _names(", ".join(byline))
    if shown and _key(shown[0]) == _key(stated[0]) and len(shown) >= len(stated):
        return tuple(shown)
    is_whole_list = len(stated) > 1 and all(_key(name) in _key(_text(below)) for name in stated)
    return tuple(stated) if is_whole_list else ()
