"""The tables of requests, and of what happened to them."""

from sqlalchemy import JSON, Column, Index, Integer, String, Table, Text

from agent.storage.schema import MYSQL_OPTIONS, Moment, metadata

requests = Table(
    "requests",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("kind", String(32), nullable=False),
    Column("status", String(16), nullable=False),
    Column("requester", String(100), nullable=False),
    Column("channel", String(40)),
    Column("thread", String(40)),
    Column("language", String(2), nullable=False),
    Column("zone", String(64)),
    Column("listing_id", String(128)),
    Column("payload", JSON, nullable=False),
    Column("offer", JSON(none_as_null=True)),
    Column("words", Text),
    Column("phone", String(40)),
    Column("note", Text),
    Column("asked_at", Moment, nullable=False),
    Column("expires_at", Moment),
    Column("decision", String(16)),
    Column("decided_by", String(100)),
    Column("decided_at", Moment),
    Column("reason", JSON(none_as_null=True)),
    Column("card_channel", String(40)),
    Column("card_message", String(40)),
    Index("requests_requester", "requester", "status"),
    Index("requests_listing", "listing_id", "status"),
    Index("requests_queue", "status", "asked_at"),
    **MYSQL_OPTIONS,
)

# Only ever added to. It outlasts a renter's deletion, so their words, phone and notes are never copied to it, and phone
# numbers and e-mail addresses are masked in a sensitive read's SQL.
audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("actor", String(100), nullable=False),
    Column("action", String(32), nullable=False),
    Column("request_id", String(16), nullable=False),
    Column("detail", JSON(none_as_null=True)),
    Index("audit_request", "request_id"),
    **MYSQL_OPTIONS,
)
