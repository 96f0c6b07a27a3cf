"""`house-agent import`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from agent.errors import UserError
from agent.wording import Wording
from data import SAMPLE_FILE

if TYPE_CHECKING:
    from agent.listings.importing import Source


def import_listings(
    file: Annotated[
        str | None, Argument(help="A CSV, TSV, XLSX, XLS, JSON or JSON Lines file, or a database URL.")
    ] = None,
    *,
    sample: Annotated[bool, Option("--sample", help="Import the made-up sample listings.")] = False,
    city: Annotated[str | None, Option(metavar="NAME", help="The city of rows that name none.")] = None,
    currency: Annotated[str | None, Option(metavar="CODE", help="The currency of rents that name none.")] = None,
    mapping: Annotated[
        list[str] | None,
        Option("--map", metavar="FIELD=COLUMN", help="Say what a column is. ignore=COLUMN leaves it out."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the report, and write nothing.")] = False,
    retire_missing: Annotated[
        bool, Option("--retire-missing", help="Take off the market what this source no longer lists.")
    ] = False,
    source: Annotated[
        str | None, Option(metavar="NAME", help="What to call this source, if its file's name changes.")
    ] = None,
    table: Annotated[str | None, Option(metavar="NAME", help="The table to read, with a database URL.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet, or JSON key, to read.")] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="The file's encoding, if it is misread.")] = None,
    rent_period: Annotated[
        Literal["day", "week", "month", "year"] | None, Option(help="The period of rents that state none.")
    ] = None,
    size_unit: Annotated[Literal["m2", "sqft"] | None, Option(help="The unit of sizes that state none.")] = None,
    date_order: Annotated[Literal["dmy", "mdy"] | None, Option(help="How to read a date like 03/04/2027.")] = None,
    language: Annotated[Literal["en", "zh"], Option(help="The language of the report.")] = "en",
) -> None:
    """Add or update listings from a file or a database table."""
    from agent.listings.importing import ImportOptions, ImportRefused, apply_plan, plan_import, report_lines
    from agent.storage.database import Database
    from bot.settings import load_settings

    say = Wording(language)
    origin = _source(file, table, sample=sample)
    settings = load_settings()
    options = ImportOptions(
        city=city,
        currency=currency,
        mapping=tuple(map(_pair, mapping or ())),
        retire_missing=retire_missing,
        source_name=source or ("sample" if sample else None),
        sheet=sheet,
        encoding=encoding,
        rent_period=rent_period,
        size_unit=size_unit,
        date_order=date_order,
        today=settings.office().now().date(),
    )
    with closing(Database(settings.database_url)) as database, _progress_bar(say("importing.reading")) as progress:
        try:
            plan = plan_import(database, origin, options, progress)
            if not dry_run:
                with database.write() as tx:
                    apply_plan(tx, plan)
        except ImportRefused as refusal:
            raise UserError(refusal.reason.worded(language)) from refusal
    lines = report_lines(plan.report, language) + [say("importing.dry_run")] * dry_run
    # The import is done, so a log that can't hold Chinese must not make it look failed.
    encoding = typer.get_text_stream("stdout").encoding
    typer.echo("\n".join(lines).encode(encoding, errors="replace").decode(encoding))


def _source(file: str | None, table: str | None, *, sample: bool) -> "Source":
    from agent.listings.importing import DatabaseTable

    if sample == (file is not None):
        raise UserError("Name one file to import, or give --sample alone for the sample listings.")
    if file is None:
        return SAMPLE_FILE
    if file.startswith(("http://", "https://")):
        raise UserError("Import doesn't fetch from the web. Download the file, and give its path.")
    if "://" in file:
        if table is None:
            raise UserError("A database URL needs --table NAME.")
        return DatabaseTable(file, table)
    if table is not None:
        raise UserError("--table goes with a database URL, such as sqlite:///file. For a workbook, use --sheet.")
    return Path(file)


def _pair(text: str) -> tuple[str, str]:
    field, _, column = (part.strip() for part in text.partition("="))
    if not (field and column):
        raise UserError(f"Can't read --map {text}. Write it as FIELD=COLUMN, such as --map rent=Price.")
    return field, column


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar in a terminal. In a log, a line now and then."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and done % 20_000 == 0:
                typer.echo(f"{label}: {done:,} / {total:,}", err=True)

        yield show
