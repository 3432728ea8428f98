"""Joining two people's edits of one text."""

from collections import defaultdict
from difflib import SequenceMatcher


def merged(base: str, theirs: str, mine: str) -> str:
    """Both edits of `base`. Where both rewrote a line, both versions stay, theirs first."""
    if theirs in {base, mine}:
        return mine
    lines = base.splitlines()
    removed: set[int] = set()
    added: defaultdict[int, list[str]] = defaultdict(list)
    for edited in (theirs.splitlines(), mine.splitlines()):
        for change, start, end, new_start, new_end in SequenceMatcher(
            None, lines, edited
        ).get_opcodes():
            if change != "equal":
                removed.update(range(start, end))
                if added[start] != (new := edited[new_start:new_end]):
                    added[start] += new
    kept: list[str] = []
    for number in range(len(lines) + 1):
        kept += added[number]
        if number not in removed:
            kept += lines[number : number + 1]
    return "\n".join(kept).strip()
