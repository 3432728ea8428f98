"""The `labmates` command. Each subcommand imports what it needs, so that `--help` is instant."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from labmates.errors import LabmatesError, UsageError

app = typer.Typer(
    help="A panel of AI colleagues for Slack, Discord and the terminal.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Project = Annotated[str, typer.Option(metavar="NAME", help="The project to work in.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"labmates {version('labmates')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@app.command()
def ask(
    text: Annotated[str, typer.Argument(help='Such as "@statistician is n=12 enough?"')],
    file: Annotated[
        list[Path] | None, typer.Option(help="A paper, a draft or a picture. May be repeated.")
    ] = None,
    project: Project = "default",
    yes: Annotated[
        bool, typer.Option("--yes", help="Let a draft's new version replace the old one.")
    ] = False,
    json: Json = False,
) -> None:
    """Add the files to the library, open an issue and print the replies."""
    from labmates.adapters.terminal import sessions

    raise typer.Exit(sessions.ask(text, file or [], project, yes=yes, as_json=json))


@app.command()
def chat(project: Project = "default", json: Json = False) -> None:
    """Use the whole product in a terminal. Piped input is handled a line at a time."""
    from labmates.adapters.terminal import sessions

    raise typer.Exit(sessions.chat(project, as_json=json))


@app.command()
def init() -> None:
    """Set up a platform and a model, step by step, and write .env."""
    from labmates.adapters.setup.init import init

    init()


@app.command()
def doctor() -> None:
    """Check everything, and name the fix for each fault."""
    from labmates.adapters.setup.doctor import doctor

    raise typer.Exit(doctor())


@app.command()
def serve() -> None:
    """Run the bot on each platform whose tokens are set."""
    from labmates.adapters import serving

    serving.serve()


@app.command()
def export(
    project: Annotated[
        str | None, typer.Option(metavar="NAME", help="One project, not all of them.")
    ] = None,
) -> None:
    """Print everything stored, as JSON."""
    from labmates.adapters.exporting import print_export

    print_export(project)


@app.command("eval")
def evaluate(
    questions: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Your own questions and papers, in YAML."),
    ] = None,
    json: Json = False,
) -> None:
    """Measure the configured model's discussions, as a panel and as a plain group chat."""
    from labmates.adapters import evaluating

    evaluating.evaluate(questions, as_json=json)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="Such as labmates-backup.zip")]) -> None:
    """Write everything stored to one file. The bot can keep running."""
    from labmates.adapters.backups import write_backup

    typer.echo(write_backup(file))


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that backup wrote.")]) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a backup."""
    from labmates.adapters.backups import restore_backup

    typer.echo(restore_backup(file))


def main() -> None:
    """Run the command. A failure is one line, with exit status 1, or 2 for wrong usage."""
    # At the usual 700, collecting garbage takes a good part of each start.
    gc.set_threshold(50_000)
    try:
        app()
    except LabmatesError as error:
        typer.echo(str(error), err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)
