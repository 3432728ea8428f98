"""What a section's heading says about its part in a paper."""

import re

from labmates.personas.literature.document import Role
from labmates.personas.literature.readers.contents import Block, Heading

TITLE_LEVEL = 0
NUMBER = re.compile(
    r"(?:(?:chapter|section) )?(\d{1,4}(?:\.\d{1,2})*|[IVX]{1,5}|[A-H](?:\.\d{1,2})*)[.:)]? +",
    re.IGNORECASE,
)
OPENING = re.compile(
    r"abstract|(executive |project )?summary|introduction|specific aims|overview"
    r"|einleitung|resumen|résumé|introducción|introdução|摘要|引言"
)
CONCLUSION = re.compile(
    r"((general|final|summary|discussion|limitations)(,| and| &)? ){0,2}"
    r"(conclusions?|(concluding|closing|final) (remarks|thoughts))((,| and| &) [a-z ,&]{3,40})?"
    r"|summary and (outlook|future work)|(key )?take-?aways"
    r"|fazit|schlussfolgerung(en)?|conclusi(ones|ón|oni)|conclus(ão|ões)|结论"
)
DISCUSSION = re.compile(r"(general )?discussion")
REFERENCES = re.compile(
    r"(selected |cited |list of |notes and )?(references|bibliography)( cited| and notes)?"
    r"|reference list|(works|literature) cited"
    r"|literatur(verzeichnis)?|références|bibliographie|refer[eê]ncias|bibliograf[ií]a|参考文献"
)
BACK_MATTER = re.compile(
    r"(appendix|annex)( [a-z0-9]{1,3}([.:]? ?[-–—:.] .*|[.:] .*)?|: .*)?|appendices"
    r"|supplement(ary|al) (materials?|information|methods)|supporting information"
    r"|acknowledge?ments?|funding|author contributions|data availability|affiliations"
    r"|figure (legends|captions)|tables|figures"
)
BODY = re.compile(
    r"background|related work|(materials and )?methods|methodology|results( and discussion)?"
    r"|limitations"
)
NAMES = (OPENING, CONCLUSION, DISCUSSION, REFERENCES, BACK_MATTER, BODY)


def section_name(heading: str) -> str:
    """A heading in lower case, without its number."""
    heading = " ".join(heading.split())
    number = NUMBER.match(heading)
    return heading[number.end() if number else 0 :].rstrip(":：").casefold()


def names_a_section(line: str) -> bool:
    """Whether a line with no mark of a heading is one all the same, such as "4. Results"."""
    if len(line) > 80 or line[:1].islower():
        return False
    name = section_name(line)
    return any(pattern.fullmatch(name) for pattern in NAMES)


def title_of(blocks: list[Block]) -> str:
    """The heading that is marked as the title, else one at the start that begins no section."""
    headings = (block for block in blocks if isinstance(block, Heading))
    marked = next((title for title in headings if title.level == TITLE_LEVEL), None)
    first = marked or next(iter(blocks), None)
    if not isinstance(first, Heading) or names_a_section(first.text):
        return ""
    is_numbered = re.match(r"((aim|part|chapter|section) )?\d\d?\b", first.text, re.IGNORECASE)
    return "" if is_numbered and not marked else first.text


class Outline:
    """Follows a document's headings, and knows the role of the text under the latest."""

    def __init__(self, headings: list[Heading]) -> None:
        concludes = any(CONCLUSION.fullmatch(section_name(heading.text)) for heading in headings)
        # Papers in medicine and the natural sciences often end on their discussion.
        self._conclusion = CONCLUSION if concludes else DISCUSSION
        self._level = 0
        self.role: Role = "body"

    def enter(self, heading: Heading) -> None:
        """Move past a heading. A subsection keeps the role of its section."""
        name = section_name(heading.text)
        if REFERENCES.fullmatch(name):
            self.role, self._level = "references", heading.level
        elif self._conclusion.fullmatch(name):
            self.role, self._level = "conclusion", heading.level
        elif heading.level <= self._level or BACK_MATTER.fullmatch(name):
            self.role = "body"
