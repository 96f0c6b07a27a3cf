"""The reply to a question. Code writes it from the findings, whatever the model says that it found or did."""

from agent.edits.proposing import Proposal
from agent.graphs.answer.remarks import vouched_for
from agent.graphs.answer.state import Finding, Inquiry, Outcome, State
from agent.replies import Part, Text, note
from agent.wording.formats import dotted

# Earlier results are the model finding its way.
RESULTS_SHOWN = 2


def outcome(state: State, inquiry: Inquiry) -> Outcome:
    question, say = inquiry.question, inquiry.question.say
    proposals: tuple[Proposal, ...] = tuple(dict.fromkeys(each.proposal for each in state.findings if each.proposal))
    results = list({each.parts: each for each in state.findings if each.parts}.values())[-RESULTS_SHOWN:]
    if state.ending == "gave_up" or proposals:
        results = []
    parts = [*_trouble(state, inquiry, has_findings=bool(results or proposals)), *_results(state, results)]
    if results:
        parts.append(note(dotted(say(f"answer.scope_{question.audience}"), inquiry.id)))
    is_answered = state.ending == "answered" and bool(results or proposals)
    return Outcome(parts=tuple(parts), proposals=proposals, is_answered=is_answered)


def _trouble(state: State, inquiry: Inquiry, *, has_findings: bool) -> list[Part]:
    """Why the answer fell short, and for staff the last refusal, even if a later statement ran."""
    question, say = inquiry.question, inquiry.question.say
    lines = [] if state.ending == "answered" else [say(f"answer.{state.ending}")]
    refusals = [each.refusal for each in state.findings if each.refusal]
    if any(refusal.reason == "sql.renter_write" for refusal in refusals):
        lines.append(say("answer.renter_write"))
    elif refusals and question.audience == "staff":
        # Even beside a card or rows, for it may have been another part of what was asked.
        lines.append(say("answer.one_refused" if has_findings else "edit.refused", reason=refusals[-1].worded(say)))
    if not lines and not has_findings:
        lines.append(say(f"answer.nothing_{question.audience}"))
    return [Text(text=line) for line in lines]


def _results(state: State, results: list[Finding]) -> list[Part | None]:
    terms = {term for result in results for term in result.terms}
    remark = vouched_for(state.remark, terms, {value for result in results for value in result.values})
    return [Text(text=remark) if remark else None, *(part for result in results for part in result.parts)]
