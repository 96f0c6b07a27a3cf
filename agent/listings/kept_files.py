"""Listing files that wait for an approval. They may hold owners' details, so each goes when its request closes."""

from sqlalchemy import Column, Connection, LargeBinary, String, Table, delete, insert, select
from sqlalchemy.dialects.mysql import LONGBLOB

from agent.storage.schema import MYSQL_OPTIONS, metadata

kept_files = Table(
    "kept_files",
    metadata,
    Column("request_id", String(16), primary_key=True),
    Column("content", LargeBinary().with_variant(LONGBLOB, "mysql"), nullable=False),
    **MYSQL_OPTIONS,
)


def keep_file(tx: Connection, request_id: str, content: bytes) -> None:
    tx.execute(insert(kept_files), {"request_id": request_id, "content": content})


def read_file(connection: Connection, request_id: str) -> bytes | None:
    content: bytes | None = connection.scalar(select(kept_files.c.content).where(kept_files.c.request_id == request_id))
    return content


def delete_file(tx: Connection, request_id: str) -> None:
    tx.execute(delete(kept_files).where(kept_files.c.request_id == request_id))
