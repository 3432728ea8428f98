"""`/whatif`: a private preview of a persona taking a chosen stance."""

from labmates.bot.commands import Command, Group, PostButton
from labmates.bot.feature import Feature
from labmates.bot.features.whatif.drafts import discard_draft, expired
from labmates.bot.features.whatif.previews import change_choices, explained, publish, what_if

FEATURE = Feature(
    commands=[
        Command(
            "whatif",
            "@PERSONA agree|disagree|question",
            "Preview in private how a persona would take a post",
            what_if,
            Group.STEERING,
            about_post=True,
            button=PostButton("What if…", rank=2),
            shortcut="What if…",
        ),
        Command("whatif post", "[PREVIEW]", "Post your preview as it is", publish, Group.STEERING),
        Command("whatif change", "", "Choose again", change_choices, about_post=True),
    ],
    jobs=[discard_draft],
    due=expired,
    explains=explained,
)
