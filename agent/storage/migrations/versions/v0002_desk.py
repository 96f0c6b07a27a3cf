"""The queue, conversations, renters, requests, bookings and the audit log."""

import sqlalchemy as sa
from alembic import op

from agent.storage.schema import MYSQL_OPTIONS, Moment

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _queue()
    _renters()
    _requests()
    _bookings()


def _queue() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("key", sa.String(200), nullable=False, unique=True),
        sa.Column("lane", sa.String(200), nullable=False),
        sa.Column("kind", sa.String(40), nullable=False),
        sa.Column("payload", sa.JSON),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("due_at", Moment, nullable=False),
        sa.Column("created_at", Moment, nullable=False),
        sa.Column("starts", sa.Integer, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("error", sa.Text),
        sa.Index("jobs_due", "status", "due_at", "lane"),
        sa.Index("jobs_lane", "lane", "created_at"),
        **MYSQL_OPTIONS,
    )
    op.create_table(
        "lanes",
        sa.Column("name", sa.String(200), primary_key=True),
        sa.Column("token", sa.String(32)),
        sa.Column("free_at", Moment, nullable=False),
        **MYSQL_OPTIONS,
    )


def _renters() -> None:
    op.create_table(
        "conversations",
        sa.Column("thread_id", sa.String(150), primary_key=True),
        sa.Column("checkpoint_id", sa.String(64), nullable=False),
        **MYSQL_OPTIONS,
    )
    op.create_table(
        "renters",
        sa.Column("id", sa.String(100), primary_key=True),
        sa.Column("language", sa.String(2)),
        sa.Column("preferences", sa.JSON),
        sa.Column("staff_thread", sa.String(40)),
        sa.Column("staff_thread_until", Moment),
        sa.Column("called_staff_at", Moment),
        **MYSQL_OPTIONS,
    )
    op.create_table(
        "saved_searches",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("renter", sa.String(100), nullable=False),
        sa.Column("channel", sa.String(40)),
        sa.Column("language", sa.String(2), nullable=False),
        sa.Column("criteria", sa.JSON, nullable=False),
        sa.Column("currency", sa.String(3)),
        sa.Column("seen", sa.JSON, nullable=False),
        sa.Index("saved_searches_renter", "renter"),
        **MYSQL_OPTIONS,
    )


def _requests() -> None:
    op.create_table(
        "requests",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("requester", sa.String(100), nullable=False),
        sa.Column("channel", sa.String(40)),
        sa.Column("thread", sa.String(40)),
        sa.Column("language", sa.String(2), nullable=False),
        sa.Column("zone", sa.String(64)),
        sa.Column("listing_id", sa.String(128)),
        sa.Column("payload", sa.JSON, nullable=False),
        sa.Column("offer", sa.JSON),
        sa.Column("words", sa.Text),
        sa.Column("phone", sa.String(40)),
        sa.Column("note", sa.Text),
        sa.Column("asked_at", Moment, nullable=False),
        sa.Column("expires_at", Moment),
        sa.Column("decision", sa.String(16)),
        sa.Column("decided_by", sa.String(100)),
        sa.Column("decided_at", Moment),
        sa.Column("reason", sa.JSON),
        sa.Column("card_channel", sa.String(40)),
        sa.Column("card_message", sa.String(40)),
        sa.Index("requests_requester", "requester", "status"),
        sa.Index("requests_listing", "listing_id", "status"),
        sa.Index("requests_queue", "status", "asked_at"),
        **MYSQL_OPTIONS,
    )
    op.create_table(
        "audit",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", Moment, nullable=False),
        sa.Column("actor", sa.String(100), nullable=False),
        sa.Column("action", sa.String(32), nullable=False),
        sa.Column("request_id", sa.String(16), nullable=False),
        sa.Column("detail", sa.JSON),
        sa.Index("audit_request", "request_id"),
        **MYSQL_OPTIONS,
    )
    # MySQL wants SUPER for a trigger while its binary log is on, so there grants do this job.
    if op.get_bind().dialect.name == "sqlite":
        for change in ("UPDATE", "DELETE"):
            op.execute(
                f"CREATE TRIGGER audit_no_{change.lower()} BEFORE {change} ON audit "
                "BEGIN SELECT RAISE(ABORT, 'the audit log is only ever added to'); END"
            )


def _bookings() -> None:
    op.create_table(
        "bookings",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("request_id", sa.String(16), sa.ForeignKey("requests.id"), nullable=False, unique=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("listing_id", sa.String(128), sa.ForeignKey("listings.id"), nullable=False),
        sa.Column("renter", sa.String(100), nullable=False),
        sa.Column("starts", Moment, nullable=False),
        sa.Column("ends", Moment, nullable=False),
        sa.Column("rent", sa.Double, nullable=False),
        sa.Column("currency", sa.String(3)),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Index("bookings_listing", "listing_id", "kind", "ends"),
        sa.Index("bookings_renter", "renter", "ends"),
        **MYSQL_OPTIONS,
    )
