"""The steps of answers, and the owners' details that an undo of a deletion puts back."""

import sqlalchemy as sa
from alembic import op

from agent.storage.schema import MYSQL_OPTIONS, Moment

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "answer_runs",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("at", Moment, nullable=False),
        sa.Column("audience", sa.String(8), nullable=False),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.Index("answer_runs_at", "at"),
        **MYSQL_OPTIONS,
    )
    op.create_table(
        "deleted_contacts",
        sa.Column("request_id", sa.String(16), primary_key=True),
        sa.Column("contacts", sa.JSON, nullable=False),
        **MYSQL_OPTIONS,
    )
