"""Listing, showing and exporting personas."""

from labmates.bot.features.personas.roster import label_of, named_persona
from labmates.bot.panel import Panel
from labmates.bot.turn import Turn
from labmates.bot.views import Button, File, Message, escaped
from labmates.personas.profile import GROUPS, Profile, starters


async def list_or_show(turn: Turn) -> None:
    """One persona's profile if one is named, else a line for each."""
    if turn.arguments:
        await turn.tell(_card(turn, named_persona(turn)[0]))
        return
    panel = turn.project.panel()
    others = [profile for handle, profile in panel.profiles.items() if handle not in panel.handles]
    paragraphs = [
        f"**{heading}**\n\n" + "\n".join(_line(profile, panel) for profile in profiles)
        for heading, profiles in (("On the panel", panel.members), ("On call", others))
        if profiles
    ]
    await turn.tell(
        Message(
            text="\n\n".join(paragraphs),
            footnotes=(f"`/persona @{panel.handles[0]}` shows one, and lets you change it.",),
            buttons=(Button(label="Add", command="/persona add"),),
        )
    )


async def export(turn: Turn) -> None:
    """Hand over a profile as the file that `/persona import` reads."""
    profile, _ = named_persona(turn)
    file = File(name=f"{profile.handle}.yaml", content=profile.to_yaml().encode())
    text = f"The profile of `@{profile.handle}`. `/persona import` reads it back, in any project."
    await turn.tell(Message(text=text, files=(file,)))


def introduced(profile: Profile) -> str:
    """A persona's name and handle."""
    return f"**{escaped(profile.name)}** `@{profile.handle}`"


def _line(profile: Profile, panel: Panel) -> str:
    starter, model = starters().get(profile.handle), panel.models.get(profile.handle)
    facts = [profile.research_area, "edited" if starter and starter != profile else "", model]
    return f"- {introduced(profile)}: {escaped(' · '.join(filter(None, facts)))}"


def _card(turn: Turn, profile: Profile) -> Message:
    panel, handle = turn.project.panel(), profile.handle
    seated = handle in panel.handles
    groups = (
        "\n".join(f"**{label_of(name)}:** {escaped(getattr(profile, name))}" for name in fields)
        for fields in GROUPS.values()
    )
    model = panel.models.get(handle) or turn.project.services.models.main
    moving = ("Leave panel", "persona leave") if seated else ("Join panel", "persona join")
    actions = [
        ("Edit", "persona edit"),
        ("Memory", "memory"),
        moving,
        ("Model", "persona model"),
        ("Export", "persona export"),
        ("Remove", "persona remove"),
    ]
    buttons = tuple(Button(label=label, command=f"/{name} @{handle}") for label, name in actions)
    return Message(
        text="\n\n".join(
            [f"{introduced(profile)}, {'on the panel' if seated else 'on call'}", *groups]
        ),
        footnotes=(escaped(f"Model {model} · emoji {profile.emoji} · colour {profile.colour}"),),
        buttons=buttons[:3],
        more=buttons[3:],
    )
