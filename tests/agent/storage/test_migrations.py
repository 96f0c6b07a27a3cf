import time
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import create_engine, inspect, text

from agent.storage.migrations import migrate, schema_lock

WAITING = text("SELECT COUNT(*) FROM information_schema.processlist WHERE state = 'User lock' AND db = DATABASE()")


def test_a_process_that_waits_its_turn_to_migrate_is_not_in_the_way_of_the_one_at_work(mysql_url):
    engine = create_engine(mysql_url)
    migrate(engine, "0001")
    with ThreadPoolExecutor() as pool, engine.connect() as first, schema_lock(first):
        second = pool.submit(migrate, engine)
        while not (second.done() or first.scalar(WAITING)):
            time.sleep(0.01)
        first.execute(text("ALTER TABLE alembic_version COMMENT 'needs the table to itself'"))
    second.result()
    assert "requests" in inspect(engine).get_table_names()
    engine.dispose()
