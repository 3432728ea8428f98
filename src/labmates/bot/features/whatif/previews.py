"""Asking for a what-if, and posting one."""

from dataclasses import replace

from labmates.bot.access import spend
from labmates.bot.conversation import think_over
from labmates.bot.features.whatif.drafts import as_draft, from_draft
from labmates.bot.posing import post_to_steer
from labmates.bot.posting import deliver, message_for
from labmates.bot.project import Project
from labmates.bot.replies import dossier_for
from labmates.bot.turn import Turn
from labmates.bot.views import MAX_CHOICES, Button, Choice, Form, Input, Message, escaped
from labmates.errors import UsageError, did_you_mean
from labmates.personas.acts import is_legal, states_something
from labmates.personas.dossier import Note
from labmates.personas.profile import Profile
from labmates.personas.prompts import direction
from labmates.personas.reply import Assignment, compose
from labmates.storage.discussion import add_post
from labmates.storage.tables.discussion import Act, Issue, Post
from labmates.storage.tables.projects import Person
from labmates.storage.tables.steering import WhatIf

STANCES = {"agree": Act.SUPPORT, "disagree": Act.REBUT, "question": Act.QUESTION}
_STANCE_OF = {act: stance for stance, act in STANCES.items()}
_EARLIER_DRAFTS = 3


async def what_if(turn: Turn) -> None:
    """Preview in private how a persona would agree with a post, disagree or question it."""
    target = post_to_steer(turn)
    persona, stance = _choices(turn)
    if not (persona and stance):
        await turn.show_form(_form(turn.project, target, persona, stance))
        return
    if target.speaker == persona.handle and not turn.named_post():
        # Of a panel's answers, it is chance whose came last.
        beside = Post.parent_id == target.parent_id, Post.author != persona.handle
        target = turn.records.last(Post, *beside, Post.person_id.is_(None)) or target
    _require_legal(persona, stance, target)
    if not (asked := turn.records.first(WhatIf, WhatIf.key == turn.key)):
        await spend(turn, 1)
        with turn.working():
            async with turn.project.stoppable(target.issue_id):
                post = await _imagined(turn, target, persona, stance)
        if not turn.records.get(Post, target.id):
            raise UsageError("That post has just been deleted. Choose another.")
        asked = WhatIf(
            key=turn.key, person_id=turn.person.id, issue_id=target.issue_id, draft=as_draft(post)
        )
        turn.records.add(asked)
    if asked.draft:
        await turn.tell(_preview(turn.project, asked.id, from_draft(asked.draft), persona))


async def change_choices(turn: Turn) -> None:
    """The form again, with a preview's choices filled in."""
    await turn.show_form(_form(turn.project, post_to_steer(turn), *_choices(turn)))


async def publish(turn: Turn) -> None:
    """Post a preview exactly as it was shown. Of two presses, one counts."""
    records, own = turn.records, WhatIf.person_id == turn.person.id
    asked = records.last(WhatIf, own, *([WhatIf.id == turn.number()] if turn.arguments else []))
    if asked and asked.posted_by not in {None, turn.key}:
        raise UsageError("That what-if has been posted already.")
    if asked and asked.draft:
        post = from_draft(asked.draft)
        turn.project.panel().persona(post.author)  # It may have been removed since.
        with records.atomically():
            if records.change(asked, WhatIf.draft.is_not(None), draft=None, posted_by=turn.key):
                records.change(asked, post_id=add_post(records, post).id)
    posted = asked and records.get(Post, asked.post_id)
    if not (posted and (issue := records.get(Issue, posted.issue_id))):
        raise UsageError("That preview has expired, or is not yours. Ask again with /whatif.")
    await deliver(turn.project, issue, posted, turn.project.panel().persona(posted.author))
    await think_over(turn.project, posted)


def explained(project: Project, post: Post) -> list[str]:
    """That a stance was chosen for the persona, which bears on how much it means."""
    asked = project.records.first(WhatIf, WhatIf.post_id == post.id)
    person = asked and project.records.get(Person, asked.person_id)
    return [f"{escaped(person.name)} chose this stance for it, as a what-if."] if person else []


