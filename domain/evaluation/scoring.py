"""Labelled deals, and how an engine's values score against them."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass

from domain.deals.deals import FieldValue
from domain.deals.evidence import Evidence
from domain.deals.values import Value
from domain.playbooks.fields import Signal
from domain.timeline.events import Event


@dataclass(frozen=True, slots=True)
class Label:
    """What is true of a field on one deal: where its evidence is, its value, or a value that is wrong."""

    evidence: tuple[Evidence, ...] = ()
    signal: Signal | None = None
    value: Value = None
    rejected: Value = None


@dataclass(frozen=True, slots=True)
class LabelledDeal:
    name: str
    timeline: tuple[Event, ...]
    labels: Mapping[str, Label | None]  # by field key; None when the deal holds no evidence


@dataclass(frozen=True, slots=True)
class Tally:
    """Counts of fields on deals. A field is filled when its value has a quote."""

    evidenced: int = 0
    filled: int = 0  # of the evidenced
    right: int = 0  # of those, the ones whose top quote and value are as labelled
    unevidenced: int = 0
    left_empty: int = 0  # of the unevidenced
    signalled: int = 0  # of the right ones, those whose label has a signal
    same_signal: int = 0
    same_alarm: int = 0  # both red, or neither

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def rates(self) -> dict[str, tuple[int, int]]:
        """Returns each measure as a count and the total that it is out of."""
        return {
            "precision": (self.right, self.filled + self.unevidenced - self.left_empty),
            "recall": (self.right, self.evidenced),
            "filled": (self.filled, self.evidenced),
            "abstentions": (self.left_empty, self.unevidenced),
            "signal": (self.same_signal, self.signalled),
            "red_or_not": (self.same_alarm, self.signalled),
        }


def score(label: Label | None, value: FieldValue) -> Tally:
    """Tallies one field's value on one deal against its label."""
    if label is None:
        return Tally(unevidenced=1, left_empty=int(not value.evidence))
    if label.rejected is not None:
        return Tally(unevidenced=1, left_empty=int(value.value != label.rejected))
    if not label.evidence and label.value is None:
        return Tally()
    if not value.evidence:
        return Tally(evidenced=1)
    quoted = not label.evidence or any(_overlap(value.evidence[0], labelled) for labelled in label.evidence)
    if not quoted or label.value not in (None, value.value):
        return Tally(evidenced=1, filled=1)
    if label.signal is None:
        return Tally(evidenced=1, filled=1, right=1)
    return Tally(
        evidenced=1,
        filled=1,
        right=1,
        signalled=1,
        same_signal=int(value.signal is label.signal),
        same_alarm=int((value.signal is Signal.RED) == (label.signal is Signal.RED)),
    )


def by_field(results: Iterable[tuple[LabelledDeal, Mapping[str, FieldValue]]]) -> dict[str, Tally]:
    """Sums the tallies by field key, over deals that each come with the values that an engine wrote."""
    tallies: dict[str, Tally] = {}
    for deal, values in results:
        for key, label in deal.labels.items():
            tallies[key] = tallies.get(key, Tally()) + score(label, values.get(key) or FieldValue("", key))
    return tallies


def _overlap(a: Evidence, b: Evidence) -> bool:
    return (a.event_id, a.passage) == (b.event_id, b.passage) and a.start < b.end and b.start < a.end
