"""Personas taking turns: debates, and pipelines of fixed steps."""

from labmates.bot.commands import Command
from labmates.bot.feature import Feature
from labmates.bot.features.pipelines.runs import join_in, resume_run, take_turns

FEATURE = Feature(
    commands=[Command("resume", "RUN", "Go on from a turn that failed", resume_run)],
    jobs=[take_turns],
    takes=join_in,
)
