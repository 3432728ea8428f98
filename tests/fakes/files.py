"""Small real files of each format, made in memory."""

from io import BytesIO
from textwrap import wrap
from zipfile import ZIP_DEFLATED, ZipFile


def make_pdf(pages, *, title="", author="", encrypted=False):
    """A PDF with one string on each page; an empty string gives a scanned page.

    A line that begins with "# " is set large, as a title is.
    """
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>"
        % (len(pages), b" ".join(b"%d 0 R" % (5 + 2 * n) for n in range(len(pages)))),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        b"<</Title<%s>/Author<%s>>>" % (_hex(title, "utf-16"), _hex(author, "utf-16")),
    ]
    for text in pages:
        stream = _page_stream(text)
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"ab" * 32, b"cd" * 32)
    return _pdf_file(objects, lock if encrypted else b"")


def _hex(text, encoding):
    return text.encode(encoding).hex().encode()


def _page_stream(text):
    if not text:
        return b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"
    lines = [short for line in text.splitlines() for short in wrap(line, 100)]
    shown = [
        b"/F %d Tf %d TL <%s> '" % (size, size + 2, _hex(line.removeprefix("# "), "cp1252"))
        for line in lines
        for size in [18 if line.startswith("# ") else 10]
    ]
    return b"BT 50 770 Td " + b"\n".join(shown) + b" ET"


def _pdf_file(objects, trailer):
    pdf, table = bytearray(b"%PDF-1.4\n"), [b"0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        table.append(b"%010d 00000 n \n" % len(pdf))
        pdf += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    start = len(pdf)
    pdf += b"xref\n0 %d\n%s" % (len(table), b"".join(table))
    pdf += b"trailer<</Size %d/Root 1 0 R/Info 4 0 R%s>>\n" % (len(table), trailer)
    return bytes(pdf + b"startxref\n%d\n%%%%EOF\n" % start)


def make_docx(blocks, *, title=None):
    """A Word file. A block is a paragraph, a "# heading", a table's rows, or raw "<w:p>" XML."""
    from docx import Document
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = Document()
    if title:
        document.add_heading(title, 0)
    for block in blocks:
        if isinstance(block, list):
            _fill(document.add_table(len(block), len(block[0])), block)
        elif block.startswith("<w:"):
            body = parse_xml(f"<w:body {nsdecls('w', 'm')}>{block}</w:body>")
            document.element.body.sectPr.addprevious(body[0])
        elif block.startswith("#"):
            marks, text = block.split(" ", 1)
            document.add_heading(text, len(marks))
        else:
            document.add_paragraph(block)
    return _saved(document)


def make_pptx(slides, *, notes=None):
    """A deck. A slide is its title and then texts or tables; `notes` go by slide number."""
    from pptx import Presentation

    deck = Presentation()
    for number, (title, *blocks) in enumerate(slides, 1):
        slide = deck.slides.add_slide(deck.slide_layouts[5])
        slide.shapes.title.text = title
        for row, block in enumerate(blocks, 2):
            box = (0, row * 900_000, 8_000_000, 800_000)
            if isinstance(block, list):
                _fill(slide.shapes.add_table(len(block), len(block[0]), *box).table, block)
            else:
                slide.shapes.add_textbox(*box).text = block
        if notes and number in notes:
            slide.notes_slide.notes_text_frame.text = notes[number]
    return _saved(deck)


def _fill(table, rows):
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            table.cell(row, column).text = value


def _saved(office_file):
    content = BytesIO()
    office_file.save(content)
    return content.getvalue()


def make_xlsx(sheets):
    """A workbook from sheet names and their rows of strings, numbers and None."""
    from xlsxwriter import Workbook

    content = BytesIO()
    with Workbook(content, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def make_zip(members):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def make_picture(kind="PNG"):
    from PIL import Image

    content = BytesIO()
    Image.new("RGB", (8, 8), "teal").save(content, kind)
    return content.getvalue()