def _choices(turn: Turn) -> tuple[Profile | None, str | None]:
    """The persona and the stance, typed in either order or sent by the form."""
    words = list(turn.values.values()) if turn.values else turn.arguments.split()
    panel, personas, stances = turn.project.panel(), [], []
    for word in filter(None, (word.lower().strip(",.:;!?") for word in words)):
        if word.removesuffix("s") in STANCES:
            stances.append(word.removesuffix("s"))
        elif word.startswith("@") or word in panel.profiles:
            personas.append(panel.persona(word))
        else:
            raise turn.misuse(f"{word[:40]} is not a stance.{did_you_mean(word, STANCES)}")
    if len(personas) > 1 or len(stances) > 1:
        raise turn.misuse("A what-if has one persona and one stance.")
    return next(iter(personas), None), next(iter(stances), None)


def _require_legal(persona: Profile, stance: str, target: Post) -> None:
    if is_legal(STANCES[stance], persona.handle, target, {}):
        return
    if target.speaker == persona.handle:
        raise UsageError(
            f"That is {persona.name}'s own post. Choose another persona, or another post."
        )
    raise UsageError(
        f"That post takes no position to {stance} with. Question it, or choose another post."
    )


async def _imagined(turn: Turn, target: Post, persona: Profile, stance: str) -> Post:
    project, act = turn.project, STANCES[stance]
    model = project.panel().models.get(persona.handle)
    dossier = await dossier_for(project, turn.need_issue(), target, [persona])
    passed_over = _passed_over(turn, (target.id, persona.handle, act))
    small = (await project.services.models.get(model)).small
    asked = direction("stances", stance, small=small, again=bool(passed_over))
    return await compose(
        project.generator,
        project.library,
        replace(dossier, notes=[*dossier.notes, *passed_over]),
        Assignment(persona, model, acts=[act], parents={act: [target.id]}, direction=asked),
    )


def _passed_over(turn: Turn, choices: tuple[int, str, Act]) -> list[Note]:
    """This person's earlier drafts with the same choices, so that regenerating gives a new one."""
    own = WhatIf.person_id == turn.person.id, WhatIf.issue_id == turn.need_issue().id
    earlier = turn.records.all(WhatIf, *own, order=WhatIf.id.desc(), limit=_EARLIER_DRAFTS)
    drafts = [from_draft(asked.draft) for asked in earlier if asked.draft]
    lines = [f"- {d.summary}" for d in drafts if (d.parent_id, d.author, d.act) == choices]
    about = "your drafts that were passed over"
    return [Note(about, "\n".join(lines), personal=True)] if lines else []


def _preview(project: Project, what_if_id: int, post: Post, persona: Profile) -> Message:
    shown = message_for(project, post, persona)
    choices = f"#{post.parent_id} @{persona.handle} {_STANCE_OF[post.act or Act.SUPPORT]}"
    return shown.model_copy(
        update={
            "kind": "preview",
            "label": f"{shown.label} · a what-if, not posted",
            "record": {name: value for name, value in shown.record.items() if name != "id"},
            "buttons": (
                Button(label="Post", command=f"/whatif post {what_if_id}", style="primary"),
                Button(label="Regenerate", command=f"/whatif {choices}"),
                Button(label="Change…", command=f"/whatif change {choices}"),
            ),
        }
    )


def _form(project: Project, target: Post, persona: Profile | None, stance: str | None) -> Form:
    panel = project.panel()
    first = [persona.handle] if persona else [h for h in panel.handles if h != target.speaker]
    handles = list(dict.fromkeys([*first, *panel.handles, *panel.profiles]))[:MAX_CHOICES]
    personas = tuple(Choice(value=handle, label=panel.names[handle]) for handle in handles)
    stances = tuple(Choice(value=name, label=name.title()) for name in STANCES)
    return Form(
        title="What if…",
        command=f"/whatif #{target.id}",
        inputs=(
            Input(
                name="persona", label="Persona", kind="choice", choices=personas, value=handles[0]
            ),
            Input(
                name="stance",
                label="Stance",
                kind="choice",
                choices=stances,
                value=stance or ("disagree" if states_something(target) else "question"),
                hint="Only you see the answer, until you post it",
            ),
        ),
        submit="Preview",
        one_line=f"/whatif #{target.id} @PERSONA {'|'.join(STANCES)}",
    )
