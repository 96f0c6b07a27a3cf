"""Throwaway databases on the server that TEST_MYSQL_URL names."""

import os
import uuid
from contextlib import contextmanager

from sqlalchemy import create_engine, make_url, text


@contextmanager
def new_mysql_database():
    server, name = make_url(os.environ["TEST_MYSQL_URL"]), f"house_agent_test_{uuid.uuid4().hex[:12]}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT", pool_pre_ping=True)
    with engine.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
    try:
        yield server.set(database=name).render_as_string(hide_password=False)
    finally:
        with engine.connect() as connection:
            connection.execute(text(f"DROP DATABASE {name}"))
        engine.dispose()
