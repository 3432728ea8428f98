"""The marks by which a PDF shows that it was published, and is not somebody's draft.

A draft cites DOIs and journals too, and templates print imitations of every mark. So a mark
counts only where a publisher would put it, and doubt is settled in favour of the draft.
"""

import re
from itertools import takewhile

from labmates.personas.literature.readers.contents import Imprint
from labmates.personas.literature.readers.pdf_lines import Printed
from labmates.personas.literature.readers.sections import REFERENCES, section_name

YEAR = r"(?<![\d./–-])((?:19|20)\d\d)(?![\d–-])"
DOI = re.compile(r"10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)\]]")
DOI_LABEL = re.compile(
    r"(doi|digital object identifier)?:? ?((https?://)?(dx\.)?doi\.org/)?", re.IGNORECASE
)
DATA_DOI = re.compile(r"zenodo|figshare|dryad|10\.17605/|10\.7910/", re.IGNORECASE)
ARXIV_STAMP = re.compile(
    r"arXiv:((?:[a-z-]+(?:\.[A-Z]{2})?/)?(\d\d)\d\d\.?\d{3,5})v\d+ (\[[\w.-]+\] )?\d\d? \w{3} \d{4}"
)
TEMPLATE = re.compile(
    r"10\.\d+/\S{0,40}?(nnnn|xxx|0000000|\.doi\b|1122445\.1122456|123_4)|latex class files"
    r"|978-x-|conference acronym|woodstock ?[’']|anonymous (author|submission)"
    r"|^(under review|(preprint |manuscript )?submitted to|draft\b)",
    re.IGNORECASE | re.MULTILINE,
)
RIGHTS = re.compile(
    r"©|\bcopyright\b|^published\b|\bIS[SB]N\b|creative commons", re.IGNORECASE | re.MULTILINE
)
BANNER = re.compile(
    r"(Proceedings|Findings) of .*(pages|pp\.) ?\d+|Published as a conference paper at "
    r"|[^\W\d][\w .,&:-]{3,90}?(\(\d{4}\),? \d+ ?[:(,]|\d+ \(\d{4}\),? \d+|, vol(\.|ume) \d+)",
    re.IGNORECASE,
)
FOOTNOTE_BANNER = re.compile(
    r"^\d+\w\w Conference on Neural Information Processing Systems \(.*"
    r"|PMLR \d+, \d{4}\. Copyright",
    re.MULTILINE,
)
DATES = re.compile(
    rf"(?:©|^copyright|^published)[^\d]{{0,30}}(?:\d\d? \w+ )?{YEAR}", re.IGNORECASE | re.MULTILINE
)


def imprint_of(pdf: Printed, title: str) -> Imprint | None:
    """The paper's own identifiers and year, or None if nothing shows that it was published."""
    pages = [[line.text for line in page] for page in pdf.pages[:3]]
    first = list(takewhile(lambda line: not REFERENCES.fullmatch(section_name(line)), pages[0]))
    stamp = next(filter(None, map(ARXIV_STAMP.fullmatch, first)), None)
    is_template = TEMPLATE.search("\n".join(first))
    margins = [" ".join(page[:3] + page[-3:]) for page in pages[1:]]
    doi = None if is_template else _own_doi(first, margins, pdf.metadata["Subject"])
    banner = None if is_template else _banner(first, margins, title)
    if doi or banner:
        return Imprint(_year(first, banner), doi, stamp[1] if stamp else None)
    if stamp:
        century = 1900 if stamp[2] >= "91" else 2000
        return Imprint(century + int(stamp[2]), None, stamp[1])
    return None


def _own_doi(first: list[str], margins: list[str], subject: str) -> str | None:
    """A DOI that the metadata or the margins repeat, or that has its own line by the rights."""
    own = {
        doi.lower()
        for index, line in enumerate(first)
        for doi in DOI.findall(line)
        if not DATA_DOI.search(doi)
        and (
            doi in subject
            or sum(doi in margin for margin in margins) == 2
            or (DOI_LABEL.fullmatch(line.replace(doi, "")) and _is_by_rights(first, index))
        )
    }
    return own.pop() if len(own) == 1 else None


def _is_by_rights(first: list[str], index: int) -> bool:
    return index == 0 or bool(RIGHTS.search("\n".join(first[max(0, index - 4) : index + 5])))


def _banner(first: list[str], margins: list[str], title: str) -> str | None:
    """A journal's or conference's line above the title, or in the margin of each page."""
    above = list(takewhile(lambda line: not title.startswith(line[:20]), first))
    running = [line for line in first[:3] + first[-3:] if any(line in edge for edge in margins)]
    candidates = (above[:4] if len(above) < len(first) else []) + running
    if footnote := FOOTNOTE_BANNER.search("\n".join(first)):
        return footnote[0]
    found = next((line for line in candidates if BANNER.match(line)), None)
    # A long banner has its date on its second line.
    return found and " ".join(candidates[candidates.index(found) :][:2])


def _year(first: list[str], banner: str | None) -> int | None:
    """The year on which the banner, or failing that the rights and dates, agree."""
    years = set(re.findall(YEAR, banner or "")) or set(DATES.findall("\n".join(first)))
    return int(years.pop()) if len(years) == 1 else None
