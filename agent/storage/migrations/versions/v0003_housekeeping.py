"""Files that wait for an approval, a wider index for the search, and what retention, alerts and catching up need."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.mysql import LONGBLOB

from agent.clock import system_clock
from agent.storage.schema import MYSQL_OPTIONS, Moment

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "kept_files",
        sa.Column("request_id", sa.String(16), primary_key=True),
        sa.Column("content", sa.LargeBinary().with_variant(LONGBLOB, "mysql"), nullable=False),
        **MYSQL_OPTIONS,
    )
    op.create_table(
        "marks",
        sa.Column("name", sa.String(40), primary_key=True),
        sa.Column("at", Moment, nullable=False),
        **MYSQL_OPTIONS,
    )
    op.add_column("renters", sa.Column("alerted", sa.JSON))
    op.add_column("conversations", sa.Column("updated_at", Moment))
    op.execute(sa.table("conversations", sa.column("updated_at", Moment)).update().values(updated_at=system_clock()))
    texts = ["district", "neighbourhood", "compound", "station", "features"]
    first = ["city", "bedrooms", "rent", "status", "let_until", "id", "state", "rental_type", "metro_m", "size_m2"]
    op.drop_index("listings_search", "listings")
    op.create_index(
        "listings_search", "listings", [*first, "orientation", *texts], mysql_length=dict.fromkeys(texts, 20)
    )
