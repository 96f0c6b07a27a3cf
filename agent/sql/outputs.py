"""Keeps a query from passing off its author's words as rows: `SELECT 'Palace' AS title, 100 AS rent`."""

from collections.abc import Iterator

from sqlglot import exp

from agent.sql.verdicts import Refusal

# Room for labels such as 'studio' and 'unknown', and none for a sentence.
MAX_LABEL, MAX_LABELS, MAX_ALIAS = 12, 48, 32
_TEXT_MAKERS = (exp.DPipe, exp.Concat, exp.GroupConcat, exp.Substring, exp.Replace, exp.Trim)


def formulas(query: exp.Expr) -> tuple[str, ...]:
    """Each output that is not a stored column under its own name, for the reply to own up to."""
    outputs = list(_outputs(query))
    if not all(output.find(exp.Column, exp.Star, exp.AggFunc, exp.Window) for output in outputs):
        raise Refusal("sql.invented")
    labels = [len(label) for output in outputs for label in _labels(output)]
    is_wordy = max(labels, default=0) > MAX_LABEL or sum(labels) > MAX_LABELS
    if is_wordy or any(len(output.alias) > MAX_ALIAS for output in outputs):
        raise Refusal("sql.invented")
    return tuple(dict.fromkeys(_formula(output) for output in outputs if not _is_stored(output)))


def composes_text(query: exp.Expr) -> bool:
    """Whether any text in its rows could be other than a stored value."""
    return any(_labels(output) or output.find(*_TEXT_MAKERS) for output in _outputs(query))


def _outputs(query: exp.Expr) -> Iterator[exp.Expr]:
    for select in query.find_all(exp.Select):
        if not select.find_ancestor(exp.Predicate):
            yield from select.expressions


def _labels(output: exp.Expr) -> list[str]:
    literals = output.find_all(exp.Literal)
    return [literal.name for literal in literals if literal.is_string and not literal.find_ancestor(exp.Predicate)]


def _is_stored(output: exp.Expr) -> bool:
    value = output.unalias()
    return isinstance(value, exp.Column | exp.Star) and output.alias_or_name == value.name


def _formula(output: exp.Expr) -> str:
    value = output.unalias().sql("sqlite", comments=False)
    return f"{output.alias} = {value}" if output.alias else value
