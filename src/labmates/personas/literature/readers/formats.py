"""Which reader a file needs, judged by its name and checked against its bytes."""

import re
import zlib
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from labmates.limits import MEGABYTE
from labmates.personas.literature.readers.contents import Upload

READERS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".pptx": "slides",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".md": "markdown",
    ".markdown": "markdown",
    ".rmd": "markdown",
    ".qmd": "markdown",
    ".tex": "latex",
    ".txt": "plain",
    ".text": "plain",
}
OFFICE_FOLDERS = {"word/": ".docx", "ppt/": ".pptx", "xl/": ".xlsx"}
BINARY_READERS = {"pdf", "word", "slides", "workbook"}
SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], "DOCX or PDF"),
    **dict.fromkeys([".ppt", ".odp", ".key"], "PPTX or PDF"),
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], "XLSX or CSV"),
}
PICTURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF.{4}WEBP",
}
# Office keeps both its old formats and its password-protected files in this container.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def picture_type(name: str, content: bytes) -> str | None:
    """The media type of a PNG, JPEG, GIF or WebP picture, unless it is named as a document."""
    if _suffix(name) in READERS:
        return None
    return _picture(content)


def reader_of(upload: Upload) -> str:
    """The name of the module that reads this file."""
    if not upload.content:
        raise upload.refused("is empty. Check that it was saved, and send it again.")
    suffix = _suffix(upload.name)
    if suffix in SAVE_AS:
        raise upload.refused(f"is in a format that cannot be read. Save it as {SAVE_AS[suffix]}.")
    named, real = READERS.get(suffix), _real_suffix(upload)
    if real and named not in {None, READERS[real]}:
        raise upload.refused(f"is really a {real[1:].upper()} file. Rename it to end in {real}.")
    if real:
        return READERS[real]
    if named is None:
        raise upload.refused(
            "is not a kind of file that can be read. "
            "Send PDF, DOCX, PPTX, XLSX, CSV, Markdown, LaTeX or plain text (.txt)."
        )
    if named in BINARY_READERS or _picture(upload.content):
        raise upload.refused(_mislabelled(upload.content, suffix[1:].upper()))
    return named


def _suffix(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()


def _picture(content: bytes) -> str | None:
    return next(
        (kind for kind, start in PICTURES.items() if re.match(start, content, re.DOTALL)), None
    )


def _real_suffix(upload: Upload) -> str | None:
    if upload.content.startswith(b"PK\x03\x04"):
        names = _members(upload)
        kinds = (kind for folder, kind in OFFICE_FOLDERS.items() if folder in names)
        return next(kinds, None)
    # PDF viewers accept up to a kilobyte of anything before the header.
    start = upload.content.find(b"%PDF-", 0, 1024)
    return ".pdf" if start == 0 or (start > 0 and _suffix(upload.name) == ".pdf") else None


def _members(upload: Upload) -> set[str]:
    """The top folders of a zip archive that is sound, and small enough to unpack."""
    try:
        with ZipFile(BytesIO(upload.content)) as archive:
            upload.check_unpacked(sum(member.file_size for member in archive.infolist()))
            _check_stated_sizes(archive)
            return {name.partition("/")[0] + "/" for name in archive.namelist()}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise upload.damaged() from error


def _check_stated_sizes(archive: ZipFile) -> None:
    for member in archive.infolist():
        if member.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
            raise BadZipFile("Office does not use this compression")
        # zipfile stops at the stated size, where other parsers go on: ask for one byte more.
        member.file_size += 1
        with archive.open(member) as part:
            size = sum(map(len, iter(lambda: part.read(MEGABYTE), b"")))
        if size == member.file_size:
            raise BadZipFile("a member is larger than it says")


def _mislabelled(content: bytes, kind: str) -> str:
    if picture := _picture(content):
        return f"is really a picture. Rename it to end in .{picture.removeprefix('image/')}."
    if content.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            return "is protected by a password. Save a copy without one, and send that."
        return f"is really in an old Office format. Open it and save it as {kind}."
    if re.search(rb"<!doctype html|<html", content[:1024], re.IGNORECASE):
        return f"is really a web page, perhaps a log-in page. Download the {kind} itself."
    return f"is not really a {kind} file. Give it its right ending, or export it again as {kind}."
