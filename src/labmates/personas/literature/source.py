"""A passage with its paper: what a persona is shown, and what it cites."""

from dataclasses import dataclass
from textwrap import shorten

from labmates.personas.literature.works import family_name
from labmates.storage.tables.discussion import Citation
from labmates.storage.tables.library import Extent, Paper, Passage

DRAFT = "the group's own draft"
RETRACTED = "RETRACTED"

_KINDS = {
    Extent.FULL_TEXT: "",
    Extent.ABSTRACT: "; you have only its abstract",
    Extent.TITLE: "; you have only its title, which backs no claim",
}


def short_name(paper: Paper) -> str:
    """A paper as a citation names it: "Keim et al. 2024", or else by its title."""
    return f"{RETRACTED}: " * bool(paper.retracted) + credit(paper)


def shown_title(paper: Paper) -> str:
    """A paper's title, which carries the mark of a retraction wherever it goes."""
    unmarked = paper.retracted and not paper.title.upper().startswith(RETRACTED)
    return f"{RETRACTED}: {paper.title}" if unmarked else paper.title


def credit(paper: Paper) -> str:
    """A paper's authors and year, or what stands in for them."""
    title = shorten(paper.title, 70, placeholder="") or paper.title[:70]
    title += "…" * (len(title) < len(paper.title))
    if paper.draft:
        return f"{title} ({DRAFT})"
    if not paper.authors:
        return f"{title} ({paper.year})" if paper.year else title
    first, *others = (family_name(author) for author in paper.authors)
    names = f"{first} et al." if len(others) > 1 else " and ".join([first, *others])
    return f"{names} {paper.year or 'n.d.'}"


@dataclass(frozen=True)
class Source:
    """Something that can be cited."""

    passage: Passage
    paper: Paper
    path: str | None = None
    """How the graph led to it, if it did."""

    @property
    def kind(self) -> str:
        """What a persona is told of its standing."""
        if self.paper.draft:
            return DRAFT
        standing = f"{RETRACTED}, and so no evidence" if self.paper.retracted else "published"
        return standing + _KINDS[self.paper.extent]

    @property
    def location(self) -> str | None:
        """Its page, or else its heading, slide or sheet."""
        return f"p. {self.passage.page}" if self.passage.page else self.passage.heading

    @property
    def reference(self) -> str:
        """Such as "Keim et al. 2024, p. 4"."""
        return ", ".join(filter(None, (short_name(self.paper), self.location)))

    def citation(self) -> Citation:
        """A copy for a post to keep, whatever later happens to the paper."""
        return Citation(
            paper_id=self.paper.id,
            title=self.paper.title,
            source=self.reference,
            page=self.passage.page,
            heading=self.passage.heading,
            passage=self.passage.text,
            extent=self.paper.extent,
            path=self.path,
        )
