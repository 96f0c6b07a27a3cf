"""What the names in a statement mean, and making sure that they can mean nothing else."""

from collections.abc import Mapping, Sequence

from sqlglot import exp
from sqlglot.optimizer.scope import traverse_scope

from agent.sql.access import PRIVATE, PUBLIC, TABLES, TIMES
from agent.sql.verdicts import CTE_PREFIX, Audience, Refusal

_COLUMNS = {column for table in PUBLIC for column in (*PUBLIC[table], *PRIVATE[table])}


def normalise(tree: exp.Expr) -> None:
    """Both databases take the `"Austin"` of `city = "Austin"` for text, and only MySQL minds a table's case."""
    for column in list(tree.find_all(exp.Column)):
        is_value = isinstance(column.parent, exp.EQ | exp.NEQ | exp.Like | exp.In | exp.Tuple)
        is_quoted = column.this.args.get("quoted") and not column.table
        if is_value and is_quoted and column.arg_key != "this" and column.name not in _COLUMNS:
            column.replace(exp.Literal.string(column.name))
    for identifier in tree.find_all(exp.Identifier):
        identifier.set("this", identifier.name.lower())


def tables_read(query: exp.Expr, audience: Audience) -> set[str]:
    """Raises `Refusal` for a table or column that the audience has not got."""
    if any(cte.alias in PUBLIC for cte in query.find_all(exp.CTE)):
        raise Refusal("sql.construct", name="WITH <a table's name>")
    tables = {table.name for table in _stored_tables(query)}
    if unknown := tables.difference(TABLES[audience]):
        raise Refusal("sql.table", name=min(unknown)[:40], tables=", ".join(TABLES[audience]))
    known = {column for table in tables for column in (*PUBLIC[table], *PRIVATE[table])}
    known |= {alias.alias for alias in query.find_all(exp.Alias) if alias.alias != alias.this.name}
    for column in query.find_all(exp.Column):
        if not column.is_star and column.name not in known:
            raise Refusal("sql.column", name=column.name[:40])
    return tables


def private_columns(query: exp.Expr, tables: set[str]) -> tuple[str, ...]:
    """Those that it may reach, erring towards more. One that is missed here is not there to be read: see `confine`."""
    named = {identifier.name for identifier in query.find_all(exp.Identifier)}
    has_star = _has_star(query)
    return tuple(
        f"{table}.{column}"
        for table in sorted(tables)
        for column in PRIVATE[table]
        if has_star or column in named or (not PUBLIC[table] and column == PRIVATE[table][0])
    )


def reaches_times(query: exp.Expr, tables: set[str]) -> bool:
    times = {column for table in tables for column in TIMES.get(table, ())}
    return bool(times) and (_has_star(query) or any(column.name in times for column in query.find_all(exp.Column)))


def confine(query: exp.Expr, columns: Mapping[str, Sequence[str]], where: exp.Expr | None) -> exp.Expr:
    """A copy in which each table is a subquery of just these columns and rows.

    Every other name gets a prefix. So even where sqlglot and the database disagree on what a name means, the database
    can't find in it a table that was not granted.
    """
    confined = query.copy()
    stored = {id(table) for table in _stored_tables(confined)}
    for table in list(confined.find_all(exp.Table)):
        alias = exp.to_identifier(table.alias_or_name)
        if id(table) in stored:
            # Qualified, or SQLite would take a missing column's quoted name for text.
            view = exp.select(*(exp.column(name, table.name) for name in columns[table.name])).from_(table.name)
            table.replace(view.where(where and where.copy()).subquery(alias))
        else:
            table.replace(exp.table_(exp.to_identifier(CTE_PREFIX + table.name), alias=alias))
    for cte in confined.find_all(exp.CTE):
        cte.set("alias", exp.TableAlias(this=exp.to_identifier(CTE_PREFIX + cte.alias)))
    return confined


def _has_star(query: exp.Expr) -> bool:
    return any(not isinstance(star.parent, exp.Count) for star in query.find_all(exp.Star))


def _stored_tables(query: exp.Expr) -> list[exp.Table]:
    scopes = traverse_scope(query)
    defined = {id(table) for scope in scopes for table in scope.tables if table.name in scope.cte_sources}
    return [table for table in query.find_all(exp.Table) if id(table) not in defined]
