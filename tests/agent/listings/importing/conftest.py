"""An office that imports what a test writes."""

from dataclasses import dataclass
from datetime import date

import pytest
from sqlalchemy import select, update

from agent.listings.importing import ImportOptions, Upload, apply_plan, plan_import, report_lines
from agent.listings.listing import Listing
from agent.listings.store import mark_changed
from agent.listings.tables import listing_contacts, listings
from agent.storage.database import Database


@dataclass
class Office:
    database: Database

    def plan(self, source, name="flats.csv", **options):
        if isinstance(source, str | bytes):
            source = Upload(name, source.encode() if isinstance(source, str) else source)
        return plan_import(self.database, source, ImportOptions(**{"today": date(2027, 1, 10)} | options))

    def apply(self, plan):
        with self.database.write() as tx:
            apply_plan(tx, plan)

    def load(self, source, name="flats.csv", **options):
        plan = self.plan(source, name, **options)
        self.apply(plan)
        self.said = "\n".join(report_lines(plan.report, "en"))
        return plan.report

    def read(self, source, **options):
        """The listings of a source, cheapest first."""
        self.load(source, **options)
        return self.listings()

    def listings(self):
        with self.database.read() as connection:
            rows = connection.execute(select(listings).order_by(listings.c.rent, listings.c.id)).mappings()
            return [Listing.model_validate(dict(row)) for row in rows]

    def contacts(self):
        with self.database.read() as connection:
            return connection.execute(select(listing_contacts)).all()

    def edit(self, listing_id, **values):
        with self.database.write() as tx:
            tx.execute(update(listings).where(listings.c.id == listing_id).values(**values))
            mark_changed(tx)


@pytest.fixture
def office(database):
    return Office(database)


@pytest.fixture
def any_office(any_database):
    return Office(any_database)
