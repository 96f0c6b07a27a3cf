"""Listing files that wait for an approval."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.mysql import LONGBLOB

from agent.storage.schema import MYSQL_OPTIONS

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "kept_files",
        sa.Column("request_id", sa.String(16), primary_key=True),
        sa.Column("content", sa.LargeBinary().with_variant(LONGBLOB, "mysql"), nullable=False),
        **MYSQL_OPTIONS,
    )
