"""Every kind of request, by the name that its rows store."""

from agent.approvals.request import Kind
from agent.bookings import terms
from agent.bookings.leases import EndLease, Lease
from agent.bookings.viewings import Viewing
from agent.edits.kinds import EDIT, SENSITIVE_READ, EditOfListings, SensitiveRead
from agent.office import Office
from agent.service import uploads
from agent.storage.database import Database


def kinds_of_request(database: Database, office: Office) -> dict[str, Kind]:
    return {
        terms.VIEWING: Viewing(office),
        terms.MOVE_VIEWING: Viewing(office),
        terms.LEASE: Lease(office),
        terms.END_LEASE: EndLease(office),
        uploads.IMPORT: uploads.Import(database, may_decide_own=office.may_approve_own_edits),
        EDIT: EditOfListings(may_decide_own=office.may_approve_own_edits),
        SENSITIVE_READ: SensitiveRead(database, office, may_decide_own=office.may_approve_own_edits),
    }
