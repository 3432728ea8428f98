"""Reading out of a student's message what they offer as their answer."""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction

from labmates.bot.features.study.maths.numerals import Quantity, quantities

_SENTENCE = re.compile(r"(?:[^\n.!?]|[.!?](?=\S)|(?<=\b[md][rs])\.|(?<=\bmrs)\.)++[.!?]?")
_QUESTION = re.compile(
    r"(?:(?:but|and|so|ok|okay|wait|hmm|@?\w+,|@\w+)[, ]+){0,2}"
    r"(?:(?:why|how(?! about)|what(?! about)|where)\b"
    r"|(?:when|which|(?:do|does|did|should|shall|can|could|must) (?:i|we|you|she|he))\b.*\?$)"
)
_DENIED = re.compile(
    r"(?:\b(?:not|never|nor|cannot|isnt|instead of|rather than|other than|except)|n't)"
    r"(?: (?:think|believe|that|the|answer|it|its|it's|is|be|get|really|just|[a-z]|=)){0,6} $"
)
_DISOWNED = re.compile(
    r"(?: [a-z/]+)? (?:is|was|seems|looks|can)(?:n't|'t| not| wrong| incorrect| too)"
)
_OF_A_PEER = re.compile(
    r"\b(?:alice|charlie|she|he|you)(?:'s(?: answer)?(?: of| is| was)?| got| said| says| wrote) $"
)
_COEFFICIENT = re.compile(r"[xyz]\b")
_ALGEBRA = re.compile(
    r"(?:\d[xyz]|[-+*/] ?[xyz]|[xyz] ?[-+*/] ?[\d.]+) ?= ?$|(?<![a-z])[xyz] ?[-+*/] ?$"
)
_HEDGED = re.compile(
    r"\b(?:(?:more|less|fewer|greater|bigger|smaller|higher|lower) than|at least|at most"
    r"|between|above|below|under|over) $|[<>≤≥]=? ?$"
)
_ANNOUNCED = re.compile(r"\banswer(?: is| would be| should be| must be| of| ?[:=])? (?:\w = )?$")
_RESULT = re.compile(r"(?:=|\bwhich (?:is|gives(?: us)?|makes)|\bto get|\btotal of) ?$")
_REASON = re.compile(r"\b(?:since|because|as(?! (?:many|much|long))|if|after|when)\b")
_CONSEQUENCE = re.compile(r"\b(?:so|therefore|thus|hence|then|actually|i mean|no wait)\b")
_ALTERNATIVE = re.compile(r"(?: ?[a-z/]+)?,? (?:or|to|maybe)(?: maybe| perhaps)?(?: \w =)? ")


def offered(text: str, givens: Collection[Fraction]) -> list[Quantity]:
    """What a plain text offers as the answer: nothing, one quantity, or rival ones."""
    asserted = assertions(text)
    if not asserted:
        return []
    rivals = _alternatives(text, asserted)
    announced = [q for q in asserted if _ANNOUNCED.search(before(text, q))]
    if len(rivals) > 1 or announced:
        return rivals if len(rivals) > 1 else [_end_of_chain(text, announced[-1], asserted)]
    return _distinct(_narrowed(text, _conclusion(text, asserted), givens))


def assertions(text: str) -> list[Quantity]:
    """The quantities that a text puts forward, leaving out those it asks about or denies."""
    stated = bytearray(len(text))
    for sentence in _SENTENCE.finditer(text):
        if not _QUESTION.match(sentence[0].strip()):
            stated[sentence.start() : sentence.end()] = b"\1" * len(sentence[0])
    return [q for q in quantities(text, strict=True) if stated[q.start] and _is_asserted(text, q)]


def _is_asserted(text: str, quantity: Quantity) -> bool:
    lead = before(text, quantity)
    return not (
        _DENIED.search(lead)
        or lead.endswith(("!=", "!= ", "≠", "≠ "))
        or _DISOWNED.match(text, quantity.end)
        or _OF_A_PEER.search(lead)
        or _COEFFICIENT.match(text, quantity.end)
        or (quantity.is_number and _ALGEBRA.search(lead))
    )


def is_hedged(text: str, quantity: Quantity) -> bool:
    """Whether it is given as a bound, such as "more than 12"."""
    return _HEDGED.search(before(text, quantity)) is not None


def before(text: str, quantity: Quantity) -> str:
    """The words that lead up to a quantity."""
    return text[max(0, quantity.start - 60) : quantity.start]


def _alternatives(text: str, asserted: Sequence[Quantity]) -> list[Quantity]:
    """The last two quantities, if they are offered as in "12 or 13"."""
    last = asserted[-2:]
    joined = len(last) == 2 and _ALTERNATIVE.fullmatch(text, last[0].end, last[1].start)
    return _distinct(last) if joined else []


def _end_of_chain(text: str, first: Quantity, asserted: Sequence[Quantity]) -> Quantity:
    for later in asserted:
        if later.start > first.end and text[first.end : later.start].strip() == "=":
            first = later
    return first


def _conclusion(text: str, asserted: Sequence[Quantity]) -> list[Quantity]:
    """The quantities of the last sentence that has any, from its last "so" on."""
    last = asserted[-1].start
    start = max(s.start() for s in _SENTENCE.finditer(text) if s.start() <= last)
    start = max((word.end() for word in _CONSEQUENCE.finditer(text, start, last)), default=start)
    clause = [q for q in asserted if q.start >= start]
    # "12, because 3 * 4 = 12" ends on a reason, while "since 3 * 4 = 12, …" opens with one.
    reason = _REASON.search(text, clause[0].end, last)
    opens_with_reason = _REASON.search(text, start, clause[0].start)
    if reason and not opens_with_reason and not _RESULT.search(before(text, clause[-1])):
        return [q for q in clause if q.start < reason.start()]
    return clause


def _narrowed(text: str, found: list[Quantity], givens: Collection[Fraction]) -> list[Quantity]:
    """The last result that was worked out, else the numbers that the question did not supply."""
    results = [q for q in found if _RESULT.search(before(text, q))]
    if results:
        later = [q for q in found if q.start > results[-1].start and q.value not in givens]
        earlier = found[0] if _REASON.search(text, found[0].end, results[-1].start) else None
        if earlier and earlier.is_number and not _REASON.search(before(text, earlier)):
            later += [earlier] if earlier.value not in givens else []
        return [results[-1], *later]
    new = [q for q in found if q.value not in givens]
    return new or (found if len(found) == 1 else [])


def _distinct(found: Sequence[Quantity]) -> list[Quantity]:
    return list({quantity.value: quantity for quantity in found}.values())
