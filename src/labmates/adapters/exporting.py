"""`labmates export`."""

import json
import sys

from labmates.errors import UsageError, did_you_mean
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.export import export
from labmates.storage.tables.projects import ProjectRecord


def print_export(name: str | None) -> None:
    """Write all projects, or the one with this name or channel id, to standard output."""
    with Database.opened(Settings.from_environment()) as database:
        projects = database.across_projects(ProjectRecord)
        chosen = [p for p in projects if name in {None, p.channel}] or [
            p for p in projects if name == p.name
        ]
        if name is not None and not chosen:
            nearest = did_you_mean(name, (project.name for project in projects))
            raise UsageError(f"There is no project {name}.{nearest} Leave out --project for all.")
        if name is not None and len(chosen) > 1:
            channels = ", ".join(project.channel for project in chosen)
            raise UsageError(f"Several projects are called {name}. Give one of {channels}.")
        json.dump(export(database, [project.id for project in chosen]), sys.stdout, indent=1)
    sys.stdout.write("\n")
