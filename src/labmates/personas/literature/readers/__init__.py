"""Files of each supported format, read into documents."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePosixPath

from labmates.errors import LabmatesError
from labmates.limits import Limits
from labmates.personas.literature.document import Document, Piece
from labmates.personas.literature.readers.contents import Contents, Imprint, Upload
from labmates.personas.literature.readers.formats import picture_type, reader_of
from labmates.personas.literature.readers.pieces import pieces_of

__all__ = ["contents_of", "picture_type", "read"]


def read(name: str, content: bytes, limits: Limits) -> Document:
    """The document in a file, or a `LabmatesError` that says why there is none.

    It blocks, and may run in several threads at once.
    """
    upload = Upload(" ".join(name.split()), content, limits)
    contents = contents_of(upload)
    pieces = tuple(_pieces(contents, upload))
    if not pieces:
        raise upload.refused("has no text in it. Check that it is the right file, and was saved.")
    imprint = contents.imprint or Imprint(year=None, doi=None, arxiv_id=None)
    return Document(
        title=" ".join(contents.title.split())[:300] or PurePosixPath(upload.name).stem,
        authors=contents.authors,
        year=imprint.year,
        doi=imprint.doi,
        arxiv_id=imprint.arxiv_id,
        published=contents.imprint is not None,
        pieces=pieces,
        unread=contents.unread,
    )


def _pieces(contents: Contents, upload: Upload) -> Iterator[Piece]:
    # Cutting can multiply a file: headers are repeated, and the shortest piece is still embedded.
    characters = 0
    for piece in pieces_of(upload.within_limit(contents.blocks)):
        characters += max(len(piece.text), 200)
        upload.check_length(characters)
        yield piece


def contents_of(upload: Upload) -> Contents:
    """A file's blocks, before they are cut into passages."""
    upload.check_size()
    # Each reader imports its own library, which costs up to a fifth of a second.
    reader = import_module(f"{__name__}.{reader_of(upload)}")
    try:
        contents: Contents = reader.read(upload)
    except LabmatesError:
        raise
    except Exception as error:  # The parsers name no closed set of errors for a broken file.
        raise upload.damaged() from error
    return contents
