"""The tables as the model is told of them. The one module that imports langchain-community, and only when asked."""

import warnings

from sqlalchemy import Column, Dialect, MetaData, String, Table, Text, TypeDecorator

from agent.listings.tables import listings
from agent.sql.access import PRIVATE, PUBLIC, TABLES
from agent.sql.verdicts import Audience
from agent.storage.database import Database
from agent.storage.schema import Tags
from agent.wording.formats import clip

SAMPLE_ROWS = 3
# Enough to show how a value is written, and too little for a description to give orders.
SAMPLE_CELL = 24


class Schema:
    """One audience's tables, as they were when it was made."""

    def __init__(self, database: Database, audience: Audience) -> None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "`langchain-community` is being sunset")
            from langchain_community.tools.sql_database.tool import InfoSQLDatabaseTool, ListSQLDatabaseTool
            from langchain_community.utilities.sql_database import SQLDatabase

        # Only `listings` is sampled. The other tables are about people, so the model gets just their columns' names.
        others = {table: _outline(table) for table in TABLES[audience] if table != listings.name}
        source = SQLDatabase(
            database.engine,
            metadata=_sampled_briefly(),
            include_tables=list(TABLES[audience]),
            sample_rows_in_table_info=SAMPLE_ROWS,
            custom_table_info=others,
            lazy_table_reflection=True,
        )
        # Of the toolkit's four tools, these two. Its query tool would run anything, and its checker is a model call.
        self.tables: str = ListSQLDatabaseTool(db=source).invoke("")
        self.definitions: str = InfoSQLDatabaseTool(db=source).invoke(self.tables).replace(" \n\t", " ")


class _Brief(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:  # noqa: ARG002
        return value and clip(" ".join(value.split()), SAMPLE_CELL)


def _sampled_briefly() -> MetaData:
    columns = (
        Column(column.name, _Brief() if isinstance(column.type, String | Tags) else column.type)
        for column in listings.c
    )
    return Table(listings.name, MetaData(), *columns).metadata


def _outline(table: str) -> str:
    return f"TABLE {table} ({', '.join((*PUBLIC[table], *PRIVATE[table]))})"
