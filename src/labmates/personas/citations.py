"""Checking what a model cites: only what it was shown stays, and the rest is removed or marked."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from labmates.personas.literature.figures import Figure, unfounded_figures
from labmates.personas.literature.source import Source
from labmates.storage.tables.discussion import Post

UNVERIFIED = "(unverified)"
UNFOUNDED = "(not found in the source)"

_CODE = re.compile(
    r"(```.*?(?:```|\Z)|`[^`\n]+`|\$\$.+?\$\$|\$[^\s$][^$\n]*?[^\s$]\$(?!\d))", re.DOTALL
)
_LABEL = r"S?\d+(?: ?[-–] ?S?\d+)?(?:,? pp?\. ?\d+(?:[-–]\d+)?)?"
_MARKER = re.compile(
    rf"(?P<space> ?)(?:\[(?P<labels>{_LABEL}(?:[,;] ?{_LABEL})*)\](?!\()"
    r"|\((?P<round>S\d+(?:[,;] ?S\d+)*)\))",
    re.IGNORECASE,
)
_REFERENCE = re.compile(
    r"\[[^\]\n]{0,300}\]\((?P<target>https?://[^\s)]+)\)"
    r"|(?P<bare>(?:https?://|\bwww\.|\b10\.\d{4,9}/|\barXiv: ?(?=\d{4}\.\d{4}))"
    r"(?:[^\s<>()\[\]]|\([^\s()]*\))*[^\s<>()\[\].,;:!?'\"*_])>?",
    re.IGNORECASE,
)
# A marker after the full stop belongs to the sentence before it.
_SENTENCE = re.compile(
    r".+?(?:(?:(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bp)(?<!\bFig)[.!?][\"”')]*(?=\s|\[)"
    r"|[。！？])(?: ?\[\d+\])*+|$)",
    re.MULTILINE,
)
_CLAUSE = re.compile(r".+?(?:[,;:]\s|—|$)")
_SUPPOSING = re.compile(r"\b(?:your|you(?:'d|’d| need)|would|perhaps|suppose)\b", re.IGNORECASE)
_DOUBTED = re.compile(rf"[\d.,]{{1,20}}[^\d(]{{0,20}}{re.escape(UNFOUNDED)}")
_PREFIX = re.compile(
    r"^(?:https?://)?(?:www\.)?(?:(?:dx\.)?doi\.org/|arxiv\.org/(?:abs|pdf)/|arxiv: ?)?",
    re.IGNORECASE,
)


def numbered(
    text: str, listed: Iterable[str], shown: Mapping[str, Source]
) -> tuple[str, list[Source]]:
    """The text with markers [1], [2]… for the shown passages that it cites, and those passages."""
    declared = [f"S{number}" for label in listed for number in re.findall(r"\d+", label)[:1]]
    cited: list[str] = []

    def markers(labels: Iterable[str]) -> str:
        valid = list(dict.fromkeys(label for label in labels if label in shown))
        cited.extend(label for label in valid if label not in cited)
        return "".join(f"[{cited.index(label) + 1}]" for label in valid)

    def replaced(marker: re.Match[str]) -> str:
        labels = _labels_in(marker, declared)
        if labels is None:
            return marker[0]
        kept = markers(labels)
        follows_another = marker.string[marker.end() : marker.end() + 1] == "["
        return marker["space"] + kept if kept or follows_another else ""

    text = _outside_code(text, lambda prose: _MARKER.sub(replaced, prose)).strip()
    if unmarked := markers([label for label in declared if label not in cited]):
        text += ("\n" if text.endswith("```") else " ") + unmarked
    return text, [shown[label] for label in cited]


def without_markers(text: str) -> str:
    """A stored post's text without its [1], [2]…, which mean nothing elsewhere."""
    return _outside_code(text, lambda prose: re.sub(r" ?(?<!\w)\[\d+\]", "", prose))


def with_sources_named(post: Post) -> str:
    """A post's text with its markers spelled out, as their numbers mean nothing in a new prompt."""
    text = post.text
    for number, citation in enumerate(post.citations, 1):
        text = text.replace(f"[{number}]", f"({citation.source})")
    return text


def _labels_in(marker: re.Match[str], declared: list[str]) -> list[str] | None:
    """The labels that a bracket cites, or None if it is no citation."""
    inside = re.sub(r",? pp?\. ?[\d–-]+", "", marker["labels"] or marker["round"]).upper()
    labels = [f"S{number}" for number in re.findall(r"\d+", inside)]
    if marker["round"]:  # Such as a paper's own supplement, (S1).
        return labels if set(labels) <= set(declared) else None
    if "S" in inside:
        return labels
    before = marker.string[: marker.start()][-1:]
    if not marker["space"] and before.isalnum() and not set(labels) <= set(declared):
        return None  # An index, such as x[1].
    if len(labels) == 2 and not set(labels) <= set(declared):
        return None  # An interval, such as [0, 1].
    # A bare number that was not declared is copied from a paper's own reference list.
    return [label for label in labels if label in declared]


def with_unverified_marked(text: str, known: Callable[[str], bool]) -> str:
    """The text with a mark after each DOI, arXiv id or link that is not `known`."""

    def marked(reference: re.Match[str]) -> str:
        core = _PREFIX.sub("", reference["target"] or reference["bare"]).rstrip("/")
        return reference[0] if known(core) else f"{reference[0]} {UNVERIFIED}"

    return _outside_code(text, lambda prose: _REFERENCE.sub(marked, prose))


def with_unfounded_marked(text: str, cited: Sequence[Source], thread: Sequence[str]) -> str:
    """The text with a mark after each figure of a citing sentence that its sources don't give."""

    def marked(match: re.Match[str]) -> str:
        sentence = match[0]
        sources = [s for number, s in enumerate(cited, 1) if f"[{number}]" in sentence]
        given = [f"{source.paper.title}. {source.passage.text}" for source in sources]
        if not (sources and unfounded_figures(sentence, given)):
            return sentence
        # A figure that was doubted once gains nothing by being repeated.
        given += (_DOUBTED.sub("", post) for post in thread)
        figures = unfounded_figures(_without_suppositions(sentence), given)
        # A range is marked once, at its end.
        starts = {f.end for f, then in pairwise(figures) if _is_range(sentence, f, then)}
        for figure in reversed([figure for figure in figures if figure.end not in starts]):
            end = figure.end + len(re.split(r"[^\w-]", sentence[figure.end :], maxsplit=1)[0])
            end = end if sentence[figure.end : end].isascii() else figure.end
            sentence = f"{sentence[:end]} {UNFOUNDED}{sentence[end:]}"
        return sentence

    return _outside_code(text, lambda prose: _SENTENCE.sub(marked, prose))


def _without_suppositions(sentence: str) -> str:
    """Blanks each clause that cites nothing and is about the reader's case, or an imagined one."""

    def kept(clause: re.Match[str]) -> str:
        is_own = _SUPPOSING.search(clause[0]) and not re.search(r"\[\d+\]", clause[0])
        return " " * len(clause[0]) if is_own else clause[0]

    return _CLAUSE.sub(kept, sentence)


def _is_range(sentence: str, first: Figure, second: Figure) -> bool:
    return sentence[first.end : second.end - len(second.text)].strip() in {"-", "–", "to"}


def has_reference(text: str) -> bool:
    """Whether a text writes out a DOI, an arXiv id or a link."""
    return bool(_REFERENCE.search(text))


def _outside_code(text: str, edit: Callable[[str], str]) -> str:
    parts = _CODE.split(text)
    parts[::2] = map(edit, parts[::2])
    return "".join(parts)
