"""From text to the tree of one statement, in which every node is on a list of what is known to be harmless."""

import logging
import re

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from agent.sql.verdicts import MAX_STATEMENT, Refusal

# Its warnings quote the statement, which may quote a person.
logging.getLogger("sqlglot").disabled = True

WRITES = (exp.Insert, exp.Update, exp.Delete)
MAX_DEPTH = 60

# fmt: off
_STRUCTURE = {
    exp.Select, exp.Union, exp.Intersect, exp.Except, exp.Subquery, exp.With, exp.CTE, exp.From, exp.Join, exp.Where,
    exp.Group, exp.Having, exp.Order, exp.Ordered, exp.Limit, exp.Offset, exp.Distinct, exp.Window, exp.WindowSpec,
    exp.Filter, exp.Table, exp.TableAlias, exp.Alias, exp.Column, exp.Identifier, exp.Star, exp.Schema,
}
_OPERATORS = {
    exp.Literal, exp.Boolean, exp.Null, exp.Paren, exp.Tuple, exp.And, exp.Or, exp.Not, exp.EQ, exp.NEQ, exp.GT,
    exp.GTE, exp.LT, exp.LTE, exp.NullSafeEQ, exp.Is, exp.In, exp.Between, exp.Like, exp.ILike, exp.Escape, exp.Exists,
    exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Neg, exp.DPipe, exp.Case, exp.If, exp.Cast,
    exp.DataType, exp.DataTypeParam, exp.Var,
}
_FUNCTIONS = {
    exp.Count, exp.Sum, exp.Avg, exp.Min, exp.Max, exp.GroupConcat, exp.Rand,
    exp.RowNumber, exp.Rank, exp.DenseRank, exp.PercentRank, exp.Ntile, exp.Lag, exp.Lead, exp.FirstValue,
    exp.Coalesce, exp.Nullif, exp.Least, exp.Greatest, exp.Abs, exp.Round, exp.Floor, exp.Ceil, exp.Sqrt, exp.Pow,
    exp.Lower, exp.Upper, exp.Length, exp.Trim, exp.Substring, exp.StrPosition, exp.Replace, exp.Concat,
    exp.CurrentDate, exp.CurrentTimestamp, exp.AtTimeZone, exp.Date, exp.DateAdd, exp.DateSub, exp.DateDiff,
    exp.Year, exp.Month, exp.Day, exp.TimeToStr, exp.TsOrDsToDate, exp.TsOrDsToTimestamp,
}
# fmt: on
_NODES = _STRUCTURE | _OPERATORS | _FUNCTIONS
# Functions that sqlglot has no class for, by the database that has them.
_NAMED_FUNCTIONS = {"sqlite": {"DATE", "DATETIME", "JULIANDAY", "TOTAL"}, "mysql": {"NOW"}}
# A `Var` is written out unquoted.
_WORDS = {"DAY", "WEEK", "MONTH", "YEAR"}
# The parts allowed, for the nodes that have others. SQLite's `x IN name` reads a table, for one.
_PARTS: dict[type[exp.Expr], set[str]] = {
    exp.Select: {"with_", "expressions", "distinct", "from_", "joins", "where", "group", "having", "windows"}
    | {"order", "limit", "offset"},
    exp.Update: {"with_", "this", "expressions", "where", "order", "limit"},
    exp.Delete: {"with_", "this", "where", "order", "limit"},
    exp.Insert: {"this", "expression"},
    exp.With: {"expressions"},
    exp.Table: {"this", "alias"},
    exp.TableAlias: {"this"},
    exp.Column: {"this", "table"},
    exp.Star: set(),
    exp.In: {"this", "expressions", "query"},
}
# MySQL would read each of these, as something else.
_SQLITE_SPELLING = re.compile(r"\"|\|\||'now'")


def parse(sql: str, dialect: str) -> exp.Expr:
    """Models mix the two spellings, so the other database's is tried when this one's fails."""
    if len(sql) > MAX_STATEMENT:
        raise Refusal("sql.too_long", count=MAX_STATEMENT)
    # MySQL runs what is in `/*! … */`. Dropping it as a comment would run something other than what was meant.
    if re.search(r"/\*M?!|[\x00\ud800-\udfff]", sql):
        raise Refusal("sql.unreadable")
    is_sqlite = dialect == "sqlite" or _SQLITE_SPELLING.search(sql)
    refusals = []
    for spelling in ("sqlite", "mysql") if is_sqlite else ("mysql", "sqlite"):
        try:
            return _allowed(_statement(sql, spelling), dialect)
        except Refusal as refusal:
            refusals.append(refusal)
    raise min(refusals, key=lambda refusal: refusal.reason == "sql.unreadable")


def _statement(sql: str, spelling: str) -> exp.Expr:
    try:
        trees = [tree for tree in sqlglot.parse(sql, read=spelling) if tree and not isinstance(tree, exp.Semicolon)]
    except (SqlglotError, RecursionError) as error:
        raise Refusal("sql.unreadable") from error
    if len(trees) != 1:
        raise Refusal("sql.several" if trees else "sql.unreadable")
    tree = trees[0].unnest() if isinstance(trees[0], exp.Subquery) and trees[0].is_wrapper else trees[0]
    if not isinstance(tree, (exp.Select, exp.SetOperation, *WRITES)):
        raise Refusal("sql.statement")
    return tree


def _allowed(tree: exp.Expr, dialect: str) -> exp.Expr:
    for node in tree.walk():
        if node.depth > MAX_DEPTH:
            raise Refusal("sql.too_deep")
        if node is not tree and not _is_known(node, dialect):
            name = node.name if isinstance(node, exp.Anonymous | exp.Var | exp.TsOrDsToDate) else node.key
            raise Refusal("sql.construct", name=name.upper()[:30])
        for part, value in node.args.items():
            if value and part not in _PARTS.get(type(node), node.args):
                raise Refusal("sql.construct", name=f"{node.key} … {part.rstrip('_')}".upper())
    return tree


def _is_known(node: exp.Expr, dialect: str) -> bool:
    match node:
        case exp.Anonymous():
            return node.name.upper() in _NAMED_FUNCTIONS[dialect]
        case exp.Var():
            return node.name.upper() in _WORDS
        case exp.TsOrDsToDate():  # SQLite's `date('now', '+1 month')`, read as MySQL's, has lost its month.
            return not (node.this.is_string and node.this.name.lower() == "now")
        case exp.Table():
            return isinstance(node.this, exp.Identifier)
        case exp.Values():  # Anywhere else, it would be a table of made-up rows.
            return isinstance(node.parent, exp.Insert)
        case exp.DataType():
            return node.is_type(*exp.DataType.NUMERIC_TYPES, *exp.DataType.TEXT_TYPES, "date")
    return type(node) in _NODES
