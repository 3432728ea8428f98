"""A use of each feature, in the order in which a group might meet them."""

from itertools import count
from pathlib import Path

from tests.conformance.test_writing import suggesting

PROPOSAL = (Path(__file__).parents[1] / "examples" / "proposal.md").read_bytes()
ROLES = ["Learning Scientist", "Trial Designer", "School Principal"]
SUBJECTS = ["attrition", "budgets", "consent", "dosage", "fatigue", "grading", "housing"]
DRAFT = "Draft: Cities should make buses free, because fares cost more to collect than they raise."


def script(model):
    """Answers where the least that fits a schema would be refused."""
    serial = count()
    issues = [{"title": f"What about {s}?", "description": f"On {s}."} for s in SUBJECTS[:3]]
    panel = [{"name": role, "description": "Doubts.", "why": "Is needed."} for role in ROLES]
    model.on("Agenda", {"issues": issues, "panel": panel})
    model.on("Character", lambda _: {"name": f"Expert {(n := next(serial))}", "handle": f"e{n}"})
    model.on("Answer", lambda _: {"text": f"Consider {SUBJECTS[next(serial) % 7]}."})
    model.on("Hint", {"text": "What do you know already?"})
    model.on("Suggestion", suggesting)


async def tour(lab, timed, round_):
    async def say(name, text=None, expect="", **options):
        return await timed(name, lab.say, text or name, expect=expect, **options)

    await lab.leave_issue()
    await say("Three replies", f"@panel does cohort {round_} need more sites?", "Claim")
    await say("A follow-up", "And if one site withdraws?", "Claim")
    await say("/why", expect="self-rated")
    await say("/quick", "/quick what is a cluster trial?", "Consider")
    preview = await say("/whatif", "/whatif @ethicist question", "Consider")
    await timed("Posting a what-if", lab.press, preview, "Post", expect="Question")
    await say("/debate, four turns", "/debate 4", "Consider")
    await say("/run", "/run question-answer-rebut", "Consider")
    await say("/map, of an issue", "/map")
    await say("/note", "/note TODO count the sites", "Saved")
    await say("/decide", "/decide Use six sites.", "Decided")
    await say("/branch", "/branch Which sites?", "Which sites?")
    for command in ("/help", "/panel", "/persona", "/pipeline", "/memory", "/issues", "/library"):
        await say(command)
    await say("/library search", "/library search nitrate after snow melt", "Nitrogen")
    notes = f"# Site visit {'I' * (round_ + 1)}\n\nThe ward had {round_ + 9} beds.".encode()
    await say("/library add", expect="Added", files={f"visit{round_}.md": notes})
    await say("/library export", expect="papers")

    await lab.leave_issue()
    suggested = await say("/start", expect="attrition", files={"proposal.md": PROPOSAL})
    await timed("Opening three issues", lab.press, suggested, "Confirm", expect="Consider")
    await say("/notepad set", f"/notepad set methodology Randomise {round_ + 8} wards.", "revised")
    await say("/notepad", expect="Randomise")
    await say("/score", expect="Depth")
    await say("/insights", expect="mention")
    await say("/report", expect="covers")
    await say("/map, of the project", "/map project")
    await say("/digest", expect="Digest")

    await lab.leave_issue()
    await say("/meeting start")
    await lab.say("We agreed that Ana writes the protocol by Friday.")
    await say("/meeting end", expect="Minutes")
    await lab.leave_issue()
    await say("/study", "/study ratio", "Alice")
    await say("A lesson's turn", "999", "What do you know")
    await lab.say("I give up")
    await say("/test")
    await say("/progress")
    await lab.leave_issue()
    await say("/write", "/write argument Should buses be free?")
    await lab.say(DRAFT)
    await say("Writing partners", "Is it convincing?", "your ending")
    for command in ("/settings", "/usage", "/export"):
        await say(command)
