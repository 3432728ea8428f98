"""A proposal, dealt into the notepad's sections by its own headings. No word is changed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from labmates.personas.literature.readers.sections import names_a_section, section_name
from labmates.storage.tables.notepad import Section

_NAMES = {
    Section.MOTIVATION: (
        r"motivations?|introduction|abstract|(?:project |executive )?summary|overview|rationale"
        r"|significance|problem(?: statement)?|(?:specific |research )?(?:aims|objectives|goals)"
        r"|research questions?"
    ),
    Section.PAST_RESEARCH: (
        r"(?:description of )?(?:past|prior|previous|earlier|related) (?:research|works?|studies)"
        r"|background|literature(?: review)?|state of the art|preliminary (?:data|results|work)"
    ),
    Section.METHODOLOGY: (
        r"(?:proposed |research |materials and )?method(?:s|ology)?|(?:proposed )?approach"
        r"|(?:study|research|experimental) design|(?:research|work|analysis) plan|procedure"
    ),
    Section.FINDINGS: (
        r"(?:hypothetical|expected|anticipated|predicted) (?:findings|results|outcomes?)"
        r"|hypothes[ie]s|predictions|findings|results"
    ),
    Section.NOTES: r"notes",
}
_ANY_NAME = "|".join(_NAMES.values())
_LABEL = rf"[*_]{{0,2}}({_ANY_NAME})[*_]{{0,2}} ?[:：][*_]{{0,2}}"
_LABELLED = re.compile(rf"\s{{0,3}}(?:\d\d?[.)] )?{_LABEL}\s+(\S.*)", re.IGNORECASE)
# A slash command and the terminal take one line, so there a label may follow any sentence.
_BEFORE_LABEL = re.compile(rf"(?<=[.?!;]) (?={_LABEL} )", re.IGNORECASE)
_MARKED = re.compile(r"(#{1,6}) +(.+)")
_LOWEST = 7
"""The level of a heading that has no mark to give it one."""


class _Heading(NamedTuple):
    name: str
    level: int
    rest: str = ""
    """What follows it on its line."""


def sections_of(proposal: str) -> dict[Section, str]:
    """Text before any known heading is the motivation, and other main headings go to the notes.

    A heading is dropped only if it is the name of its section.
    """
    kept: defaultdict[Section, list[str]] = defaultdict(list)
    section, level = Section.MOTIVATION, None
    for line, heading in _lines(proposal):
        known = heading and _section_named(heading.name)
        is_own_name = bool(heading and known and heading.name == known.lower())
        is_main = heading and level is not None and heading.level <= level
        if heading and known and (is_own_name or is_main or _may_begin(level, section)):
            section, level = known, heading.level
        elif is_main:
            section = Section.NOTES
        if not (heading and is_own_name):
            kept[section].append(line)
        elif heading.rest:
            kept[section].append(heading.rest)
    return {section: text for section in Section if (text := "\n".join(kept[section]).strip())}


def _may_begin(level: int | None, section: Section) -> bool:
    """Whether a subheading can begin a section: not one such as "Rationale" under "Methods"."""
    return level is None or section in {Section.MOTIVATION, Section.NOTES}


def _lines(proposal: str) -> Iterator[tuple[str, _Heading | None]]:
    lines = proposal.strip().splitlines()
    if len(lines) == 1:
        lines = _BEFORE_LABEL.sub("\n", lines[0]).splitlines()
    in_code = False
    for line in lines:
        in_code ^= line.lstrip().startswith("```")
        yield line, None if in_code else _heading(line)


def _heading(line: str) -> _Heading | None:
    if marked := _MARKED.match(line):
        return _Heading(section_name(marked[2].strip("#*_ ")), len(marked[1]))
    if labelled := _LABELLED.match(line):
        return _Heading(labelled[1].lower(), _LOWEST, labelled[2])
    bare = re.sub(r"[*_]", "", line[:200]).strip()
    name = section_name(bare)
    # A wrapped sentence may end on a line of one word, but not one that begins with a capital.
    is_set_apart = not bare[:1].islower() or bare.endswith(":")
    if names_a_section(bare) or (is_set_apart and re.fullmatch(_ANY_NAME, name)):
        return _Heading(name, _LOWEST)
    return None


def _section_named(name: str) -> Section | None:
    """The section of a heading, or of the first known part of one such as "Data and methods"."""
    for part in (name, *re.split(r" (?:and|&|/) |[,:] ", name)):
        for section, names in _NAMES.items():
            if re.fullmatch(names, part):
                return section
    return None
