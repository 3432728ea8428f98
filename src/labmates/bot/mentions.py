"""Finding the handles that a message really addresses."""

import re

# Chat's Markdown is not CommonMark's: a quotation ends with its line, and indenting is not code.
_NOT_ADDRESSING = re.compile(
    r"```.*?(?:```|\Z)|``[^\n]{1,500}?``|`[^`\n]{1,2000}`"
    r"|^[ \t]*>>>.*|^[ \t]*>[^\n]*"
    r'|(?<!\w)"[^"\n]{1,500}"|[“„][^“”\n]{1,500}[”“]|«[^»\n]{1,500}»'
    r"|\[[^\[\]\n]{0,300}\]\([^)\s]{1,2000}\)|\b(?:https?://|www\.)\S+",
    re.DOTALL | re.MULTILINE,
)
_HANDLE = re.compile(
    r"(?<![a-z0-9@+])@([a-z][a-z0-9]*+(?:[_-][a-z0-9]++)*+)(?!@|/\w|\.(?-i:[a-z]{2,})\b)",
    re.IGNORECASE | re.ASCII,
)


def handles_in(text: str) -> list[str]:
    """Each handle once, in order and lower case, but none in code, quotes, links or addresses."""
    if "@" not in text:
        return []
    found = _HANDLE.findall(_NOT_ADDRESSING.sub(" ", text))
    return list(dict.fromkeys(handle.lower() for handle in found))
