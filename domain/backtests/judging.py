"""Setting a draft's work beside the recorded work, and both against what people did later."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.agents.briefing import Briefing
from domain.backtests.backtests import (
    Backtest,
    Comparison,
    Difference,
    FieldVersion,
    OtherWrites,
    Replay,
    ReplayedRecommendation,
    Verdict,
    VerdictKind,
    WrittenDocument,
)
from domain.common.similarity import says_the_same
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import FieldValue, Proposal, ProposalStatus, Task
from domain.playbooks.documents import Document
from domain.playbooks.fields import FieldDefinition, FieldType
from domain.runs.runs import RunStatus
from domain.workspaces.writers import WriterKind

_ANSWERS = {ProposalStatus.ACCEPTED: VerdictKind.APPROVED, ProposalStatus.REJECTED: VerdictKind.REJECTED}


def judged(
    replay: Replay,
    briefing: Briefing,
    drafted: Sequence[Change],
    later: Sequence[Change],
    dismissed: Sequence[Task],
) -> Replay:
    """`later` is the deal's log after the replay's point, and `dismissed` all that is dismissed by now."""
    ids = replay.point.agent_run_ids if replay.point else ()
    recorded = [change for change in later if change.agent_run_id in ids]
    comparisons = []
    for field in briefing.playbook.writable_by(briefing.agent):
        standing = briefing.state.value(field.key)
        old, new = _version(standing, recorded), _version(standing, drafted)
        verdict = _verdict(field.key, later, ids, old.written or old.proposed)
        if verdict:
            old, new = (replace(version, agrees=_agrees(field, version, verdict)) for version in (old, new))
        if verdict or old != FieldVersion() or new != FieldVersion():
            comparisons.append(
                Comparison(field.key, field.label, old, new, _difference(field, old, new), verdict)
            )
    return replace(
        replay,
        fields=tuple(comparisons),
        recorded=_work(recorded, dismissed),
        draft=_work(drafted, dismissed),
    )


def _written(change: Change, key: str) -> FieldValue | Proposal | None:
    """What the change writes to the field, or proposes for it."""
    after, writes = change.after, change.kind in (ChangeKind.FIELD_WRITTEN, ChangeKind.PROPOSAL_MADE)
    return after if writes and isinstance(after, FieldValue | Proposal) and after.key == key else None


def _version(standing: FieldValue, changes: Sequence[Change]) -> FieldVersion:
    made = next(filter(None, (_written(change, standing.key) for change in reversed(changes))), None)
    last = made or standing
    written, proposed = isinstance(made, FieldValue), isinstance(made, Proposal)
    return FieldVersion(last.value, last.signal, last.reason, last.evidence, written, proposed)


def _verdict(key: str, later: Sequence[Change], ids: Sequence[str], touched: bool) -> Verdict | None:
    """A person's first word on what the recorded agent left. It must come before anything else writes the
    field and, if the agent left the field alone, before the next event: after that it may be about news."""
    proposals = set()
    for change in later:
        after, made = change.after, _written(change, key)
        by_person = change.writer is not None and change.writer.kind is WriterKind.USER
        if change.agent_run_id in ids:
            proposals.add(change.key)
        elif isinstance(after, Proposal) and after.key == key and after.status in _ANSWERS:
            if after.id in proposals or change.kind is ChangeKind.VALUE_REJECTED:
                return Verdict(_ANSWERS[after.status], after.value, after.signal, change.at, after.evidence)
        elif made and by_person:
            before = change.before if isinstance(change.before, FieldValue) else FieldValue("", key)
            new_signal = made.signal not in (None, before.signal)
            kind = VerdictKind.CORRECTED if new_signal or made.value != before.value else VerdictKind.APPROVED
            return Verdict(kind, made.value, made.signal, change.at, made.evidence, new_signal)
        elif made or (change.kind is ChangeKind.EVENT_ADDED and not touched):
            break
    return None


def _agrees(field: FieldDefinition, version: FieldVersion, verdict: Verdict) -> bool:
    if field.type is not FieldType.TEXT or version.value is None or verdict.value is None:
        same = version.value == verdict.value and (not verdict.new_signal or version.signal is verdict.signal)
    elif verdict.new_signal:
        same = version.signal is verdict.signal
    else:
        # No two writers word a text alike, so the same signal from the same passage counts too.
        passages = {(item.event_id, item.passage) for item in verdict.evidence}
        shares = any((item.event_id, item.passage) in passages for item in version.evidence)
        same = (shares and version.signal is verdict.signal) or says_the_same(
            str(version.value), str(verdict.value)
        )
    return same != (verdict.kind is VerdictKind.REJECTED)


def _difference(field: FieldDefinition, old: FieldVersion, new: FieldVersion) -> Difference:
    if old.signal is not new.signal:
        return Difference.CHANGED
    if old.value == new.value:
        return Difference.SAME
    both_texts = field.type is FieldType.TEXT and None not in (old.value, new.value)
    return Difference.REWORDED if both_texts else Difference.CHANGED


def _work(changes: Sequence[Change], dismissed: Sequence[Task]) -> OtherWrites:
    tasks = [c.after for c in changes if c.before is None and isinstance(c.after, Task)]
    documents = {c.after.path: c.after.content for c in changes if isinstance(c.after, Document)}
    return OtherWrites(
        tuple(change.message for change in changes if change.kind is ChangeKind.WRITE_REFUSED),
        tuple(
            ReplayedRecommendation(
                t.description,
                t.rationale,
                any(says_the_same(t.description, d.description) for d in dismissed),
            )
            for t in tasks
            if t.is_recommendation
        ),
        tuple(task.description for task in tasks if not task.is_recommendation),
        tuple(WrittenDocument(path, content) for path, content in documents.items()),
    )


@dataclass(frozen=True, slots=True)
class Score:
    agreements: int
    agreement: float | None  # their share of the verdicts
    refused_writes: int
    recommendations: int
    dismissed_recommendations: int


@dataclass(frozen=True, slots=True)
class Summary:
    failed_replays: int
    skipped_replays: int
    compared_fields: int
    changed_fields: int
    verdicts: int
    recorded: Score
    draft: Score


def summary_of(replays: Sequence[Replay]) -> Summary:
    """Only replays that succeeded are scored, for both versions alike."""
    scored = [replay for replay in replays if replay.status is RunStatus.SUCCEEDED]
    fields = [comparison for replay in scored for comparison in replay.fields]
    with_verdict = [comparison for comparison in fields if comparison.verdict]
    return Summary(
        sum(replay.status is RunStatus.FAILED for replay in replays),
        sum(replay.status is RunStatus.SKIPPED for replay in replays),
        len(fields),
        sum(comparison.difference is Difference.CHANGED for comparison in fields),
        len(with_verdict),
        _score([c.recorded for c in with_verdict], [replay.recorded for replay in scored]),
        _score([c.draft for c in with_verdict], [replay.draft for replay in scored]),
    )


def shortfalls(
    backtest: Backtest, summary: Summary, least_agreement: float | None, most_changed: float | None
) -> list[str]:
    """Why a backtest does not pass. A threshold with nothing to measure is not met."""
    reasons = []
    if backtest.status is not RunStatus.SUCCEEDED:
        reasons.append(f"The backtest ended as {backtest.status}. {backtest.note or ''}".strip())
    if least_agreement is not None:
        if summary.draft.agreement is None:
            reasons.append("Nobody has corrected, approved or rejected anything in these runs.")
        elif summary.draft.agreement < least_agreement:
            reasons.append(
                f"The draft agrees with {summary.draft.agreement:.0%} of verdicts, under {least_agreement:.0%}."
            )
    if most_changed is not None:
        if not summary.compared_fields:
            reasons.append("There was no field to compare.")
        elif (changed := summary.changed_fields / summary.compared_fields) > most_changed:
            reasons.append(f"The draft changes {changed:.0%} of the fields, over {most_changed:.0%}.")
    return reasons


def _score(versions: Sequence[FieldVersion], works: Sequence[OtherWrites]) -> Score:
    agreements = sum(bool(version.agrees) for version in versions)
    advice = [item for work in works for item in work.recommendations]
    return Score(
        agreements,
        agreements / len(versions) if versions else None,
        sum(len(work.refusals) for work in works),
        len(advice),
        sum(item.dismissed for item in advice),
    )
