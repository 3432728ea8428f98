"""`/persona`: seeing, adding, changing and removing a project's personas."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.personas.adding import add, import_file, keep_imported
from labmates.bot.features.personas.editing import choose_model, edit
from labmates.bot.features.personas.membership import join, leave, remove
from labmates.bot.features.personas.viewing import export, list_or_show

_LOOKING = (
    ("persona", "[@PERSONA]", "List, show, add or change personas", list_or_show),
    ("persona list", "", "List the personas", list_or_show),
    ("persona show", "@PERSONA", "Show a persona's whole profile", list_or_show),
    ("persona export", "@PERSONA", "Get a persona as a YAML file", export),
)
_CHANGING = (
    ("persona add", "[@HANDLE] DESCRIPTION", "Have a persona written from one line", add),
    ("persona edit", "@PERSONA [FIELD TEXT]", "Change a profile, in this project only", edit),
    ("persona model", "@PERSONA [MODEL]", "Give a persona one of the listed models", choose_model),
    ("persona join", "@PERSONA…", "Put personas on the panel", join),
    ("persona leave", "@PERSONA…", "Take personas off the panel", leave),
    ("persona remove", "@PERSONA", "Remove a persona. Its posts stay", remove),
)

FEATURE = Feature(
    commands=[
        *(Command(*row, Group.LOOKING_INSIDE) for row in _LOOKING),
        *(Command(*row, Group.LOOKING_INSIDE, Access.EDITORS) for row in _CHANGING),
        Command(
            "persona import",
            "FILE",
            "Add or replace a persona from a YAML file",
            import_file,
            Group.LOOKING_INSIDE,
            Access.EDITORS,
            takes_files=True,
        ),
        Command(
            "persona keep",
            "IMPORT [@HANDLE]",
            "Settle an imported persona whose handle is taken",
            keep_imported,
            access=Access.EDITORS,
        ),
    ]
)
