import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labmates.errors import LabmatesError
from labmates.personas.literature.readers import picture_type
from tests.fakes.files import make_docx, make_pdf, make_picture, make_pptx, make_xlsx, make_zip
from tests.personas.literature.readers.reading import document, text_of

PDF, DOCX = make_pdf(["Naps help."]), make_docx(["Naps help."])
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
BOMB = make_zip({"word/document.xml": bytes(3_000_000)})
REFUSALS = {
    "scan.pdf": (make_pdf(["", ""]), "no text layer. Run it through OCR"),
    "locked.pdf": (make_pdf(["a"], encrypted=True), "protected by a password"),
    "locked.docx": (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "by a password"),
    "empty.pdf": (b"", "is empty"),
    "blank.txt": (b" \n\n", "has no text"),
    "blank.docx": (make_docx([]), "has no text"),
    "blank.xlsx": (make_xlsx({"Sheet": []}), "has no text"),
    "cut.pdf": (PDF[:60], "is damaged"),
    "cut.docx": (DOCX[:999], "is damaged"),
    "hollow.xlsx": (make_zip({"xl/workbook.xml": "<"}), "is damaged"),
    "word.pdf": (DOCX, "really a DOCX file. Rename it"),
    "paper.txt": (PDF, "really a PDF file. Rename it"),
    "login.pdf": (b"<!DOCTYPE html><html>", "really a web page"),
    "photo.pdf": (make_picture(), "really a picture"),
    "words.pdf": (b"Naps help.", "not really a PDF"),
    "renamed.xlsx": (OLD_OFFICE, "old Office format"),
    "old.doc": (OLD_OFFICE, "Save it as DOCX or PDF"),
    "all.zip": (make_zip({"a.txt": "a"}), "Send PDF, DOCX"),
    "latin.csv": ("café".encode("cp1252"), "not UTF-8"),
    "binary.txt": (b"a\0b", "binary data"),
    "quote.csv": (b'a,b\n1,"2\n3,4\n', "in row 2 that is never closed"),
    "large.txt": (b"a" * 1_000_001, "limit of 1 MB"),
    "long.pdf": (make_pdf(["a"] * 4), "4 pages, over the limit of 3"),
    "long.pptx": (make_pptx([["a"]] * 4), "4 slides, over the limit of 3"),
    "long.csv": (b"a,b\n" * 5_000, "more text than the limit of 3 pages"),
    "long.docx": (make_docx(["a" * 16_000]), "more text than the limit of 3 pages"),
    "crumbs.md": (b"# a\nb\n" * 100, "more text than the limit of 3 pages"),
    "bomb.docx": (BOMB, "unpacks to over the limit of 2 MB"),
    "understated.docx": (
        BOMB.replace((3_000_000).to_bytes(4, "little"), (30).to_bytes(4, "little")),
        "is damaged",
    ),
    "bomb.pdf": (PDF + b"stream\n" + zlib.compress(bytes(3_000_000)), "unpacks to over"),
    "sparse.xlsx": (make_xlsx({"S": [[1], *[[]] * 999, [None] * 999 + [1]]}), "unpacks to over"),
    "repeats.xlsx": (make_xlsx({"S": [["a" * 30_000]] * 100}), "unpacks to over"),
    "bomb.tex": (rb"\def\a{" + rb"\a" * 999 + rb"}\a\a\a\a\a\a\a\a\a", "more text than"),
    "deep.tex": (b"{" * 5_000, "nests its braces too deeply"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_is_one_line_with_the_cause_and_the_fix(name):
    content, cause = REFUSALS[name]
    with pytest.raises(LabmatesError, match=f"^{name} .*{cause}") as refusal:
        document(name, content, file_mb=1, unpacked_mb=2, pages=3)
    assert "\n" not in str(refusal.value)


def test_a_download_with_no_ending_is_known_by_its_content():
    assert text_of(document("2004.07180v4", PDF)) == text_of(document("x", DOCX)) == "Naps help."


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, len(PDF)), st.binary(max_size=8))
def test_a_corrupted_pdf_is_read_or_refused(at, noise):
    try:
        outcome = document("a.pdf", PDF[:at] + noise + PDF[at + 8 :]).pieces
    except LabmatesError as refusal:
        outcome = str(refusal).startswith("a.pdf ")
    assert outcome


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_picture_is_known_by_its_content(kind):
    assert picture_type("image.png", make_picture(kind)) == f"image/{kind.lower()}"


def test_other_files_are_not_pictures():
    assert picture_type("image.png", PDF) is None
    assert picture_type("notes.txt", b"GIF89a is a format") is None


def test_no_parser_is_imported_before_it_is_needed():
    script = "import sys, labmates.personas.literature.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pypdfium2", "docx", "pptx", "python_calamine", "pylatexenc"} & set(loaded)
