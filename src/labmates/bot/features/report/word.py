"""The report's Markdown as a Word document."""

import re
from collections.abc import Mapping, Sequence
from io import BytesIO

from docx import Document
from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from docx.text.run import Run
from markdown_it import MarkdownIt
from markdown_it.token import Token

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDEST, _TALLEST = Cm(15), Cm(19)
_LINK = RGBColor(0x25, 0x63, 0xC9)


def as_docx(markdown: str, title: str, pictures: Mapping[str, bytes]) -> bytes:
    """Headings, paragraphs, bullets, links, code and the named pictures. It blocks."""
    document = Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = _clean(title)[:255], "labmates", ""
    document.styles["Normal"].font.name = "Calibri"
    style, in_list = None, False
    for token in MarkdownIt("js-default").parse(markdown):
        match token.type:
            case "heading_open":
                style = "Title" if token.tag == "h1" else f"Heading{int(token.tag[1]) - 1}"
            case "bullet_list_open" | "bullet_list_close":
                in_list = token.nesting > 0
            case "paragraph_open":
                style = "ListBullet" if in_list else None
            case "fence" | "code_block":
                code = document.add_paragraph().add_run(_clean(token.content).rstrip())
                code.font.name, code.font.size = "Courier New", Pt(8)
            case "inline" if token.children and token.children[0].type == "image":
                _add_picture(document, token.children[0], pictures)
            case "inline":
                paragraph = document.add_paragraph()
                paragraph._p.style = style  # By its id: finding one by name takes 2 ms each time.
                _write(paragraph, token.children or ())
    document.save(saved := BytesIO())
    return saved.getvalue()


def _add_picture(document: WordDocument, image: Token, pictures: Mapping[str, bytes]) -> None:
    shape = document.add_picture(BytesIO(pictures[str(image.attrs["src"])]), width=_WIDEST)
    if shape.height > _TALLEST:
        shape.width, shape.height = Cm(_WIDEST.cm * _TALLEST / shape.height), _TALLEST
    alt = "".join(token.content for token in image.children or ())
    shape._inline.docPr.set("descr", _clean(alt))


def _write(paragraph: Paragraph, inline: Sequence[Token]) -> None:
    bold, address = False, None
    for token in inline:
        match token.type:
            case "strong_open" | "strong_close":
                bold = token.nesting > 0
            case "link_open" | "link_close":
                address = token.attrs.get("href")
            case "softbreak" | "hardbreak":
                paragraph.add_run(" " if token.type == "softbreak" else "\n")
            case _:
                run = paragraph.add_run(_clean(token.content))
                run.bold = bold or None
                if address:
                    _link(paragraph, run, str(address))


def _link(paragraph: Paragraph, run: Run, address: str) -> None:
    """python-docx reads links, but has no call that writes one."""
    target = paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    link = OxmlElement("w:hyperlink", {qn("r:id"): target})
    run.font.color.rgb, run.underline = _LINK, True
    run._r.addprevious(link)
    link.append(run._r)


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub("", text)
