"""What a partner may say: at most 50 words, none of them the writer's job, and something new."""

import re
from difflib import SequenceMatcher

MAX_WORDS = 50
LONGEST_EXAMPLE = 12
"""A longer quotation that is not from the draft is writing, not suggesting."""

# Chinese and Japanese put no spaces between words, which average two characters.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{1,2}|[^\s—–\u3000-\u30ff\u4e00-\u9fff]+")
_QUOTATION = re.compile(r'"[^"]+"|“[^”]+”|«[^»]+»|(?<!\w)[\'‘].+?[\'’](?!\w)', re.DOTALL)
_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bDr)(?<!\bM[rs])(?<!\bMrs)(?<!\b[A-Z])(?<!\.)"
    r"[.!?]+[\"'”’»)]*(?=\s+[^\sa-z]|\s*$)|[。！？]"
)


def words_in(text: str) -> list[str]:
    """A text's words, without the punctuation that stands alone."""
    return [word for word in _WORD.findall(text) if any(map(str.isalnum, word))]


def whole_sentences(text: str) -> str:
    """As many sentences from the start as fit the limit, which may be none."""
    quoted = [quotation.span() for quotation in _QUOTATION.finditer(text)]
    ends = [
        end.end()
        for end in _END.finditer(text)
        if not any(start < end.end() < stop for start, stop in quoted)
    ]
    return text[: max((end for end in ends if len(words_in(text[:end])) <= MAX_WORDS), default=0)]


def writes_for_them(text: str, own_text: str) -> bool:
    """Whether it offers a passage to paste in, as opposed to quoting the writer."""
    theirs = " ".join(_bare(own_text))
    return any(
        len(words := _bare(quotation)) > LONGEST_EXAMPLE and " ".join(words) not in theirs
        for quotation in _QUOTATION.findall(text)
    )


def repeats(text: str, earlier: str) -> bool:
    """Whether most of it is what the other partner has just said."""
    words = _bare(text)
    blocks = SequenceMatcher(None, words, _bare(earlier), autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) > 0.6 * len(words)


def _bare(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
