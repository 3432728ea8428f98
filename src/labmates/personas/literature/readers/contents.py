"""What the reader of one format is given, and what it hands back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from labmates.errors import LabmatesError
from labmates.limits import MEGABYTE, Limits

# A dense printed page, by which files that have no pages are held to the limit on pages.
PAGE_CHARACTERS = 5_000


@dataclass(frozen=True)
class Place:
    """The start of a PDF's page, or of a slide or sheet, which is cited by its label."""

    page: int | None = None
    label: str | None = None


@dataclass(frozen=True)
class Heading:
    """The start of a section, which runs to the next heading of its level or a lower number."""

    text: str
    level: int = 1


@dataclass(frozen=True)
class Table:
    """Rows of cells, as saved: perhaps with a title above the header, and with empty rows."""

    rows: Sequence[Sequence[str]]


Block = Place | Heading | Table | str


@dataclass(frozen=True)
class Imprint:
    """What a publisher or an archive printed on a paper."""

    year: int | None
    doi: str | None
    arxiv_id: str | None


@dataclass(frozen=True)
class Contents:
    """A file's blocks in reading order; a string is a paragraph."""

    blocks: Sequence[Block]
    title: str = ""
    authors: tuple[str, ...] = ()
    imprint: Imprint | None = None
    unread: tuple[str, ...] = ()


@dataclass(frozen=True)
class Upload:
    """A file as it was sent, and the limits that it must keep to."""

    name: str
    content: bytes
    limits: Limits

    def refused(self, reason: str) -> LabmatesError:
        """The error whose line is the file's name and then the reason."""
        return LabmatesError(f"{self.name} {reason}")

    def damaged(self) -> LabmatesError:
        """The error for a file that its parser cannot follow."""
        return self.refused("is damaged or incomplete. Download or save it again, and resend it.")

    def check_size(self) -> None:
        """Refuse a file that is too large as it was sent."""
        if len(self.content) > self.limits.file_mb * MEGABYTE:
            raise self.refused(f"is over the limit of {self.limits.file_mb} MB. Send a part of it.")

    def check_pages(self, count: int, unit: str = "pages") -> None:
        """Refuse a file with too many pages or slides."""
        if count > self.limits.pages:
            raise self.refused(
                f"has {count:,} {unit}, over the limit of {self.limits.pages:,}. Send a part of it."
            )

    def check_length(self, characters: int) -> None:
        """Refuse more text than the allowed pages would hold."""
        if characters > self.limits.pages * PAGE_CHARACTERS:
            raise self.refused(
                f"has more text than the limit of {self.limits.pages:,} pages. Send a part of it."
            )

    def check_unpacked(self, size: int) -> None:
        """Refuse a file that grows too large when it is opened."""
        if size > self.limits.unpacked_mb * MEGABYTE:
            raise self.refused(
                f"unpacks to over the limit of {self.limits.unpacked_mb} MB. Send a part of it."
            )

    def within_limit(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """The blocks, until there has been too much text."""
        characters = 0
        for block in blocks:
            if isinstance(block, Table):
                characters += sum(len(cell) + 1 for row in block.rows for cell in row)
            elif not isinstance(block, Place):
                characters += len(block if isinstance(block, str) else block.text)
            self.check_length(characters)
            yield block


def not_read(counts: Mapping[str, int]) -> tuple[str, ...]:
    """Lines such as "2 charts were not read", from how many of each thing a file holds."""
    return tuple(
        f"1 {thing} was not read" if count == 1 else f"{count} {thing}s were not read"
        for thing, count in counts.items()
        if count
    )
