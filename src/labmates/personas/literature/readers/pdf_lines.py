"""The lines of text on a PDF's pages, each with the type that it is set in."""

import ctypes
import math
import re
import threading
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace

import pypdfium2 as pdfium
from pypdfium2 import raw

from labmates.personas.literature.readers.contents import Upload

PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents.
LINE_END_HYPHEN = "\ufffe"
SPLIT_WORD = re.compile(rf"(?<!\w)(\w*+){LINE_END_HYPHEN}(?=(\w*))")
NOT_A_LETTER = re.compile(r"[\x00-\x1f\ue000-\uf8ff\ufffd]")
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


@dataclass(frozen=True)
class Line:
    """A printed line, joined to the next where a word is split between them."""

    text: str
    size: float
    font: str


@dataclass(frozen=True)
class Printed:
    """What a PDF shows."""

    pages: list[list[Line]]
    scanned: list[int]
    """The numbers of the pages that show something, but not as text."""
    metadata: dict[str, str]


def printed(upload: Upload) -> Printed:
    """Every page's lines, in the order in which the file draws them."""
    _check_streams(upload)
    pages, scanned, characters = [], [], 0
    with PDFIUM, closing(_opened(upload)) as pdf:
        upload.check_pages(len(pdf))
        for index in range(len(pdf)):
            with closing(pdf[index]) as page:
                lines = _legible(list(_lines(page.get_textpage())))
                if _is_scan(page, lines):
                    scanned.append(index + 1)
            pages.append(lines)
            characters += sum(len(line.text) for line in lines)
            upload.check_length(characters)
        metadata = {key: _metadata(pdf, key) for key in ("Title", "Author", "Subject")}
    return Printed(_rejoined(pages), scanned, metadata)


def _opened(upload: Upload) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(upload.content)
    except pdfium.PdfiumError as error:
        if error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}:
            raise upload.refused(
                "is protected by a password. Save a copy without one, and send that."
            ) from None
        raise


def _metadata(pdf: pdfium.PdfDocument, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeDecodeError:  # A garbled field is no reason to refuse the pages.
        return ""


def _check_streams(upload: Upload) -> None:
    """Refuse a compression bomb, which PDFium would unpack whole. It leaves pictures packed."""
    content, size = upload.content, 0
    for stream in re.finditer(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])", content):
        dictionary = content[max(0, stream.start() - 400) : stream.start()].rpartition(b"obj")[2]
        if re.search(rb"/Subtype\s*/Image", dictionary):
            continue
        inflater = zlib.decompressobj()
        for start in range(stream.end(), len(content), 4096):
            try:
                size += max(len(inflater.decompress(content[start : start + 4096])), 1024)
            except zlib.error:  # Encrypted, or packed in another way.
                break
            upload.check_unpacked(size)
            if inflater.eof:
                break


def _legible(lines: list[Line]) -> list[Line]:
    """The lines, or none if their fonts do not say which letters they draw."""
    text = "".join(line.text for line in lines)
    return [] if len(NOT_A_LETTER.findall(text)) > len(text) / 4 else lines


def _is_scan(page: pdfium.PdfPage, lines: list[Line]) -> bool:
    if not lines:
        return bool(raw.FPDFPage_CountObjects(page))
    # Archives stamp a line of real text, such as the download date, on their scans.
    if sum(len(line.text) for line in lines) > 200:
        return False
    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1)
    boxes = (picture.get_bounds() for picture in pictures)
    most = 0.7 * page.get_width() * page.get_height()
    return any((right - left) * (top - bottom) > most for left, bottom, right, top in boxes)


def _lines(page: pdfium.PdfTextPage) -> Iterator[Line]:
    offset = 0
    for line in page.get_text_range().split("\r\n"):
        length = len(line.encode("utf-16-le")) // 2  # PDFium counts in UTF-16 units.
        if text := " ".join(line.translate(LIGATURES).split()):
            # The middle of three samples passes over a drop capital or a footnote mark.
            places = (0, len(line) // 2, len(line.rstrip()) - 1)
            samples = (offset + at - (at > 0 and line[at] == " ") for at in places)
            yield Line(text, *sorted(_type_at(page, sample) for sample in samples)[1])
        offset += length + 2


def _type_at(page: pdfium.PdfTextPage, offset: int) -> tuple[float, str]:
    index = raw.FPDFText_GetCharIndexFromTextIndex(page.raw, offset)
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(page.raw, index, matrix)
    raw.FPDFText_GetFontInfo(page.raw, index, font, len(font), None)
    # Some typesetters use a one-point font and scale it.
    size = raw.FPDFText_GetFontSize(page.raw, index) * math.hypot(matrix.c, matrix.d)
    return round(size, 1), font.value.decode("latin-1").rpartition("+")[2]


def _rejoined(pages: list[list[Line]]) -> list[list[Line]]:
    """Line-end hyphens dropped from sys-tems but kept in component-based.

    The two look the same, so the document's spelling elsewhere decides.
    """
    text = " ".join(line.text for page in pages for line in page).casefold()
    words = set(re.findall(rf"[\w{LINE_END_HYPHEN}-]+", text))
    compounds = set(re.findall(r"(?<!\w)(\w++)-(?=(\w+))", text))

    def joined(split: re.Match[str]) -> str:
        before, after = split[1].casefold(), split[2].casefold()
        is_one_word = split[2][:1].islower() or (split[1] + split[2]).isupper()
        are_two_words = min(len(before), len(after)) > 3 and {before, after} <= words
        is_compound = (before, after) in compounds or are_two_words or not is_one_word
        return split[1] + "-" * (is_compound and before + after not in words)

    return [
        [replace(line, text=SPLIT_WORD.sub(joined, line.text)) for line in page] for page in pages
    ]
