"""Importing listings as offices keep them.

    source → reading → columns → drafts → completing → settling → diffing → writing

`plan_import` does all but the last step and holds no lock. `apply_plan` does the last, in the caller's transaction.
"""

from agent.listings.importing.options import MAX_BYTES, DatabaseTable, ImportOptions, Source, Upload
from agent.listings.importing.planning import Plan, apply_plan, plan_import
from agent.listings.importing.report import ImportRefused, Report, report_lines

__all__ = [
    "MAX_BYTES",
    "DatabaseTable",
    "ImportOptions",
    "ImportRefused",
    "Plan",
    "Report",
    "Source",
    "Upload",
    "apply_plan",
    "plan_import",
    "report_lines",
]
