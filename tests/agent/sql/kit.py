"""What the tests of SQL share."""

from datetime import date

from sqlalchemy import inspect, select

from agent.edits import planning
from agent.sql import judge
from agent.sql.running import run
from agent.sql.verdicts import Refusal, Write
from agent.storage.schema import metadata

TODAY = date(2027, 1, 4)
SECRET = "zq7secret"


def judged(database, sql, audience="renter"):
    return judge(sql, audience, dialect=database.engine.name, today=TODAY)


def rows(database, sql, audience="renter"):
    return list(run(database, judged(database, sql, audience).query).rows)


def verdict(database, sql, audience):
    """Takes the statement as far as the tool would. Gives its tier, or the reason for which it was refused."""
    try:
        tier, told = _carried_out(database, judged(database, sql, audience))
    except Refusal as refusal:
        tier, told = refusal.reason.partition(".")[2], refusal
    assert SECRET not in str(told).lower(), sql
    return tier


def _carried_out(database, statement):
    if isinstance(statement, Write):
        return "edit", planning.from_sql(database, statement)
    if statement.private:
        return "sensitive", run(database, statement.rehearsal)
    return "read", run(database, statement.query)


def everything(database):
    with database.read() as connection:
        contents = {name: connection.execute(select(table)).all() for name, table in metadata.tables.items()}
        return sorted(inspect(connection).get_table_names()), contents
