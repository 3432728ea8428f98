"""Personas taking turns: debates, and pipelines of fixed steps."""

from labmates.bot.commands import Access, Command, Group, PostButton
from labmates.bot.feature import Feature
from labmates.bot.features.pipelines import catalogue, starting
from labmates.bot.features.pipelines.runs import explained, join_in, resume_run, take_turns

FEATURE = Feature(
    commands=[
        Command(
            "debate",
            "[@PERSONA…] [TURNS] [QUESTION]",
            "Have personas answer one another",
            starting.debate,
            Group.STEERING,
            about_post=True,
            button=PostButton("Debate", rank=5, folded=True),
            shortcut="Debate",
        ),
        Command(
            "run",
            "PIPELINE [@PERSONA…] [QUESTION]",
            "Run a set order of turns, such as peer-review",
            starting.run,
            Group.STEERING,
            about_post=True,
        ),
        Command(
            "pipeline",
            "[NAME]",
            "List the pipelines, or show one",
            catalogue.list_or_show,
            Group.STEERING,
        ),
        Command(
            "pipeline add",
            "[NAME STEPS]",
            "Define or change a pipeline, here or from a YAML file",
            catalogue.add,
            Group.STEERING,
            Access.EDITORS,
            takes_files=True,
        ),
        Command(
            "pipeline remove",
            "NAME",
            "Remove a pipeline",
            catalogue.remove,
            Group.STEERING,
            Access.EDITORS,
        ),
        Command("resume", "RUN", "Go on from a turn that failed", resume_run),
    ],
    jobs=[take_turns],
    takes=join_in,
    explains=explained,
)
