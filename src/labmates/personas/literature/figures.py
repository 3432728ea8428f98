"""Whether the figures in a sentence can be found in its sources."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import alpha2digit

_IDIOMS = {
    "twice": 2, "double": 2, "doubled": 2, "both": 2, "tripled": 3, "decade": 10, "dozen": 12,
    "quarter": 25, "third": 33.3, "half": 50, "halved": 50, "hundred": 100, "century": 100,
    "thousand": 1e3, "million": 1e6,
}  # fmt: skip
_SCALES = {"hundred": 1e2, "thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9}
_SCALES |= {"bn": 1e9, "b": 1e9, "trillion": 1e12}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"

_NUMBER = re.compile(
    rf"""(?<![\d.])(?P<digits>(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:[.·]\d+)?|\.\d+)
    (?:\ ?(?P<scale>{"|".join(_SCALES)})\b)?(?P<percent>\ ?(?:%|per\ ?cent\b))?""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_A_FIGURE = re.compile(
    rf"""\[[\d,;\ –-]+\] | \b(?:https?://|10\.\d{{4,9}}/)\S+ | ^\s*\d+[.)]\s
    | (?i:\b(?:pp?\.|pages?|tables?|fig(?:ure)?s?\.?|section|appendix|chapter|phase|type|stage
        |study|experiment|wave|step|grade|rq|no\.)\ ?\d+(?:[.–-]\d+)*\b)
    | (?i:\b\d\d?(?:st|nd|rd|th)?\ (?:of\ )?(?={_MONTH}\ \d{{4}}))
    | \b(?=[A-Z])(?i:{_MONTH})\ \d\d?\b(?![.,]?\d|\ ?%)
    | (?<![\d$£€.,=])(?<!=\ )\b(?:1[5-9]|20)\d\d(?:s|[–/-]\d\d(?:\d\d)?)?\b
        (?![.,]\d|\ ?%|\ (?:people|participants|patients|students|respondents|subjects))
    | (?<![A-Za-z])[A-Za-zα-ω]+-?\d[A-Za-z\d.-]*
    | \b\d+(?:st|nd|rd|th|D)\b | \b\d+['′]?-?[A-Z]{{2}}\w* | \b\d+['′]
    | \b95\ ?%\ (?:CI|confidence)""",
    re.VERBOSE,
)
_RATIO = re.compile(r"\b(\d{1,9}) ?(?:/|of(?: the)?|out of|in) ?(\d{1,9})\b")
_HEDGE = re.compile(
    r"(?:about|around|roughly|approximately|nearly|almost|some|over|under|than|least|most|up to"
    r"|[~≈<>≤≥]) ?[$£€]?$",
    re.IGNORECASE,
)
HEDGED_TOLERANCE = 0.1


@dataclass(frozen=True)
class Figure:
    """A quantity as a sentence states it."""

    text: str
    end: int
    value: float
    tolerance: float
    percent: bool

    def agrees_with(self, stated: float) -> bool:
        """Whether it is that value, rounded, or a proportion put as a percentage or back."""
        readings = [stated]
        if self.percent and 0 < stated < 1:
            readings.append(stated * 100)
        elif not self.percent and 0 < self.value < 1 and stated > 1:
            readings.append(stated / 100)
        return any(abs(self.value - each) <= self.tolerance * (1 + 1e-9) for each in readings)


def unfounded_figures(sentence: str, sources: Iterable[str]) -> list[Figure]:
    """The quantities that no source gives. Years, dates, names and labels are not quantities."""
    figures = list(_figures(sentence))
    for source in sources:
        figures = [
            figure for figure in figures if not any(map(figure.agrees_with, _stated(source)))
        ]
    return figures


@lru_cache(maxsize=64)
def _stated(source: str) -> frozenset[float]:
    """Kept, as a panel's sentences are checked against the same few passages."""
    return frozenset(_values(source))


def _figures(sentence: str) -> Iterator[Figure]:
    masked = _NOT_A_FIGURE.sub(lambda match: " " * len(match[0]), sentence)
    for match in _NUMBER.finditer(masked):
        scale = _scale(match)
        value = _plain(match) * scale
        last_digit = 10.0 ** -len(match["digits"].replace("·", ".").partition(".")[2])
        tolerance = last_digit * scale / 2
        if _HEDGE.search(masked[max(0, match.start() - 20) : match.start()]):
            tolerance = max(tolerance, value * HEDGED_TOLERANCE)
        yield Figure(match[0], match.end(), value, tolerance, bool(match["percent"]))


def _values(source: str) -> Iterator[float]:
    """Every way to read the numbers in a source, since a false alarm costs more than a miss."""
    spaced_thousands = re.sub(r"(?<=\d)[ \u00a0\u2009\u202f.](?=\d{3}\b)", "", source)
    decimal_commas = re.sub(r"(?<=\d),(?=\d\d?\b)", ".", source)
    lower = source.lower()
    spelled = alpha2digit(re.sub(r"fold\b|-", " ", lower), "en", threshold=0)
    for reading in {source, spaced_thousands, decimal_commas, spelled}:
        for match in _NUMBER.finditer(reading):
            yield from (_plain(match), _plain(match) * _scale(match))
    yield from (_IDIOMS[word] for word in re.findall(r"[a-z]+", lower) if word in _IDIOMS)
    for part, whole in _RATIO.findall(spelled):
        if 0 < int(part) < int(whole):
            yield int(part) / int(whole)


def _plain(match: re.Match[str]) -> float:
    return float(match["digits"].replace(",", "").replace("·", "."))


def _scale(match: re.Match[str]) -> float:
    return _SCALES.get((match["scale"] or "").lower(), 1)
