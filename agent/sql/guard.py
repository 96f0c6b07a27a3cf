"""The first guard: puts a statement in its tier, and generates the only text that will be run."""

import re
from dataclasses import dataclass
from datetime import date

from sqlglot import exp
from sqlglot.errors import SqlglotError

from agent.sql import names, outputs, writes
from agent.sql.access import PRIVATE, PUBLIC
from agent.sql.parsing import WRITES, parse
from agent.sql.verdicts import MAX_EDITED_ROWS, MAX_ROWS, Audience, Query, Read, Refusal, Write

# In SQLite's `date('now', '-5 hours')`, the step counts from the present moment and not from a day.
_CLOCK_STEP = re.compile(r"hour|minute|second", re.IGNORECASE)


def judge(sql: str, audience: Audience, *, dialect: str, today: date) -> Read | Write:
    tree, generator = parse(sql, dialect), _Generator(dialect, today)
    if isinstance(tree, WRITES) and audience == "renter":
        raise Refusal("sql.renter_write")
    try:
        names.normalise(tree)
        return _write(tree, generator) if isinstance(tree, WRITES) else _read(tree, audience, generator)
    except SqlglotError as error:
        raise Refusal("sql.unreadable") from error


@dataclass(frozen=True)
class _Generator:
    dialect: str
    today: date

    def shown(self, tree: exp.Expr) -> str:
        return tree.sql(self.dialect, comments=False)

    def query(
        self, tree: exp.Expr, columns: dict[str, tuple[str, ...]], *, rows: int, where: exp.Expr | None = None
    ) -> Query:
        """It asks for one row more than is wanted, which tells whether there were more."""
        confined = names.confine(tree, columns, where)
        for node in reversed(list(confined.walk())):
            node.replace(self._portable(node))
        limit, most = confined.args.get("limit"), exp.Literal.number(rows + 1)
        if not limit:
            confined.set("limit", exp.Limit(expression=most))
        elif not (isinstance(limit.expression, exp.Literal) and limit.expression.is_int):
            raise Refusal("sql.limit")
        elif int(limit.expression.name) > rows:
            limit.set("expression", most)
        text = confined.sql(self.dialect, comments=False, identify=True)
        granted = frozenset((table, column) for table in columns for column in columns[table])
        return Query(text, granted, has_times=names.reaches_times(tree, set(columns)))

    def _portable(self, node: exp.Expr) -> exp.Expr:
        """The same answer from both databases, on the office's calendar."""
        match node:
            case exp.CurrentDate():
                return exp.Literal.string(self.today)
            case exp.Date() | exp.TsOrDsToDate() if _is_now(node.this):
                return exp.Literal.string(self.today)
            case exp.Anonymous(expressions=[start, *steps]) if node.name.upper() == "DATE" and _is_now(start):
                steps = [step for step in steps if step.name.lower() != "localtime"]
                if not any(_CLOCK_STEP.search(step.name) for step in steps):
                    node.set("expressions", [exp.Literal.string(self.today), *steps])
            case exp.Like() if self.dialect == "mysql":  # Our tables' collation minds case, and SQLite's LIKE doesn't.
                for side in ("this", "expression"):
                    node.set(side, exp.Lower(this=node.args[side]))
            case exp.Concat():  # So that it becomes `||`, as SQLite before 3.44 needs.
                node.set("coalesce", None)
        return node


def _read(tree: exp.Expr, audience: Audience, generator: _Generator) -> Read:
    tables = names.tables_read(tree, audience)
    formulas = outputs.formulas(tree)
    if not tables:
        raise Refusal("sql.invented")
    private = names.private_columns(tree, tables)
    columns = {
        table: (*PUBLIC[table], *(column for column in PRIVATE[table] if f"{table}.{column}" in private))
        for table in tables
    }
    return Read(
        sql=generator.shown(tree),
        query=generator.query(tree, columns, rows=MAX_ROWS, where=_on_offer() if audience == "renter" else None),
        rehearsal=generator.query(tree, columns, rows=0, where=exp.false()),
        private=private,
        formulas=formulas,
        composes_text=outputs.composes_text(tree),
        values=tuple(literal.name for literal in tree.find_all(exp.Literal)),
        sought=_sought(tree),
    )


def _write(tree: exp.Expr, generator: _Generator) -> Write:
    fields, rows = writes.restate(tree)
    tables = names.tables_read(rows, "staff")
    # The star of the restated row is ours, so the question is put to the statement itself.
    if names.private_columns(tree, tables):
        raise Refusal("sql.private_in_write")
    columns, spared = {table: PUBLIC[table] for table in tables}, writes.spared(tree)
    return Write(
        sql=generator.shown(tree),
        verb="insert" if isinstance(tree, exp.Insert) else "update" if isinstance(tree, exp.Update) else "delete",
        fields=fields,
        rows=generator.query(rows, columns, rows=MAX_EDITED_ROWS),
        spared=generator.query(spared, columns, rows=1) if spared else None,
    )


def _sought(tree: exp.Expr) -> frozenset[tuple[str, str]]:
    return frozenset(
        (test.this.name, value.name)
        for test in tree.find_all(exp.EQ, exp.In)
        for value in (test.expression, *test.expressions)
        if isinstance(test.this, exp.Column) and isinstance(value, exp.Literal)
    )


def _is_now(node: exp.Expr | None) -> bool:
    """As either database writes it. SQLite's `date()` means now too."""
    if isinstance(node, exp.AtTimeZone):
        return _is_now(node.this)
    if isinstance(node, exp.Literal | exp.Anonymous):
        return node.name.lower() == "now"
    return node is None or isinstance(node, exp.CurrentTimestamp)


def _on_offer() -> exp.Expr:
    """As in a search. A renter's query can't count or show a let flat, because it can't see one."""
    return exp.condition("status = 'available' AND (let_until IS NULL OR let_until <= CURRENT_DATE)")
