"""A table of the office's own database."""

from pathlib import Path

from sqlalchemy import URL, column, create_engine, inspect, make_url, select, table
from sqlalchemy.exc import ArgumentError, NoSuchModuleError, SQLAlchemyError

from agent.listings.importing.options import DatabaseTable
from agent.listings.importing.reading.grid import Grid
from agent.listings.importing.report import ImportRefused


def name_of(source: DatabaseTable) -> str:
    """A name with no host or password in it, since renters can see a listing's source."""
    return f"{Path(_url(source).database or '').name}.{source.table}"


def read_database(source: DatabaseTable) -> Grid:
    url = _url(source)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise ImportRefused("unreadable_file", path=url.database or "", cause="No such file")
    try:
        engine = create_engine(url)
    except (NoSuchModuleError, ImportError) as error:
        raise ImportRefused("no_driver", driver=url.drivername) from error
    try:
        with engine.connect() as connection:
            inspector = inspect(connection)
            tables = inspector.get_table_names() + inspector.get_view_names()
            if source.table not in tables:
                raise ImportRefused("no_such_table", table=source.table, tables=", ".join(tables) or "-")
            names = tuple(found["name"] for found in inspector.get_columns(source.table))
            keys = inspector.get_pk_constraint(source.table)["constrained_columns"]
            # Untyped, so that a value that doesn't suit its declared type is still read.
            query = select(table(source.table, *map(column, names))).order_by(*map(column, keys))
            grid = Grid("", "row", names)
            with connection.execution_options(yield_per=1000).execute(query) as rows:
                for number, row in enumerate(rows, 1):
                    grid.add(number, row)
            return grid
    except SQLAlchemyError as error:
        cause = str(getattr(error, "orig", error))
        raise ImportRefused("unreadable_database", url=str(url.set(query={})), cause=cause) from error
    finally:
        engine.dispose()


def _url(source: DatabaseTable) -> URL:
    try:
        url = make_url(source.url)
    except (ArgumentError, ValueError) as error:
        raise ImportRefused("bad_url") from error
    return url.set(drivername="mysql+pymysql") if url.drivername == "mysql" else url
