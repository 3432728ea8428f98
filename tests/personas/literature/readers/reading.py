from labmates.limits import Limits
from labmates.personas.literature.readers import read

PROSE = "Twelve people slept in the laboratory for a week, and most recalled more words. "


def document(name, content, **limits):
    return read(name, content.encode() if isinstance(content, str) else content, Limits(**limits))


def text_of(document, role=None):
    return "\n".join(piece.text for piece in document.pieces if role in {None, piece.role})


def cited(document):
    return [(piece.heading, piece.text) for piece in document.pieces]
