"""Listings, their private side, and the counter that tells running bots of a change."""

import sqlalchemy as sa
from alembic import op

from agent.storage.schema import MYSQL_OPTIONS

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "listings",
        sa.Column("id", sa.String(128), primary_key=True),
        sa.Column("title", sa.String(500)),
        sa.Column("city", sa.String(120)),
        sa.Column("state", sa.String(120)),
        sa.Column("district", sa.String(120)),
        sa.Column("neighbourhood", sa.String(120)),
        sa.Column("compound", sa.String(120)),
        sa.Column("address", sa.String(500)),
        sa.Column("rent", sa.Double, nullable=False),
        sa.Column("currency", sa.String(3)),
        sa.Column("bedrooms", sa.Double),
        sa.Column("living_rooms", sa.Integer),
        sa.Column("bathrooms", sa.Double),
        sa.Column("size_m2", sa.Double),
        sa.Column("rental_type", sa.String(16)),
        sa.Column("orientation", sa.String(80)),
        sa.Column("floor", sa.Integer),
        sa.Column("floor_level", sa.String(16)),
        sa.Column("total_floors", sa.Integer),
        sa.Column("station", sa.String(120)),
        sa.Column("metro_lines", sa.String(200)),
        sa.Column("metro_m", sa.Integer),
        sa.Column("features", sa.String(2000)),
        sa.Column("description", sa.Text),
        sa.Column("photo_url", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("latitude", sa.Double),
        sa.Column("longitude", sa.Double),
        sa.Column("available_from", sa.Date),
        sa.Column("deposit", sa.String(200)),
        sa.Column("fees", sa.String(200)),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("source", sa.String(200)),
        sa.Column("let_until", sa.Date),
        sa.Index("listings_search", "city", "status", "bedrooms", "rent", "let_until"),
        **MYSQL_OPTIONS,
    )
    op.create_table(
        "listing_contacts",
        sa.Column("listing_id", sa.String(128), sa.ForeignKey("listings.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("owner_name", sa.String(200)),
        sa.Column("owner_phone", sa.String(200)),
        sa.Column("owner_email", sa.String(200)),
        sa.Column("unmasked_description", sa.Text),
        **MYSQL_OPTIONS,
    )
    counter = op.create_table(
        "listings_revision",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("revision", sa.Integer, nullable=False),
        **MYSQL_OPTIONS,
    )
    op.bulk_insert(counter, [{"id": 1, "revision": 0}])
