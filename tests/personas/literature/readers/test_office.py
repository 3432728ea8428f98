from datetime import date
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from xlsxwriter import Workbook

from tests.fakes.files import make_docx, make_picture, make_pptx, make_xlsx, make_zip
from tests.personas.literature.readers.reading import cited, document, text_of

TABLE = [["group", "mean"], ["nap", "12"]]


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_word_is_cited_by_heading_with_tables_in_place():
    blocks = ["Why?", "# Methods", "Before.", TABLE, "After.", "# References", "Naps, 2019."]
    read = document("d.docx", make_docx(blocks, title="Sleep"))
    assert (read.title, read.published) == ("Sleep", False)
    assert cited(read) == [
        ("Sleep", "Sleep\n\nWhy?"),
        ("Methods", "Methods\n\nBefore.\n\ngroup | mean\nnap | 12\n\nAfter."),
        ("References", "References\n\nNaps, 2019."),
    ]
    assert read.pieces[-1].role == "references"


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (f"<w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins>{run('40')}</w:ins>", "40"),
        (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>", "new"),
        (f"<w:sdt><w:sdtContent>{run('(Naps 2019)')}</w:sdtContent></w:sdt>", "(Naps 2019)"),
        (run("10") + run("3", '<w:vertAlign w:val="superscript"/>'), "10^3"),
        (run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"), "5 μg"),
        (
            (
                "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num>"
                "<m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
            ),
            "(1)/(2)",
        ),
    ],
)
def test_word_reads_as_it_shows_with_changes_accepted(xml, text):
    assert text_of(document("d.docx", make_docx([f"<w:p>{xml}</w:p>"]))) == text


def test_a_bold_line_is_a_heading_and_a_numbered_one_is_no_title():
    read = document("d.docx", make_docx([f"<w:p>{run('Aim 1', '<w:b/>')}</w:p>", "Test it."]))
    assert (read.title, cited(read)) == ("d", [("Aim 1", "Aim 1\n\nTest it.")])


def test_a_footnote_is_read_where_it_is_referred_to():
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    with ZipFile(BytesIO(make_docx([f"<w:p>{run('Naps help.')}{mark}</w:p>"]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    schemas = "http://schemas.openxmlformats.org"
    link = f'<Relationship Id="n" Type="{schemas}/officeDocument/2006/relationships/footnotes"'
    parts["word/_rels/document.xml.rels"] = parts["word/_rels/document.xml.rels"].replace(
        b"</Relationships>", f'{link} Target="footnotes.xml"/></Relationships>'.encode()
    )
    parts["word/footnotes.xml"] = (
        f'<w:footnotes xmlns:w="{schemas}/wordprocessingml/2006/main">'
        f'<w:footnote w:id="2"><w:p>{run("In mice.")}</w:p></w:footnote></w:footnotes>'
    )
    assert text_of(document("d.docx", make_zip(parts))) == "Naps help. [Note: In mice.]"


def test_words_comments_and_pictures_are_named_as_unread():
    draft, content = docx.Document(), BytesIO()
    draft.add_comment(draft.add_paragraph("Naps help.").runs, "Do they?")
    draft.add_picture(BytesIO(make_picture()))
    draft.save(content)
    unread = document("d.docx", content.getvalue()).unread
    assert unread == ("1 picture was not read", "1 comment was not read")


def test_slides_are_cited_by_number_with_their_notes():
    deck = make_pptx(
        [["Sleep", "Why?"], ["Conclusions", TABLE], ["", "Thanks"]], notes={1: "Smile"}
    )
    read = document("d.pptx", deck)
    assert read.title == "Sleep"
    assert cited(read) == [
        ("slide 1", "Sleep\n\nWhy?\n\nSpeaker notes: Smile"),
        ("slide 2", "Conclusions\n\ngroup | mean\nnap | 12"),
        ("slide 3", "Thanks"),
    ]
    assert text_of(read, "conclusion") == read.pieces[1].text


def test_sheets_are_cited_by_name_and_values_read_as_shown():
    rows = [[], [None, "n", "p", "day", "ok"], [None, 12, 0.1 + 0.2, date(2024, 3, 14), True]]
    read = document("d.xlsx", make_xlsx({"Empty": [], "Results": rows}))
    assert cited(read) == [("sheet Results", "n | p | day | ok\n12 | 0.3 | 2024-03-14 | TRUE")]


def test_hidden_sheets_and_uncalculated_formulas_are_named_as_unread():
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        shown, hidden = workbook.add_worksheet("Results"), workbook.add_worksheet("Names")
        shown.write("A1", "total")
        shown.write_formula("A2", "=1+1", value="")
        hidden.write("A1", "private")
        hidden.hide()
    read = document("d.xlsx", content.getvalue())
    assert text_of(read) == "total"
    assert read.unread == (
        "1 uncalculated formula was not read",
        "the hidden sheet Names was not read",
    )
