"""The tables of listings."""

from sqlalchemy import Column, Date, Double, ForeignKey, Index, Integer, String, Table, Text

from agent.storage.schema import MYSQL_OPTIONS, Tags, metadata

# Everything here is public: renters and prompts may see any column.
listings = Table(
    "listings",
    metadata,
    Column("id", String(128), primary_key=True),
    Column("title", String(500)),
    Column("city", String(120)),
    Column("state", String(120)),
    Column("district", String(120)),
    Column("neighbourhood", String(120)),
    Column("compound", String(120)),
    Column("address", String(500)),
    Column("rent", Double, nullable=False),
    Column("currency", String(3)),
    Column("bedrooms", Double),
    Column("living_rooms", Integer),
    Column("bathrooms", Double),
    Column("size_m2", Double),
    Column("rental_type", String(16)),
    Column("orientation", Tags(80)),
    Column("floor", Integer),
    Column("floor_level", String(16)),
    Column("total_floors", Integer),
    Column("station", String(120)),
    Column("metro_lines", Tags(200)),
    Column("metro_m", Integer),
    Column("features", Tags(2000)),
    Column("description", Text),
    Column("photo_url", Text),
    Column("url", Text),
    Column("latitude", Double),
    Column("longitude", Double),
    Column("available_from", Date),
    Column("deposit", String(200)),
    Column("fees", String(200)),
    Column("status", String(16), nullable=False),
    Column("source", String(200)),
    # The end of the last confirmed lease. Bookings keep it, and imports leave it alone.
    Column("let_until", Date),
    # Wide enough that SQLite counts and ranks most searches from it alone. MySQL's keys allow only the texts' starts.
    Index(
        "listings_search",
        *("city", "bedrooms", "rent", "status", "let_until", "id", "state", "rental_type", "metro_m", "size_m2"),
        *("orientation", "district", "neighbourhood", "compound", "station", "features"),
        mysql_length=dict.fromkeys(("district", "neighbourhood", "compound", "station", "features"), 20),
    ),
    **MYSQL_OPTIONS,
)

# The private side, in a table of its own so that no query of `listings` can leak it.
listing_contacts = Table(
    "listing_contacts",
    metadata,
    Column("listing_id", String(128), ForeignKey("listings.id", ondelete="CASCADE"), primary_key=True),
    Column("owner_name", String(200)),
    Column("owner_phone", String(200)),
    Column("owner_email", String(200)),
    Column("unmasked_description", Text),
    **MYSQL_OPTIONS,
)

# One row, raised by every change to `listings`, so that each process knows when its caches are stale.
listings_revision = Table(
    "listings_revision",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("revision", Integer, nullable=False),
    **MYSQL_OPTIONS,
)
