"""Any order of requests, clicks, withdrawals, imports and waiting keeps the first three promises."""

import json
import tempfile
from collections import Counter
from itertools import combinations

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from agent.listings.importing import ImportOptions, Upload, apply_plan, plan_import
from agent.storage.database import Database
from tests.agency import STAFF, Agency
from tests.flats import austin, stock

FLATS = [austin(1, 1000), austin(2, 1000)]
RENTERS = st.sampled_from(["ANN", "BO", "SAM"])
ASKS = st.sampled_from(
    [
        *(f"book a viewing of Alder Court on 2027-01-09 at {time}" for time in ("15:00", "15:15", "15:30")),
        *(f"I'll take Alder Court from 2027-0{month}-01 for 2 months" for month in (2, 3, 4)),
        "I'll take Birch Court from 2027-02-01 for 2 months",
        "move my viewing to 3:30pm",
        "I want to end my lease",
    ]
)


class Desk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.database = Database(f"sqlite:///{self.folder.name}/desk.sqlite")
        stock(self.database, FLATS)
        self.agency = Agency(self.database)
        self.rent_on_card = {}
        self.clicks = set()
        self.log = []

    def teardown(self):
        self.agency.work()
        self.promises_hold()
        for request in self.agency.rows("requests"):
            assert request["status"] != "decided"
            assert ("approve" in self.agency.cards[request["id"]].verbs) == (request["status"] == "pending")
        self.agency.service.close()
        self.database.close()
        self.folder.cleanup()

    @initialize(asks=st.lists(ASKS, min_size=3, max_size=3))
    def everyone_looks_and_asks(self, asks):
        for renter, text in zip(("ANN", "BO", "SAM"), asks, strict=True):
            self.agency.say("2 bedroom in Austin", renter)
            self.ask(renter, text)

    @rule(renter=RENTERS, text=ASKS)
    def ask(self, renter, text):
        draft = self.agency.say(text, renter)
        if "confirm" in draft.verbs and "Sent to staff" in self.agency.press(draft, "confirm", renter).text:
            request = draft.button("confirm").partition(":")[2]
            self.rent_on_card[request] = float(draft.text.partition("$")[2].split()[0].replace(",", ""))

    @precondition(lambda self: self.rent_on_card)
    @rule(
        clicks=st.lists(
            st.tuples(
                st.integers(0, 20),
                st.sampled_from(["approve", "approve", "reject", "propose", "withdraw", "confirm_offer"]),
                st.sampled_from([*STAFF, "SUE", "ANN", "BO"]),
            ),
            min_size=1,
            max_size=5,
        ),
        at_once=st.booleans(),
    )
    def click(self, clicks, at_once):
        """Unless the workers run between them, several decisions are recorded before any is applied."""
        for number, verb, user in clicks:
            request = list(self.rent_on_card)[number % len(self.rent_on_card)]
            self.agency.click(verb, request, user, work=not at_once, starts="2027-01-09T15:00")
            self.clicks.add((request, verb, user))

    @rule(renter=RENTERS)
    def cancel(self, renter):
        self.agency.say("cancel my viewing", renter)

    @rule(rent=st.sampled_from([1000, 1100]), status=st.sampled_from(["available", "available", "off_market"]))
    def import_again(self, rent, status):
        row = FLATS[0].model_dump(mode="json") | {"rent": rent, "status": status}
        plan = plan_import(self.database, Upload("flats.jsonl", json.dumps(row).encode()), ImportOptions())
        with self.database.write() as tx:
            apply_plan(tx, plan)

    @rule(hours=st.sampled_from([1, 5, 49]))
    def wait(self, hours):
        self.agency.wait(hours=hours)

    @invariant()
    def promises_hold(self):
        requests = {request["id"]: request for request in self.agency.rows("requests")}
        bookings, log = self.agency.rows("bookings"), self.agency.rows("audit")

        # 1. A decision takes effect exactly once, on what the card showed.
        approved = [key for key, r in requests.items() if r["status"] == "approved" and r["kind"] != "end_lease"]
        assert sorted(booking["request_id"] for booking in bookings) == sorted(approved)
        assert all(booking["rent"] == self.rent_on_card[booking["request_id"]] for booking in bookings)
        decisions = Counter(e["request_id"] for e in log if e["action"] in ("approved", "rejected", "proposed"))
        assert all(count == 1 for count in decisions.values())

        # 2. Nothing is applied without a click by staff other than the one who asked.
        for key, request in requests.items():
            if request["status"] == "approved":
                assert request["decided_by"] in set(STAFF) - {request["requester"]}
                assert {(key, verb, request["decided_by"]) for verb in ("approve", "propose")} & self.clicks

        # 3. No flat is let twice, and no slot is given twice.
        for a, b in combinations((booking for booking in bookings if booking["status"] == "confirmed"), 2):
            if (a["listing_id"], a["kind"]) == (b["listing_id"], b["kind"]):
                assert a["ends"] <= b["starts"] or b["ends"] <= a["starts"]

        assert log[: len(self.log)] == self.log
        self.log = log


TestDesk = Desk.TestCase
TestDesk.settings = settings(
    max_examples=20, stateful_step_count=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
