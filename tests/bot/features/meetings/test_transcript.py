import io

import docx
import pytest

from labmates.bot.features.meetings.transcript import Remark, read_transcript
from labmates.errors import LabmatesError
from labmates.limits import Limits

FIRST, SECOND = "Here is the plan for spring: we randomise by section.", "Let us meet at 10:30"
THIRD = "I will rerun the power analysis & send it."
TRANSCRIPTS = {
    "zoom.vtt": f"""WEBVTT

1
00:00:03.120 --> 00:00:06.000
Lab Lead: {FIRST}

2
00:00:06.000 --> 00:00:08.000
Lab Lead: {SECOND}

3
00:01:05.000 --> 00:01:09.000
Postdoc (she/her): {THIRD}
""",
    "teams.vtt": f"""WEBVTT

5f1c/12-0
00:00:03.120 --> 00:00:08.000
<v Lab Lead>{FIRST}
{SECOND}</v>

5f1c/13-0
00:01:05.000 --> 00:01:09.000
<v Postdoc (she/her)>{THIRD.replace("&", "&amp;")}</v>
""",
    "meet.SRT": f"""1
00:00:03,120 --> 00:00:08,000
(Lab Lead)
{FIRST}
{SECOND}

2
00:01:05,000 --> 00:01:09,000
(Postdoc (she/her))
{THIRD}
""",
    "zoom.txt": f"""[Lab Lead] 00:00:03
{FIRST}

[Lab Lead] 00:00:06
{SECOND}

[Postdoc (she/her)] 00:01:05
{THIRD}
""",
    "teams.txt": f"""Lab Lead started transcription

Lab Lead   0:03
{FIRST}
{SECOND}

Postdoc (she/her)   1:05
{THIRD}
""",
    "older teams.txt": f"""0:0:3.120 --> 0:0:8.0
Lab Lead
{FIRST} {SECOND}
0:1:5.0 --> 0:1:9.0
Postdoc (she/her)
{THIRD}
""",
    "meet.txt": f"""00:00:03
Lab Lead: {FIRST}
{SECOND}
00:01:05
Postdoc (she/her): {THIRD}
Transcription ended after 00:01:30
This editable transcript was computer generated and might contain errors.
""",
    "typed.txt": f"[0:03] Lab Lead: {FIRST} {SECOND}\nPostdoc (she/her) (1:05): {THIRD}",
}
SAID = [Remark("Lab Lead", "0:03", f"{FIRST} {SECOND}"), Remark("Postdoc (she/her)", "1:05", THIRD)]


def read(name, text, **limits):
    return read_transcript(name, text.encode(), Limits(**limits))


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_every_service_gives_the_same_remarks(name):
    assert read(name, TRANSCRIPTS[name]) == SAID
    assert read(name, "\ufeff\r\n" + TRANSCRIPTS[name].replace("\n", " \r\n")) == SAID
    assert read(name, TRANSCRIPTS[name].replace(" ", "\xa0")) == SAID


@pytest.mark.parametrize("name", ["teams.txt", "older teams.txt", "meet.txt"])
def test_word_files_give_them_too(name):
    document = docx.Document()
    for paragraph in TRANSCRIPTS[name].split("\n\n"):
        document.add_paragraph(paragraph.replace("   ", "\t"))
    document.save(file := io.BytesIO())
    assert read_transcript("meeting.docx", file.getvalue(), Limits()) == SAID


@pytest.mark.parametrize("name", ["zoom.vtt", "meet.SRT"])
def test_captions_saved_as_text_are_still_captions(name):
    assert read("captions.txt", TRANSCRIPTS[name]) == SAID


def test_a_title_and_notes_with_no_speakers_are_kept():
    titled = read("meet.txt", "Lab meeting\n" + TRANSCRIPTS["meet.txt"])
    assert titled == [Remark("", "", "Lab meeting"), *SAID]
    assert read("notes.txt", "We agreed on 40 sections.")[0].text == "We agreed on 40 sections."


def test_one_endless_line_is_cut_into_remarks_and_loses_nothing():
    remarks = read("whisper.txt", "so we said " * 2_000)
    assert max(len(remark.text) for remark in remarks) <= 1_200
    assert " ".join(remark.text for remark in remarks) == ("so we said " * 2_000).strip()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("call.mp4", "sound", "Send VTT, SRT, DOCX or TXT"),
        ("empty.vtt", "", "no speech"),
        ("silent.vtt", "WEBVTT\n", "no speech"),
        ("broken.srt", "not captions", "damaged"),
        ("fake.docx", "text", "not really a DOCX"),
        ("long.txt", "word " * 2_000, "limit of 1 pages"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(LabmatesError, match=cause):
        read(name, text, pages=1)
