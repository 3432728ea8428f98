from labmates.bot.features.meetings.minutes import Entry
from labmates.bot.features.meetings.transcript import Remark
from labmates.bot.features.meetings.wording import by_wording


def test_decisions_actions_and_questions_are_told_by_their_wording():
    said = [
        "Morning. Have we decided on the design? So we agreed to randomise.",
        "- Decision: forty sections",
        "I’ll rerun the analysis. I will not be in on Monday. It will rain.",
        "TODO: Technician to book the room",
        "Open question: who pays?",
    ]
    minutes = by_wording({f"N{n}": Entry(Remark("Postdoc", "", s)) for n, s in enumerate(said, 1)})

    assert [(point.text, point.source) for point in minutes.decisions] == [
        ("So we agreed to randomise.", "N1"),
        ("forty sections", "N2"),
    ]
    assert [(action.owner, action.text) for action in minutes.actions] == [
        ("Postdoc", "I'll rerun the analysis."),
        ("Technician", "Technician to book the room"),
    ]
    assert [point.text for point in minutes.questions] == ["who pays?"]
    assert [topic.title for topic in minutes.issues] == ["who pays?"]
