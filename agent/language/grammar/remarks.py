"""Clauses that name conditions and ask for none, because they only remark on a flat or on what it costs."""

from agent.language.grammar.measures import COUNTED, is_of_flat
from agent.language.grammar.runs import Run
from agent.language.grammar.tokens import Kind

_WISHING = (Kind.WANT, Kind.MUST, Kind.SOFT, Kind.HOME, Kind.COMPARATIVE, Kind.INSTEAD, Kind.CHANGE, Kind.SEEK)


def is_a_remark(run: Run) -> bool:
    return _describes_a_flat(run) or _reacts(run) or _quotes_the_list(run) or _goes_on_about_a_flat(run)


def _describes_a_flat(run: Run) -> bool:
    """As in "#2 has a gym"."""
    figures = (token.value for token in run.tokens if token.kind is Kind.AMOUNT and not token.value.bound)
    quotes_it = any(token.points_firmly for token in run.tokens) and any(one.is_sum or one.is_a_size for one in figures)
    is_its_topic = run.tokens[0].points_firmly and not run.tokens[0].text.isascii()  # 这套有阳台吧
    is_the_subject = run.tokens[0].kind is Kind.FLAT or run.tokens[0].points_firmly  # Of 这套便宜两千
    comparatives = (token for token in run.tokens if token.kind is Kind.COMPARATIVE)
    judging = [token for token in comparatives if is_the_subject or token.value == "too_dear"]
    wishes = any(token.kind in _WISHING and token not in judging for token in run.tokens)
    return (run.has(Kind.FLAT) or quotes_it or is_its_topic) and run.is_statement and not wishes


def _reacts(run: Run) -> bool:
    """As in "that is 300 more than I said", "that's much cheaper" and "only 900?", but not "that's 1500 max"."""
    first, lead = run.tokens[0], run.lead.replace("'", "").removesuffix(" much").removesuffix(" so")
    is_surprise = lead.endswith("only") and run.ending.value == "question" and first.kind is Kind.AMOUNT
    is_a_sum = first.kind is Kind.AMOUNT and first.value.is_sum and first.value.bound in (None, "above")
    is_praise = first.means(Kind.COMPARATIVE, "cheaper", "bigger", "closer") and not run.has(Kind.SEEK, Kind.WANT)
    is_relief = is_praise and lead.startswith(("wow", "whoa"))
    return is_surprise or is_relief or (lead.endswith(("that is", "thats")) and (is_a_sum or is_praise))


def _quotes_the_list(run: Run) -> bool:
    """Only a flat on show would give a renter its odd rent of "1,295", or both its rent and its size."""
    amounts = [token.value for token in run.tokens if token.kind is Kind.AMOUNT and token.value.unit not in COUNTED]
    quoted = ([amount for amount in amounts if is_of_flat(amount, flat)] for flat in run.context.shown)
    is_quoted = any(len(own) > 1 or own[0].number % (25 if own[0].is_sum else 5) for own in quoted if own)
    is_lone = len(run.tokens) == 1 and not run.lead
    is_own = is_lone or run.has(*_WISHING) or any(amount.is_named for amount in amounts)
    return is_quoted and run.is_statement and not is_own


def _goes_on_about_a_flat(run: Run) -> bool:
    """As the rent does in 第二套130平，一万九."""
    is_after_figures = {Kind.FLAT, Kind.AMOUNT} <= run.earlier and Kind.COMPARATIVE not in run.earlier
    are_plain = all(token.kind is Kind.AMOUNT and not token.value.bound for token in run.tokens)
    return is_after_figures and are_plain and run.earlier.isdisjoint((Kind.ASK, Kind.UNKNOWN, Kind.NOT))
