"""Which changes webhooks hear of, and what they are told."""

import json
from datetime import datetime
from typing import Any

from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal, FieldValue, Proposal, Task
from domain.deals.tasks import recommendation_id
from domain.people import stakeholders
from domain.runs.runs import Run
from domain.webhooks.webhooks import WebhookEvent
from domain.workspaces.writers import Writer, WriterKind

_EVENTS = {
    ChangeKind.FIELD_WRITTEN: WebhookEvent.FIELD_CHANGED,
    ChangeKind.PROPOSAL_MADE: WebhookEvent.PROPOSAL_MADE,
    ChangeKind.PROPOSAL_CLOSED: WebhookEvent.PROPOSAL_CLOSED,
    ChangeKind.RECOMMENDATION_MADE: WebhookEvent.RECOMMENDATION_MADE,
    ChangeKind.RUN_FINISHED: WebhookEvent.RUN_FINISHED,
}


def event_of(change: Change) -> WebhookEvent | None:
    """Returns the webhook event for a change, if it has one.

    What a sync or an import wrote came from the CRM, so it is not sent back.
    """
    if change.kind is ChangeKind.FIELD_WRITTEN:
        from_crm = change.writer and change.writer.kind in (WriterKind.SYNC, WriterKind.IMPORT)
        if from_crm or _judged(change.before) == _judged(change.after):
            return None
        if stakeholders.is_stakeholder_key(change.key or ""):
            return WebhookEvent.STAKEHOLDER_CHANGED
    return _EVENTS.get(change.kind)


def payload(event: WebhookEvent, at: datetime, workspace_id: str, data: dict[str, Any]) -> str:
    """Returns a delivery's body in the layout of Standard Webhooks, spelled as the API spells things."""
    body = {"type": event, "timestamp": at.isoformat(), "data": {"workspaceId": workspace_id, **data}}
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"))


def data_of(change: Change, deal: Deal | None, run: Run | None) -> dict[str, Any]:
    data: dict[str, Any] = {
        "position": change.position,
        "deal": deal and {"id": deal.id, "externalId": deal.external_id, "name": deal.name},
        "by": _writer(change.writer),
    }
    match change.after:
        case FieldValue() as value:
            before = _judged(change.before)
            data["field"] = {
                **_finding(value),
                "text": value.text,
                "pinned": value.pinned,
                "previous": before,
            }
        case Proposal() as proposal:
            status, replaces = proposal.status, proposal.replaces
            data["proposal"] = {
                "id": proposal.id,
                **_finding(proposal),
                "status": status,
                "replaces": replaces,
                "buyerSaidOtherwise": proposal.buyer_said_otherwise,
            }
        case Task() as task:
            data["recommendation"] = {
                "id": recommendation_id(task.id),
                "description": task.description,
                "rationale": task.rationale,
                "sourceField": task.source_field,
            }
        case None if run:
            data["run"] = {"id": run.id, "status": run.status, "note": run.note, "userId": run.user_id}
    if isinstance(change.after, FieldValue | Proposal) and stakeholders.is_stakeholder_key(change.after.key):
        data["stakeholder"] = _stakeholder(deal, change.after.key)
    return data


def _stakeholder(deal: Deal | None, key: str) -> dict[str, Any]:
    """Says whose role or stance a key stands for. One who has been removed is not named."""
    contact = stakeholders.stakeholder_for(deal, key) if deal else None
    person = contact and {"id": contact.person_id, "name": contact.name, "email": contact.email}
    return {"person": person, "trait": stakeholders.trait_of(key)}


def _judged(value: object) -> dict[str, Any]:
    if not isinstance(value, FieldValue | Proposal):
        return {"value": None, "signal": None}
    return {"value": value.value, "signal": value.signal and value.signal.name}


def _finding(value: FieldValue | Proposal) -> dict[str, Any]:
    return {
        "key": value.key,
        **_judged(value),
        "reason": value.reason,
        "quotes": [item.quote for item in value.evidence],
        "sentences": [item.in_context for item in value.evidence],
    }


def _writer(writer: Writer | None) -> dict[str, Any] | None:
    if writer is None:
        return None
    engine = writer.engine and writer.engine.name
    return {"kind": writer.kind, "name": writer.name, "engine": engine, "runId": writer.run_id}
