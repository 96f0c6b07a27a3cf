"""SQL that a model wrote: judged by code, then run where the database itself allows only reading.

parsing → guard (names, writes, outputs) → running → tabulating
"""

from datetime import date

from agent.sql.verdicts import Audience, Read, Write


def judge(sql: str, audience: Audience, *, dialect: str, today: date) -> Read | Write:
    """Decide a statement's tier without touching the database. Raises `Refusal` if it has none."""
    from agent.sql import guard  # It loads sqlglot, which a bot with no model never needs.

    return guard.judge(sql, audience, dialect=dialect, today=today)
