"""Finding one's way about, and the controls of an ordinary exchange."""

from labmates.bot.commands import Access, Command, Group, PostButton
from labmates.bot.feature import Feature
from labmates.bot.features.basics.controls import quiet, reply, retry, show, stop
from labmates.bot.features.basics.guide import list_commands, list_panel
from labmates.bot.features.basics.issues import list_issues, new_issue, reopen_issue

FEATURE = Feature(
    commands=[
        Command(
            "help",
            "[COMMAND]",
            "List the commands, or explain one",
            list_commands,
            Group.BEGINNING,
            Access.ALWAYS,
        ),
        Command(
            "new",
            "TEXT",
            "Open a new issue with a question",
            new_issue,
            Group.BEGINNING,
            takes_files=True,
        ),
        Command(
            "issues", "", "List the issues, and where each stands", list_issues, Group.BEGINNING
        ),
        Command("open", "ISSUE", "Go back to an earlier issue", reopen_issue, Group.BEGINNING),
        Command(
            "reply",
            "TEXT",
            "Reply to a persona's post",
            reply,
            Group.STEERING,
            about_post=True,
            button=PostButton("Reply", rank=1),
        ),
        Command("stop", "", "Stop whatever is running here", stop, Group.STEERING),
        Command(
            "quiet",
            "[off]",
            "Have this issue's personas answer only when mentioned",
            quiet,
            Group.STEERING,
        ),
        Command(
            "panel", "", "List the panel and the other personas", list_panel, Group.LOOKING_INSIDE
        ),
        Command("retry", "REPLY", "Try a failed reply again", retry),
        Command("show", "OFFER", "Show what was kept for one person", show, access=Access.ALWAYS),
    ]
)
