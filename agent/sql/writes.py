"""An INSERT, UPDATE or DELETE, restated as the SELECT that shows what it would do."""

from functools import reduce

from sqlglot import exp
from sqlglot.optimizer.simplify import simplify

from agent.sql.access import PUBLIC
from agent.sql.verdicts import MAX_EDITED_ROWS, Refusal

_NAMING_COLUMNS = {"id", "title", "city", "state", "district", "neighbourhood", "compound", "address", "source"}


def restate(write: exp.Expr) -> tuple[tuple[str, ...], exp.Query]:
    """The fields that it sets, and the query for `Write.rows`."""
    target = write.this.this if isinstance(write.this, exp.Schema) else write.this
    if not isinstance(target, exp.Table) or target.name != "listings":
        raise Refusal("sql.other_table")
    fields, query = _inserted(write) if isinstance(write, exp.Insert) else _affected(write, target)
    for field in fields:
        if field not in PUBLIC["listings"] or fields.count(field) > 1:
            raise Refusal("sql.column", name=field[:40])
    return fields, query


def spared(write: exp.Expr) -> exp.Query | None:
    """The listings that the WHERE leaves out, of which there must be one: `rent > 0` is no condition at all.

    None for a WHERE that names its rows, because `city = 'Austin'` is a condition even where all flats are in Austin.
    """
    if isinstance(write, exp.Insert) or _names_rows(condition := write.args["where"].this):
        return None
    is_left_out = exp.case().when(condition.copy(), exp.false()).else_(exp.true())
    return _over_target(write, [exp.Literal.number(1)]).where(is_left_out).limit(1)


def _inserted(insert: exp.Insert) -> tuple[tuple[str, ...], exp.Query]:
    fields, source = tuple(name.name for name in insert.this.expressions), insert.expression
    if not fields or not isinstance(source, exp.Values | exp.Query):
        raise Refusal("sql.insert_form")
    if isinstance(source, exp.Query):
        return fields, source.copy()
    if len(source.expressions) > MAX_EDITED_ROWS:
        raise Refusal("sql.too_many_rows", count=MAX_EDITED_ROWS)
    rows: list[exp.Query] = [exp.select(*(value.copy() for value in row.expressions)) for row in source.expressions]
    return fields, reduce(lambda above, row: above.union(row, distinct=False), rows)


def _affected(write: exp.Expr, target: exp.Table) -> tuple[tuple[str, ...], exp.Query]:
    if not (where := write.args.get("where")):
        raise Refusal("sql.no_where")
    if _is_always_true(where.this):
        raise Refusal("sql.always_true")
    assignments = write.expressions
    is_plain = all(isinstance(each, exp.EQ) and isinstance(each.this, exp.Column) for each in assignments)
    if not is_plain or (isinstance(write, exp.Update) and not assignments):
        raise Refusal("sql.unreadable")
    # In a SELECT it would be legal, and fold all the rows into one.
    if any(total.parent_select is None for total in write.find_all(exp.AggFunc, exp.Window)):
        raise Refusal("sql.construct", name="SET … <aggregate>")
    whole_row = exp.Column(this=exp.Star(), table=exp.to_identifier(target.alias_or_name))
    query = _over_target(write, [whole_row, *(each.expression.copy() for each in assignments)])
    for part in ("where", "order", "limit"):
        query.set(part, write.args[part].copy() if write.args.get(part) else None)
    return tuple(each.this.name for each in assignments), query


def _over_target(write: exp.Expr, outputs: list[exp.Expr]) -> exp.Select:
    query = exp.select(*outputs).from_(write.this.copy())
    if ctes := write.args.get("with_"):
        query.set("with_", ctes.copy())
    return query


def _is_always_true(condition: exp.Expr) -> bool:
    """As far as its form shows. `spared` asks the data about the rest."""

    def settle(node: exp.Expr) -> exp.Expr:
        is_reflexive = isinstance(node, exp.EQ | exp.GTE | exp.LTE | exp.Like | exp.NullSafeEQ)
        return exp.true() if is_reflexive and node.this == node.expression else node

    return not condition.find(exp.Column) or simplify(condition.transform(settle)) == exp.true()


def _names_rows(condition: exp.Expr) -> bool:
    match condition := condition.unnest():
        case exp.And():
            return any(map(_names_rows, condition.flatten()))
        case exp.Or():
            return all(map(_names_rows, condition.flatten()))
        case exp.EQ():
            values = [condition.expression]
        case exp.In():
            values = condition.expressions
        case _:
            return False
    is_listed = bool(values) and all(isinstance(value, exp.Literal) and value.is_string for value in values)
    return is_listed and isinstance(condition.this, exp.Column) and condition.this.name in _NAMING_COLUMNS
