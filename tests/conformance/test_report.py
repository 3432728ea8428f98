"""The project as a document."""

from io import BytesIO

from docx import Document

from tests.conformance.papers import TUTORING


async def test_the_report_has_the_proposal_outcomes_map_and_only_what_was_cited(lab):
    assert "nothing to report" in (await lab.say("/report")).text
    await lab.say("/notepad set motivation Many fail <b>badly</b> ![x](http://example.org/x.png)")
    await lab.say("/library add", files={"uncited.md": b"# Uncited Narwhals\n\nThey have tusks."})
    await lab.say("@statistician is it sound?", files={"study.pdf": TUTORING})
    claim = lab.posts()[-1]
    lab.model.on("Answer", {"act": "REBUT", "parent": "P2", "summary": "It is confounded"})
    await lab.say("@skeptic do you agree?")
    await lab.say("/decide Randomise by section.")
    files = (await lab.say("/report")).files

    document = Document(BytesIO(files["report.docx"]))
    in_word = "\n".join(paragraph.text for paragraph in document.paragraphs)
    assert "Many fail <b>badly</b> ![x](http://example.org/x.png)" in in_word
    assert len(document.inline_shapes) == 1
    for text in (in_word, files["report.md"].decode()):
        assert "Randomise by section." in text
        assert (
            text.index("Disputes") < text.index(claim["summary"]) < text.index("It is confounded")
        )
        assert "Narwhals" not in text
    assert b"Peer Tutoring" in files["references.bib"]
