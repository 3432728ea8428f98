"""Who said what and when, from the transcripts that Zoom, Teams and Meet save."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PurePosixPath

from labmates.limits import Limits
from labmates.personas.literature import readers
from labmates.personas.literature.readers.contents import Heading, Table, Upload
from labmates.personas.literature.readers.text import decoded

_MAX_REMARK_CHARACTERS = 1_200

_TIME = r"(?P<time>\d\d?:\d\d?(?::\d\d?)?)(?:[.,]\d+)?"
_NAME = r"(?P<name>[^\W\d][^:?!]{0,59}?)"
_TIME_ALONE = re.compile(rf"\[?{_TIME}\]?(?P<range> *--> *[\d:.,]+)?")
_NAME_ABOVE = (
    re.compile(rf"\[{_NAME}\] {_TIME}"),  # Zoom's saved captions.
    re.compile(rf"{_NAME}(?P<gap>\s+){_TIME}"),  # Teams.
    re.compile(rf"\({_NAME}\)"),  # Meet's captions.
)
_NAME_BESIDE = re.compile(
    rf"(?:\[?{_TIME}\]?\s+)?{_NAME}(?: [\[(](?P<late>[\d:]{{4,8}})[\])])?(?::\s+|：)(?P<text>.+)"
)
_SRT = re.compile(r"\d+\s*\n[\d:,]+ --> ")
_NOTICE = re.compile(
    r".{0,60} (started|stopped) transcription|(Transcription|Meeting) ended after [\d:]+.{0,3}"
    r"|This editable transcript was computer generated.*"
)


@dataclass(frozen=True)
class Remark:
    """What one speaker said without a break. The speaker and time are empty if unknown."""

    speaker: str
    time: str
    text: str


def read_transcript(name: str, content: bytes, limits: Limits) -> list[Remark]:
    """The remarks in a VTT, SRT, DOCX or text file. It blocks."""
    upload = Upload(" ".join(name.split()), content, limits)
    suffix = PurePosixPath(upload.name).suffix.lower()
    if suffix == ".docx":
        lines = _word_lines(upload)
    elif suffix in {".vtt", ".srt", ".txt"}:
        lines = _text_lines(upload, suffix)
    else:
        raise upload.refused("is not a transcript that can be read. Send VTT, SRT, DOCX or TXT.")
    if not (remarks := remarks_in(lines)):
        raise upload.refused("has no speech in it. Check that it is the meeting's transcript.")
    return remarks


def remarks_in(lines: Iterable[str]) -> list[Remark]:
    """The remarks in a transcript's lines, where a name stands either above or beside its words."""
    plain = (re.sub(r"\s", " ", line.replace("\t", "  ")).strip() for line in lines)
    kept = [line for line in plain if line and not _NOTICE.fullmatch(line)]
    above = sum(_name_above(line) is not None for line in kept)
    beside = sum(_name_beside(line) is not None for line in kept)
    return list(_joined(_lines_spoken(kept, names_beside=beside > 2 * above)))


def pieces_of(remark: Remark) -> list[Remark]:
    """A remark, cut up if it is too long to point at or to show a model whole."""
    texts = textwrap.wrap(remark.text, _MAX_REMARK_CHARACTERS, break_on_hyphens=False)
    return [Remark(remark.speaker, _clock(remark.time), text) for text in texts]


def _word_lines(upload: Upload) -> Iterator[str]:
    for block in upload.within_limit(readers.contents_of(upload).blocks):
        if isinstance(block, Table):
            yield from (" ".join(row) for row in block.rows)
        elif isinstance(block, Heading | str):
            yield from (block if isinstance(block, str) else block.text).splitlines()


def _text_lines(upload: Upload, suffix: str) -> Iterator[str]:
    upload.check_size()
    text = decoded(upload.name, upload.content).replace("\N{NO-BREAK SPACE}", " ").strip()
    upload.check_length(len(text))
    kind = "vtt" if text.startswith("WEBVTT") else "srt" if _SRT.match(text) else suffix[1:]
    if kind == "txt" or not text:
        yield from text.splitlines()
        return
    import webvtt  # Only captions need it.

    try:
        captions = webvtt.WebVTT.from_buffer(map(str.strip, text.splitlines()), format=kind)
    except webvtt.errors.WebVTTError:
        raise upload.damaged() from None
    if captions.parse_issues:
        raise upload.damaged()
    for caption in captions.captions:
        yield f"[{caption.voice}] {caption.start}" if caption.voice else caption.start
        yield from caption.text.splitlines()


def _lines_spoken(lines: list[str], names_beside: bool) -> Iterator[Remark]:
    speaker = time = ""
    name_is_next = False
    for line in lines:
        if found := _TIME_ALONE.fullmatch(line):
            # Older Teams files put a range, a name and the words on three lines.
            time, name_is_next = found["time"], bool(found["range"]) and not names_beside
        elif name_is_next:
            speaker, name_is_next = line, False
        elif names_beside and (found := _name_beside(line)):
            speaker, time = found["name"], found["time"] or found["late"] or time
            yield Remark(speaker, time, found["text"])
        elif not names_beside and (found := _name_above(line)):
            speaker, time = found["name"], found.groupdict().get("time", time)
        else:
            yield Remark(speaker, time, line)


def _name_above(line: str) -> re.Match[str] | None:
    found = next(filter(None, (pattern.fullmatch(line) for pattern in _NAME_ABOVE)), None)
    # "Let us meet at 10:30" is speech. A name is set further off, or ends in a capitalised word.
    if found and found.groupdict().get("gap") == " ":
        return None if found["name"].partition(" (")[0].split()[-1].islower() else found
    return found


def _name_beside(line: str) -> re.Match[str] | None:
    found = _NAME_BESIDE.fullmatch(line)
    words = found["name"].split() if found else []
    return found if sum(word.islower() for word in words) <= 2 else None


def _joined(lines: Iterable[Remark]) -> Iterator[Remark]:
    """A speaker's run of lines as one remark, or as several if it is long."""
    for _, run in groupby(lines, key=lambda line: line.speaker):
        pieces = (piece for line in run for piece in pieces_of(line))
        remark = next(pieces)
        for line in pieces:
            if len(remark.text) + len(line.text) >= _MAX_REMARK_CHARACTERS:
                yield remark
                remark = line
            else:
                remark = replace(remark, text=f"{remark.text} {line.text}")
        yield remark


def _clock(time: str) -> str:
    """A time as a player shows it: 00:01:05 and 0:1:5 are both 1:05."""
    padded = ":".join(part.zfill(2) for part in time.split(":"))
    return padded.removeprefix("00:" * (padded.count(":") - 1)).removeprefix("0") if time else ""
