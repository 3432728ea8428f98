"""LaTeX source as the text that it would print, with mathematics left as typed."""

import re
from collections.abc import Iterator

from pylatexenc import latex2text, latexwalker, macrospec
from pylatexenc.latexencode import unicode_to_latex

from labmates.personas.literature.readers.contents import Block, Contents, Heading, Table, Upload
from labmates.personas.literature.readers.sections import TITLE_LEVEL
from labmates.personas.literature.readers.text import decoded

LEVELS = ["part", "chapter", "section", "subsection", "subsubsection"]
GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
OPTION = r"(?:\[[^\[\]]*+\])?\s*"
CODE = r"\\begin\{(?:verbatim|lstlisting|minted)\}(?P<code>(?s:(?!\\begin\{).)*?)\\end\{\w+\}"
COMMENT = re.compile(
    rf"(?P<link>\\(?:url|href)\{{[^{{}}\n]*+\}})|(?P<kept>\\[\\%]|{CODE})|%.*\n?[ \t]*"
)
DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand\*?|def)\s*\{{?\\([A-Za-z]+)\}}?\s*(?:\[(\d)\]\s*)?{GROUP}"
)
TITLE = re.compile(rf"\\title\s*{OPTION}{GROUP}")
INCLUDED = re.compile(r"\\(?:input|include|subfile|bibliography|addbibresource)\{([^{}\n]+)\}")
LANDMARK = re.compile(
    rf"\\(?P<level>{'|'.join(LEVELS)})\*?\s*{OPTION}(?P<heading>{GROUP})"
    rf"|{CODE}"
    r"|(?P<abstract>\\begin\{abstract\})"
    r"|(?P<references>\\begin\{thebibliography\}(?:\{[^{}]*+\})?)"
    r"|(?P<appendix>\\appendix\b|\\end\{thebibliography\})"
    r"|(?P<hidden>\\begin\{comment\}(?:(?!\\begin\{comment).)*?\\end\{comment\})"
    rf"|\\begin\{{(?:tabular[x*]\}}\{{[^{{}}]*+\}}|(?:tabular|longtable)\}})\s*{OPTION}{GROUP}"
    r"(?P<table>(?:(?!\\begin\{(?:tabular|longtable)).)*?)\\end\{(?:tabular[x*]?|longtable)\}"
    r"|\\(?:begin|end)\{(?:table\*?|center)\}(?:\[[htbpH!]*\])?|\\end\{abstract\}",
    re.DOTALL,
)
VERB = re.compile(r"\\verb\*?([^\w\s])(.{0,200}?)\1")
MULTICOLUMN = re.compile(r"\\multicolumn\s*\{(\d\d?)\}")
CITATIONS = ["cite", "citep", "citet", "citealp", "autocite", "parencite", "textcite"]
LABELS = ["ref", "eqref", "autoref", "cref", "Cref", "bibitem"]
# For each command: its arguments, and what it prints of them.
COMMANDS = {
    **dict.fromkeys(CITATIONS, ("*[[{", "[%(4)s]")),
    **dict.fromkeys(LABELS, ("[{", "[%(2)s]")),
    **dict.fromkeys(["caption", "paragraph", "author"], ("*[{", "\n%(3)s ")),
    **dict.fromkeys(["texttt", "textsf", "mbox"], ("{", "%(1)s")),
    **dict.fromkeys(["multicolumn", "multirow"], ("{{{", "%(3)s")),
    **dict.fromkeys(["SI", "qty"], ("[{{", "%(2)s %(3)s")),
    **dict.fromkeys(["title", "thanks", "includegraphics", "bibliographystyle"], ("[{", "")),
    **dict.fromkeys(["maketitle", "today"], ("", "")),
    "href": ("{{", "%(2)s (%(1)s)"),
    "footnote": ("[{", " [Note: %(2)s]"),
    "url": ("{", "%(1)s"),
    "textless": ("", "<"),
    "textgreater": ("", ">"),
}


