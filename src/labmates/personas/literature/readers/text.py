"""The one place where bytes become text."""

from labmates.errors import LabmatesError


def decoded(name: str, content: bytes) -> str:
    """A UTF-8 file's text, with plain line ends."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise LabmatesError(
            f"{name} is not UTF-8 text. Save it with the UTF-8 encoding "
            "(in Excel, as CSV UTF-8) and send it again."
        ) from None
    if "\0" in text:
        raise LabmatesError(f"{name} holds binary data, not UTF-8 text. Save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
