"""Holding an agent's green signal at yellow until the buyer's own words back it."""

from dataclasses import replace

from domain.deals.deals import FieldValue
from domain.deals.evidence import from_buyer
from domain.playbooks.fields import FieldDefinition, Signal

NO_BUYER_QUOTE = "Held at yellow: no quote is from the buyer."


def as_claimed(value: FieldValue) -> FieldValue:
    """Returns the value with the signal and reason that its writer gave, before any hold at YELLOW."""
    if not value.held_at_yellow:
        return value
    reason = (value.reason or "").removeprefix(NO_BUYER_QUOTE).strip() or None
    return replace(value, signal=Signal.GREEN, reason=reason, held_at_yellow=False)


def with_checked_signal(field: FieldDefinition, value: FieldValue) -> FieldValue:
    """Holds a GREEN value at YELLOW if the rubric needs a buyer's quote and there is none.

    A person's own signal stands. It is safe to apply again after sides change.
    """
    value = as_claimed(value)
    lacks_backing = field.needs_buyer_evidence and not from_buyer(value.evidence)
    if value.signal is Signal.GREEN and lacks_backing and not value.signal_by_person:
        reason = f"{NO_BUYER_QUOTE} {value.reason or ''}".strip()
        value = replace(value, signal=Signal.YELLOW, reason=reason, held_at_yellow=True)
    return value
