"""Between plain text and the LaTeX of a BibTeX field."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile

_ESCAPES = {
    **{character: f"\\{character}" for character in "&%$#_"},
    # BibTeX counts even an escaped brace, so one without its partner would break the file.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
}
_SYMBOLS = {"textless": "<", "lt": "<", "textgreater": ">", "gt": ">", "textbar": "|"}
_SYMBOLS |= {"textminus": "−", "textquotedbl": '"', "textunderscore": "_", "sqrt": "√"}
_SYMBOLS |= {"TeX": "TeX", "LaTeX": "LaTeX", "log": "log ", "S": "§", "ne": "≠"}
_SYMBOLS |= {"textalpha": "α", "textbeta": "β", "textgamma": "γ", "upmu": "μ"}
_BETWEEN_ARGUMENTS = {"frac": "/", "href": " "}

# While LaTeX is decoded, private-use characters stand for those that it would take for syntax.
_STAND_INS = {character: chr(0xF8F0 + at) for at, character in enumerate(_ESCAPES)}
_LITERALS = {escape: _STAND_INS[character] for character, escape in _ESCAPES.items()}
_LITERALS |= {character: _STAND_INS[character] for character in "&%#"}
_LITERAL = re.compile("|".join(map(re.escape, _LITERALS)))
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+ ?|.)(?:\{[^{}]*\}|\\[ij]\b|[a-zA-Z])?")
_RESTORED = str.maketrans({stand_in: character for character, stand_in in _STAND_INS.items()})


def escaped(text: str) -> str:
    """LaTeX that prints the text and does nothing else."""
    return re.sub(r"([-`'])(?=\1)", r"\1{}", text.translate(str.maketrans(_ESCAPES)))


def plain(latex: str) -> str:
    """Plain text. Exports leave `%`, `&` and a price's `$` unescaped, and mean them as they are."""
    text = _LITERAL.sub(lambda match: _LITERALS[match[0]], latex)
    text = re.sub(r"\$([^$]{0,80}[\\^_][^$]{0,80})\$|\$(\w)\$|\$", _mathematics, text)
    # The decoder is slow, so it gets only the commands, each with its argument.
    text = _COMMAND.sub(lambda match: _command(match[0]), text)
    text = text.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”")
    return re.sub(r"(?<=\S)~(?=\S)", " ", re.sub("[{}]", "", text)).translate(_RESTORED)


def _mathematics(match: re.Match[str]) -> str:
    formula = match[1] or match[2]
    return f"{{{formula}}}" if formula else _STAND_INS["$"]


@lru_cache(maxsize=4_096)
def _command(latex: str) -> str:
    """What a command prints. The decoder drops some symbols and arguments, and fails on others."""
    from pylatexenc.latex2text import LatexNodes2Text

    name = "".join(takewhile(str.isalpha, latex[1:]))
    argument = latex[1 + len(name) :].removeprefix(" ")
    if name in _SYMBOLS:
        return _SYMBOLS[name] + argument
    if name in _BETWEEN_ARGUMENTS:
        return argument + _BETWEEN_ARGUMENTS[name]
    printed = ""
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        printed = LatexNodes2Text().latex_to_text(latex)
    return printed or (argument if name else "")