def read(upload: Upload) -> Contents:
    """The sections of one source file. Files that it includes are named as unread."""
    source = decoded(upload.name, upload.content)
    upload.check_length(len(source))
    source = _expanded(COMMENT.sub(_uncommented, source), upload)
    printer = _Printer()
    title = printer.text(found[1]) if (found := TITLE.search(source)) else ""
    body = source.split(r"\begin{document}", 1)[-1].partition(r"\end{document}")[0]
    try:
        blocks = [Heading(title, TITLE_LEVEL), *_blocks(body, printer)]
    except RecursionError:
        raise upload.refused("nests its braces too deeply. Send the compiled PDF.") from None
    included = dict.fromkeys(INCLUDED.findall(source))
    unread = tuple(f"{name} is a separate file and was not read" for name in included)
    return Contents(blocks, title, unread=unread)


def _uncommented(match: re.Match[str]) -> str:
    if match["link"]:
        return re.sub(r"(?<!\\)([%&#])", r"\\\1", match["link"]).replace("~", r"\textasciitilde{}")
    # A blank line after a comment still ends the paragraph.
    return match["kept"] or "\n" * match.string.startswith("\n", match.end())


def _expanded(source: str, upload: Upload) -> str:
    """The source with the author's own abbreviations, such as a method's name, written out."""
    own = {name: body for name, arguments, body in DEFINITION.findall(source) if not arguments}
    source = DEFINITION.sub("", source)
    command = re.compile(r"\\([A-Za-z]+)")
    for _ in range(2 if own else 0):  # One abbreviation may use another.
        growth = sum(len(own.get(name, "")) for name in command.findall(source))
        upload.check_length(len(source) + growth)
        source = command.sub(lambda use: own.get(use[1], use[0]), source)
    return source


class _Printer:
    """pylatexenc, taught the commands whose words it would drop or garble."""

    def __init__(self) -> None:
        self._syntax = latexwalker.get_default_latex_context_db()
        specs = [macrospec.MacroSpec(name, takes) for name, (takes, _) in COMMANDS.items()]
        self._syntax.add_context_category("papers", macros=specs, prepend=True)
        printed = latex2text.get_default_latex_context_db()
        texts = [latex2text.MacroTextSpec(name, prints) for name, (_, prints) in COMMANDS.items()]
        printed.add_context_category("papers", macros=texts, prepend=True)
        self._converter = latex2text.LatexNodes2Text(printed, math_mode="verbatim")

    def text(self, source: str) -> str:
        source = VERB.sub(lambda verb: unicode_to_latex(verb[2]), source)
        try:
            text = self._converter.latex_to_text(source, latex_context=self._syntax)
        except LookupError, AttributeError:  # A command lacks an argument, as in many a draft.
            text = source
        paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
        return "\n\n".join(filter(None, paragraphs))


def _blocks(body: str, printer: _Printer) -> Iterator[Block]:
    done = 0
    for mark in LANDMARK.finditer(body):
        if text := printer.text(body[done : mark.start()]):
            yield text
        done = mark.end()
        if mark["level"]:
            yield Heading(printer.text(mark["heading"]), LEVELS.index(mark["level"]))
        elif mark["abstract"] or mark["references"]:
            yield Heading("Abstract" if mark["abstract"] else "References", len(LEVELS))
        elif mark["appendix"]:
            yield Heading("", 0)
        elif mark["code"]:
            yield mark["code"]
        elif mark["table"]:
            rows = re.split(r"\\\\(?:\[[^\[\]]*\])?", mark["table"])
            yield Table([list(_cells(row, printer)) for row in rows])
    yield printer.text(body[done:])


def _cells(row: str, printer: _Printer) -> Iterator[str]:
    row = re.sub(r"\\(?:cmidrule|cline)(?:\(\w*\))?\{[\d-]*\}", "", row)
    for cell in re.split(r"(?<!\\)&", row):
        yield printer.text(cell)
        yield from [""] * (int(span[1]) - 1 if (span := MULTICOLUMN.search(cell)) else 0)
