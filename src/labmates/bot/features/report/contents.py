"""What the report says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from labmates.bot.access import today
from labmates.bot.features.notepad.notes import saved_notes
from labmates.bot.features.notepad.prose import as_markdown
from labmates.bot.features.report.references import References
from labmates.bot.project import Project
from labmates.bot.views import File, counted, escaped, fenced, linked, shortened
from labmates.personas.acts import Status, statuses
from labmates.storage.discussion import posts_of
from labmates.storage.notepad import notepad_at
from labmates.storage.tables.derived import Summary
from labmates.storage.tables.discussion import Act, Issue, Post
from labmates.storage.tables.notepad import Section

LISTED = 12
"""Of each kind of post in an issue, the latest so many."""
_GIST_CHARACTERS = 200


@dataclass(frozen=True)
class Report:
    """The document, and its references for a reference manager."""

    title: str
    markdown: str
    bibtex: str
    references: int


def report_of(project: Project, issues: Sequence[Issue], picture: File | None) -> Report:
    """The proposal, each issue, the map and what was cited. It blocks."""
    references = References(project.records)
    title = "Report" if project.channel.direct else f"Report on #{project.channel.name}"
    blocks = [
        f"# {escaped(title)}",
        f"{today(project)}. Personas are AI colleagues, and summaries are a model's.",
        *_proposal(project),
        *["## Issues"] * bool(issues),
        *(block for issue in issues for block in _issue(project, issue, references)),
    ]
    if picture:
        blocks += ["## Map", f"![{_line(picture.alt)}]({picture.name})"]
    if listed := references.listed():
        blocks += ["## References", *listed, "### BibTeX", fenced(references.bibtex, "bibtex")]
    return Report(title, "\n\n".join(blocks) + "\n", references.bibtex, len(listed))


def _proposal(project: Project) -> Iterator[str]:
    sections, notes = notepad_at(project.records), saved_notes(project.records)
    if sections or notes:
        yield "## Proposal"
    for section in Section:
        saved = notes if section is Section.NOTES else []
        if section in sections or saved:
            yield f"### {section}"
            yield from filter(None, [as_markdown(sections.get(section, ""))])
        for note in saved:
            yield "- " + note.markdown(project).replace("\n", "\\\n  ")


def _issue(project: Project, issue: Issue, references: References) -> Iterator[str]:
    posts = posts_of(project.records, issue.id)
    found = statuses(posts)
    yield f"### {linked(issue.title, project.link_to(issue))}"
    undecided = f"not decided, after {counted(len(posts), 'post')}."
    yield f"**Outcome:** {_line(issue.decision) if issue.decision else undecided}"
    if summary := project.records.first(Summary, Summary.issue_id == issue.id):
        yield _line(summary.text)

    def said(post: Post) -> str:
        gist = _line(post.summary or shortened(post.text, _GIST_CHARACTERS)).rstrip(".")
        stop = "" if gist.endswith(("?", "!", "…")) else "."
        author = linked(post.author_name, project.link_to(post))
        return f"{author}: {gist}{references.marks(post)}{stop}"

    def dispute(post: Post) -> str:
        against = [p for p in posts if p.parent_id == post.id and _is(p, found, Act.REBUT)]
        return "\\\n  ".join([said(post), *(f"Against it, {said(p)}" for p in against[-3:])])

    claims = [p for p in posts if _is(p, found, Act.CLAIM) and p.text != issue.decision]
    kinds = (
        ("Claims that stand", said, claims),
        ("Disputes", dispute, [p for p in posts if found[p.id] is Status.CONTESTED]),
        ("Open questions", said, [p for p in posts if found[p.id] is Status.OPEN]),
        ("Withdrawn", said, [p for p in posts if found[p.id] is Status.WITHDRAWN]),
    )
    for heading, described, chosen in kinds:
        if chosen:
            earlier = [f"- and {len(chosen) - LISTED:,} earlier"] * (len(chosen) > LISTED)
            yield f"#### {heading}"
            yield "\n".join([*(f"- {described(post)}" for post in chosen[-LISTED:]), *earlier])


def _is(post: Post, found: Mapping[int, Status], act: Act) -> bool:
    return post.act is act and found[post.id] is Status.STANDING


def _line(text: str) -> str:
    return escaped(" ".join(text.split()))
