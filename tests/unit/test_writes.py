"""The table that decides every write, row by row, and what follows from a proposal."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from app.agents.evaluation import playbook_of
from app.playbooks.fields_file import parse_fields
from domain.common.errors import Conflict, Forbidden, Invalid
from domain.common.limits import Limits
from domain.deals import writes
from domain.deals.context import DealContext
from domain.deals.deals import Deal, DealState, ProposalStatus
from domain.deals.writes import StaleRead, WriteOutcome
from domain.people.people import Person, Side
from domain.playbooks.fields import Signal
from domain.timeline.events import Event, EventKind, Passage
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import Writer, WriterKind
from persistence.engine.ids import new_id

FIELDS = """
fields:
  - {key: seats, label: Seats, type: number}
  - {key: notes, label: Notes, type: text}
  - {key: locked, label: Locked, type: text, agent_edits_forbidden: true}
  - {key: guarded, label: Guarded, type: text, agent_requires_approval: true}
  - {key: stage, label: Stage, type: select, options: [open, late, won], approval_required_options: [won]}
  - key: pain
    label: Pain
    type: text
    rubric: {red: None, yellow: Some, green: Much, needs_buyer_evidence: true}
"""
AGENTS = {
    "subagents/keeper.md": "---\ndefault_owner: true\n---\n",
    "subagents/other.md": "",
    "PLAYBOOK.md": "",
}
PLAYBOOK = playbook_of(parse_fields(FIELDS, AGENTS))
OWNER, OTHER = (Writer(WriterKind.AGENT, s, agent_id=PLAYBOOK.agent_for(s).id) for s in ("keeper", "other"))
PERSON, SYNC, IMPORT = (
    Writer(kind, "Sam", "user") for kind in (WriterKind.USER, WriterKind.SYNC, WriterKind.IMPORT)
)
START = datetime(2027, 3, 1, tzinfo=UTC)
SAID = "We need forty seats"


class Sheet:
    """A deal in memory, on which each step takes an hour."""

    def __init__(self):
        state = DealState(Deal("deal", "Buyer Inc", PLAYBOOK.id, None, START, START))
        self.context = DealContext(
            Workspace("workspace", "Seller", PLAYBOOK.id), PLAYBOOK, state, START, new_id, Limits()
        )
        self.hears(SAID)

    def hears(self, text, side=Side.BUYER, **details):
        now, timeline = self.context.now + timedelta(hours=1), self.context.timeline
        passages = (Passage(Person("Dana", side=side), text),)
        event = Event(
            new_id("event"), "deal", len(timeline) + 1, EventKind.EMAIL, now, now, passages, **details
        )
        self.context = replace(self.context, now=now, timeline=(*timeline, event))
        return text

    def write(self, writer, key, value, *quotes, **more):
        self.context = replace(self.context, now=self.context.now + timedelta(hours=1))
        more = {"seen_revision": self[key].revision} | more
        decision = writes.decide(self.context, writes.Write(key, value, writer, quotes=quotes, **more))
        self.apply(*decision.changes)
        return decision.outcome

    def apply(self, *changes):
        self.context = self.context.after(changes)

    def proposals(self, key):
        return self.context.state.proposals_with(ProposalStatus.OPEN, key)

    def __getitem__(self, key):
        return self.context.state.value(key)


@pytest.fixture
def deal():
    return Sheet()


@pytest.mark.parametrize("writer", [PERSON, SYNC, IMPORT, OWNER, OTHER])
def test_a_value_that_does_not_fit_is_refused_first(deal, writer):
    with pytest.raises(Invalid, match="one of open, late, won"):
        deal.write(writer, "stage", "lost", SAID)


def test_a_person_writes_and_pins_whatever_the_lock(deal):
    assert deal.write(PERSON, "locked", "Mine") is WriteOutcome.WRITTEN
    assert (deal["locked"].value, deal["locked"].pinned) == ("Mine", True)
    deal.write(PERSON, "locked", "Anyone's", pin=False)
    assert not deal["locked"].pinned


@pytest.mark.parametrize("source", [SYNC, IMPORT])
def test_a_source_that_sends_the_current_value_changes_nothing(deal, source):
    deal.write(OWNER, "seats", 40, SAID, signal=Signal.GREEN)
    before = deal["seats"]
    assert deal.write(source, "seats", "40") is WriteOutcome.UNCHANGED
    assert replace(deal["seats"], last_sent={}) == before


@pytest.mark.parametrize("source", [SYNC, IMPORT])
def test_a_source_that_repeats_itself_does_not_undo_a_later_edit(deal, source):
    deal.write(source, "seats", 10)
    deal.write(PERSON, "seats", 20, pin=False)
    assert (deal.write(source, "seats", 10), deal["seats"].value) == (WriteOutcome.UNCHANGED, 20)
    # Once it has caught up, its earlier value is news again.
    deal.write(source, "seats", 20)
    assert (deal.write(source, "seats", 10), deal["seats"].value) == (WriteOutcome.WRITTEN, 10)


def test_an_import_skips_a_pinned_field_and_pins_nothing(deal):
    deal.write(PERSON, "seats", 20)
    assert (deal.write(IMPORT, "seats", 10), deal["seats"].value) == (WriteOutcome.SKIPPED, 20)
    assert (deal.write(IMPORT, "locked", "Theirs"), deal["locked"].pinned) == (WriteOutcome.WRITTEN, False)


def test_a_sync_clears_signal_evidence_and_pin(deal):
    deal.write(OWNER, "seats", 40, SAID, signal=Signal.GREEN, reason="Said so")
    deal.apply(*writes.set_pin(deal.context, "seats", True, PERSON))
    assert deal.write(SYNC, "seats", 50) is WriteOutcome.WRITTEN
    seats = deal["seats"]
    assert (seats.value, seats.signal, seats.reason, seats.evidence, seats.pinned) == (
        50,
        None,
        None,
        (),
        False,
    )


def test_only_the_owner_writes_and_not_a_locked_field(deal):
    with pytest.raises(Forbidden, match="owned by keeper"):
        deal.write(OTHER, "seats", 40, SAID)
    with pytest.raises(Forbidden, match="locked"):
        deal.write(OWNER, "locked", "Mine", SAID)


def test_one_invented_quote_refuses_the_write(deal):
    with pytest.raises(Invalid, match="not on this deal's timeline"):
        deal.write(OWNER, "notes", "Forty", SAID, "We need fifty seats")


def test_the_same_again_changes_nothing_even_when_pinned(deal):
    deal.write(OWNER, "seats", 40, SAID)
    deal.apply(*writes.set_pin(deal.context, "seats", True, PERSON))
    assert deal.write(OWNER, "seats", 40, SAID.upper(), reason="In other words") is WriteOutcome.UNCHANGED
    assert (deal["seats"].revision, deal.proposals("seats")) == (1, [])


def test_a_quote_is_needed_except_for_a_text_that_reports_a_gap(deal):
    for key, value, signal in [
        ("seats", 40, Signal.RED),
        ("pain", "Some", Signal.YELLOW),
        ("pain", "Some", None),
    ]:
        with pytest.raises(Invalid, match="needs a quote"):
            deal.write(OWNER, key, value, signal=signal)
    assert deal.write(OWNER, "pain", "Nobody has named one", signal=Signal.RED) is WriteOutcome.WRITTEN
    assert deal.write(OWNER, "notes", "Needs no quote") is WriteOutcome.WRITTEN


@pytest.mark.parametrize("writer", [PERSON, SYNC, IMPORT])
def test_old_or_undated_mail_does_not_overwrite_the_present(deal, writer):
    deal.write(writer, "seats", 20, pin=False)
    for quote in (SAID, deal.hears("Forty seats at least", undated=True)):
        with pytest.raises(Conflict, match="Old mail"):
            deal.write(OWNER, "seats", 40, quote)
    assert deal.write(OWNER, "seats", 40, SAID, deal.hears("Forty it is")) is WriteOutcome.WRITTEN


def test_a_pin_or_an_approval_makes_a_proposal(deal):
    deal.write(PERSON, "seats", 20)
    assert deal.write(OWNER, "seats", 40, deal.hears("Forty it is")) is WriteOutcome.PROPOSED
    assert deal.write(OWNER, "guarded", "Maybe") is WriteOutcome.PROPOSED
    assert (deal["seats"].value, deal["guarded"].value) == (20, None)


def test_entering_or_leaving_a_guarded_option_makes_a_proposal(deal):
    assert deal.write(OWNER, "stage", "late", SAID) is WriteOutcome.WRITTEN
    assert deal.write(OWNER, "stage", "won", SAID) is WriteOutcome.PROPOSED
    deal.write(SYNC, "stage", "won")
    news = deal.hears("It fell through")
    assert deal.write(OWNER, "stage", "open", news) is WriteOutcome.PROPOSED
    assert deal.write(OWNER, "stage", None, news) is WriteOutcome.PROPOSED
    assert deal["stage"].value == "won"


def test_a_write_over_an_unseen_change_is_refused_with_the_new_value(deal):
    deal.write(PERSON, "notes", "Mine", pin=False)
    with pytest.raises(StaleRead, match="It is now 'Mine'"):
        deal.write(OWNER, "notes", "The agent's", seen_revision=0)


def test_the_owner_writes(deal):
    assert deal.write(OWNER, "seats", 40, "need FORTY seats", signal=Signal.GREEN) is WriteOutcome.WRITTEN
    seats = deal["seats"]
    assert (seats.value, seats.signal, seats.writer, seats.pinned) == (40, Signal.GREEN, OWNER, False)
    assert [item.quote for item in seats.evidence] == ["need forty seats"]


@pytest.mark.parametrize(
    ("side", "signal"), [("BUYER", "green"), ("SELLER", "yellow"), ("UNKNOWN", "yellow")]
)
def test_green_needs_the_buyers_words(deal, side, signal):
    deal.write(OWNER, "pain", "Slow", deal.hears("It is slow", Side(side)), signal=Signal.GREEN)
    assert deal["pain"].signal == signal
    assert deal["pain"].reason == (None if signal == "green" else writes.NO_BUYER_QUOTE)


def test_a_newer_proposal_replaces_the_open_one_and_accepting_releases_the_pin(deal):
    deal.write(PERSON, "seats", 20)
    deal.write(OWNER, "seats", 40, deal.hears("Forty it is"))
    deal.write(OWNER, "seats", 50, deal.hears("Make it fifty"))
    [proposal] = deal.proposals("seats")
    deal.apply(*writes.accept(deal.context, proposal, PERSON))
    assert (deal["seats"].value, deal["seats"].pinned, deal.proposals("seats")) == (50, False, [])


def test_a_proposal_cannot_be_accepted_over_a_later_value(deal):
    deal.write(OWNER, "guarded", "Maybe")
    deal.write(PERSON, "guarded", "Mine")
    with pytest.raises(Conflict, match="has changed since"):
        writes.accept(deal.context, deal.proposals("guarded")[0], PERSON)


def test_a_rejected_value_needs_new_evidence(deal):
    known = deal.hears("We may sign soon")
    deal.write(OWNER, "stage", "won", SAID)
    deal.apply(writes.close(deal.proposals("stage")[0], ProposalStatus.REJECTED, PERSON))
    for quote in (SAID, known, deal.hears(SAID)):
        with pytest.raises(Conflict, match="rejected this value"):
            deal.write(OWNER, "stage", "won", quote)
    assert deal.write(OWNER, "stage", "won", deal.hears("We have signed")) is WriteOutcome.PROPOSED
