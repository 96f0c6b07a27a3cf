"""An import in two steps: a plan, which takes the time and no lock, and applying it."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Connection

from agent.listings.importing.columns.matching import is_own_format, match_columns
from agent.listings.importing.columns.measures import Context
from agent.listings.importing.completing import Completer
from agent.listings.importing.diffing import Differ
from agent.listings.importing.drafts import Draft, RowReader
from agent.listings.importing.options import ImportOptions, Progress, Source
from agent.listings.importing.reading.sources import name_of, read_grids
from agent.listings.importing.reading.table import choose_table
from agent.listings.importing.reading.unwrapping import unwrap_columns
from agent.listings.importing.report import ColumnUse, ImportRefused, Report, SkippedRow, remark
from agent.listings.importing.settling import settle
from agent.listings.importing.stored import LONGEST_SOURCE
from agent.listings.importing.values.money import currencies_in
from agent.listings.importing.writing import Writes
from agent.storage.database import Database

_PROGRESS_EVERY = 1000
_LACKS = ("no_city", "no_currency", "no_bedrooms")


@dataclass(frozen=True)
class Plan:
    report: Report
    writes: Writes

    @property
    def fingerprint(self) -> str:
        """A digest of every row that would be written, and of those that they would replace."""
        return self.writes.fingerprint


def plan_import(database: Database, source: Source, options: ImportOptions, progress: Progress | None = None) -> Plan:
    """Read a source and compare it with the database, writing nothing. Raises `ImportRefused`."""
    options = _checked(options)
    table = choose_table(read_grids(source, options.encoding), options)
    if not table.rows and not table.broken and not is_own_format(table):
        raise ImportRefused("empty")
    if not is_own_format(table):
        unwrap_columns(table)
    columns = match_columns(table, options, table.notes)
    context = Context(table, columns, options, is_own_format(table), table.notes)
    drafts = _read_drafts(context, progress)
    skipped = [SkippedRow(line=draft.line, reason=draft.skipped_for) for draft in drafts if draft.skipped_for]
    _check_worth_importing(context, skipped, usable=len(drafts) - len(skipped))
    usable = [draft for draft in drafts if not draft.skipped_for]
    context.notes.extend(settle(usable, options, is_own_format=context.is_own_format))
    del usable
    name = options.source_name or " ".join(filter(None, [name_of(source), options.sheet]))
    writes, counts = _compare(database, drafts, name[:LONGEST_SOURCE], context)
    report = Report(
        source=name,
        counted_in=table.counted_in,
        columns=[ColumnUse(column=column.name, field=column.role) for column in columns if column.role],
        ignored=[column.name for column in columns if not column.role],
        notes=context.notes,
        skipped=sorted(table.broken + table.skipped + skipped, key=lambda row: row.line),
        **{outcome: counts[outcome] for outcome in ("added", "changed", "unchanged", "retired")},
    )
    return Plan(report, writes)


def apply_plan(tx: Connection, plan: Plan) -> None:
    """Write all of a plan within `database.write()`, or none: `ImportRefused` if its listings changed since."""
    plan.writes.commit_to(tx)


def _checked(options: ImportOptions) -> ImportOptions:
    currencies = currencies_in(options.currency or "")
    if options.currency and not currencies:
        raise ImportRefused("unknown_currency", currency=options.currency)
    city = " ".join((options.city or "").split()) or None
    return options.model_copy(update={"currency": next(iter(currencies), None), "city": city})


def _read_drafts(context: Context, progress: Progress | None) -> list[Draft]:
    reader = RowReader(context)
    completer = Completer(context.options, is_own_format=context.is_own_format)
    rows, total = context.table.rows, len(context.table.rows)
    rows.reverse()
    drafts: list[Draft] = []
    while rows:  # Each row's memory is freed as its draft's is taken.
        drafts.append(reader.read(rows.pop()))
        completer.complete(drafts[-1])
        if progress and (len(drafts) % _PROGRESS_EVERY == 0 or not rows):
            progress(len(drafts), total)
    context.notes.extend([*reader.doubts(), *completer.notes()])
    return drafts


def _check_worth_importing(context: Context, skipped: list[SkippedRow], *, usable: int) -> None:
    broken = context.table.broken
    if not usable and (unusable := skipped + broken):
        raise ImportRefused("no_listings", line=unusable[0].line, reason=unusable[0].reason)
    if context.options.retire_missing and broken:
        raise ImportRefused("retire_unsure", line=broken[0].line, reason=broken[0].reason)
    if context.options.retire_missing and not usable:
        raise ImportRefused("empty")


def _compare(database: Database, drafts: list[Draft], source: str, context: Context) -> tuple[Writes, Counter[str]]:
    counts: Counter[str] = Counter()
    with database.read() as connection:
        writes = Writes(connection)
        differ = Differ(connection, source, context)
        for before, after in differ.changes(drafts):
            # A listing that only comes from a file of another name is the same listing.
            is_same = before is not None and before | {"source": after["source"]} == after
            counts["added" if before is None else "unchanged" if is_same else "changed"] += 1
            counts["no_city"] += after["city"] is None
            counts["no_currency"] += after["currency"] is None
            counts["no_bedrooms"] += after["bedrooms"] is None
            if before != after:
                writes.add(before, after)
        for before, after in differ.retirements() if context.options.retire_missing else ():
            counts["retired"] += 1
            writes.add(before, after)
    context.notes.extend(differ.notes())
    context.notes.extend(remark(lack, count=counts[lack]) for lack in _LACKS if counts[lack])
    return writes, counts
