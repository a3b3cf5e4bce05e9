"""The table that decides every write, row by row, and what follows from a proposal."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from app.agents.evaluation import playbook_of
from app.playbooks.fields_file import parse_fields
from domain.common.errors import Conflict, Forbidden, Invalid, StaleRevision
from domain.common.limits import Limits
from domain.deals import history, proposals, signals, writes
from domain.deals.context import DealContext
from domain.deals.deals import Deal, DealState, ProposalStatus
from domain.deals.writes import WriteOutcome
from domain.people.people import Person, Side
from domain.playbooks.fields import Signal
from domain.timeline import removal
from domain.timeline.events import Event, EventKind, Passage
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import Writer, WriterKind
from persistence.engine.ids import new_id

FIELDS = """
fields:
  - {key: seats, label: Seats, type: number}
  - {key: rivals, label: Rivals, type: multi_select, options: [a, b, c]}
  - {key: notes, label: Notes, type: text}
  - {key: locked, label: Locked, type: text, agent_edits_forbidden: true}
  - {key: guarded, label: Guarded, type: text, agent_requires_approval: true}
  - key: stage
    label: Stage
    type: select
    options: [open, late, won]
    closed_options: [won]
    approval_required_options: [won]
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

    def waits(self, days):
        self.context = replace(self.context, now=self.context.now + timedelta(days=days))

    def hears(self, text, side=Side.BUYER, days_ago=0, **details):
        now, timeline = self.context.now + timedelta(hours=1), self.context.timeline
        passages = (Passage(Person("Dana", side=side), text),)
        event = Event(
            new_id("event"),
            "deal",
            len(timeline) + 1,
            EventKind.EMAIL,
            now - timedelta(days_ago),
            now,
            passages,
            **details,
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
    deal.apply(*history.set_pin(deal.context, "seats", True, PERSON))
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
    deal.apply(*history.set_pin(deal.context, "seats", True, PERSON))
    assert deal.write(OWNER, "seats", 40, SAID.upper(), reason="In other words") is WriteOutcome.UNCHANGED
    assert (deal["seats"].revision, deal.proposals("seats")) == (1, [])


def test_a_quote_stored_without_its_sentence_is_still_the_same_quote(deal):
    deal.write(OWNER, "seats", 40, SAID)
    old = replace(deal["seats"], pinned=True, evidence=(replace(deal["seats"].evidence[0], sentence=None),))
    deal.apply(history.marked(deal.context, old, "As format 0001 stored it", PERSON))
    assert deal.write(OWNER, "seats", 40, SAID) is WriteOutcome.UNCHANGED


@pytest.mark.parametrize(("source", "left"), [(None, None), (SYNC, 40), (IMPORT, 40)])
def test_a_finding_that_the_crm_has_sent_too_outlives_its_event(deal, source, left):
    write = writes.Write("seats", 40, OWNER, seen_revision=0, quotes=(SAID,))
    deal.apply(*(log := writes.decide(deal.context, write).changes))
    if source:
        deal.write(source, "seats", 40)
    sources = removal.Sources(deal.context.timeline, (), {})
    deal.apply(*removal.removal(replace(deal.context, timeline=()), log, sources, PERSON))
    assert (deal["seats"].value, deal["seats"].evidence) == (left, ())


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
    deal.waits(days=61)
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
    with pytest.raises(StaleRevision, match="It is now 'Mine'"):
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
    assert deal["pain"].reason == (None if signal == "green" else signals.NO_BUYER_QUOTE)


def test_a_newer_proposal_replaces_the_open_one_and_accepting_releases_the_pin(deal):
    deal.write(PERSON, "seats", 20)
    deal.write(OWNER, "seats", 40, deal.hears("Forty it is"))
    deal.write(OWNER, "seats", 50, deal.hears("Make it fifty"))
    [proposal] = deal.proposals("seats")
    deal.apply(*proposals.accept(deal.context, proposal, PERSON))
    assert (deal["seats"].value, deal["seats"].pinned, deal.proposals("seats")) == (50, False, [])


def test_a_proposal_cannot_be_accepted_over_a_later_value(deal):
    deal.write(OWNER, "guarded", "Maybe")
    deal.write(PERSON, "guarded", "Mine")
    [closed] = deal.context.state.proposals.values()
    assert closed.status is ProposalStatus.REPLACED
    with pytest.raises(Conflict, match="has changed since"):
        proposals.accept(deal.context, closed, PERSON)


def test_a_rejected_value_needs_new_evidence(deal):
    known = deal.hears("We may sign soon")
    deal.write(OWNER, "stage", "won", SAID)
    deal.apply(proposals.close(deal.proposals("stage")[0], ProposalStatus.REJECTED, PERSON))
    for quote in (SAID, known, deal.hears(SAID)):
        with pytest.raises(Conflict, match="rejected this value"):
            deal.write(OWNER, "stage", "won", quote)
    assert deal.write(OWNER, "stage", "won", deal.hears("We have signed")) is WriteOutcome.PROPOSED


@pytest.mark.parametrize(
    ("new", "cited", "reviews", "outcome"),
    [
        ("late", "late", False, None),
        ("late", "read", False, None),
        ("late", "", False, None),
        ("late", "late held", False, WriteOutcome.WRITTEN),
        ("late fresh", "late", False, None),
        ("late fresh", "late fresh", False, WriteOutcome.WRITTEN),
        ("fresh", "read", False, WriteOutcome.WRITTEN),
        ("", "read", True, WriteOutcome.WRITTEN),
        ("late", "read", True, WriteOutcome.WRITTEN),
        ("late", "late", True, None),  # as when old mail is moved here, which asks for a correction
        ("undated", "undated", False, WriteOutcome.PROPOSED),
        ("undated", "", False, WriteOutcome.PROPOSED),
    ],
)
@pytest.mark.parametrize("key", ["notes", "guarded"])  # the newest quote is a value's, or a proposal's
def test_late_mail_does_not_turn_the_clock_back(deal, key, new, cited, reviews, outcome):
    events = {}
    for name, days in {"read": 90, "held": 30, "late": 60, "fresh": 0, "undated": 0}.items():
        deal.hears(f"This one is {name}", days_ago=days, undated=name == "undated")
        events[name] = deal.context.timeline[-1]
    deal.write(OWNER, key, "December's", "This one is held")

    def write():
        quotes = (f"This one is {name}" for name in cited.split())
        prompted_by = tuple(events[name] for name in new.split())
        return deal.write(OWNER, key, "October's", *quotes, prompted_by=prompted_by, reviews=reviews)

    if outcome is None:
        with pytest.raises(Conflict, match="Late mail"):
            write()
    else:
        assert write() is (outcome if key == "notes" else WriteOutcome.PROPOSED)


@pytest.mark.parametrize("crm_first", [True, False])
@pytest.mark.parametrize(
    ("side", "days_ago", "disputes"), [("BUYER", 59, True), ("BUYER", 60, False), ("SELLER", 1, False)]
)
def test_only_the_buyers_recent_words_dispute_the_crm(deal, crm_first, side, days_ago, disputes):
    quote = deal.hears("Forty it is", Side(side), days_ago)
    steps = [(IMPORT, "seats", 60), (OWNER, "seats", 40, quote)]
    for step in steps if crm_first else reversed(steps):
        with suppress(Conflict):
            deal.write(*step)
    assert deal["seats"].value == 60
    assert [(p.value, p.buyer_said_otherwise) for p in deal.proposals("seats")] == [(40, True)] * disputes


def test_the_buyers_last_word_decides_whether_the_crm_is_disputed(deal):
    agrees = deal.hears("Sixty it is")
    deal.write(IMPORT, "seats", 60)
    deal.write(OWNER, "seats", 40, SAID)
    assert deal.write(OWNER, "seats", 60, agrees) is WriteOutcome.CONFIRMED
    assert (deal["seats"].writer, deal["seats"].revision, deal.proposals("seats")) == (IMPORT, 1, [])
    with pytest.raises(Conflict, match="nothing as recent"):
        deal.write(OWNER, "seats", 40, SAID)


def test_naming_some_of_the_crms_choices_is_no_disagreement(deal):
    deal.write(OWNER, "rivals", ["a"], SAID)
    deal.write(IMPORT, "rivals", ["a", "b"])
    assert deal.proposals("rivals") == []
    assert deal.write(OWNER, "rivals", ["a"], SAID) is WriteOutcome.CONFIRMED
    assert deal.write(OWNER, "rivals", ["a", "c"], SAID) is WriteOutcome.PROPOSED


def test_the_crm_does_not_raise_a_rejected_dispute_again(deal):
    deal.write(OWNER, "seats", 40, SAID)
    deal.apply(proposals.reject_written(deal.context, deal["seats"], PERSON))
    deal.write(SYNC, "seats", 60)
    assert deal.proposals("seats") == []


@pytest.mark.parametrize(
    ("said", "crm", "disputes"), [("open", "late", 0), ("late", "open", 1), ("won", "late", 1)]
)
def test_a_later_stage_in_the_crm_is_no_disagreement(deal, said, crm, disputes):
    deal.write(OWNER, "stage", said, SAID)
    deal.write(IMPORT, "stage", crm)
    assert [(p.value, p.replaces) for p in deal.proposals("stage")] == [(said, crm)] * disputes


@pytest.mark.parametrize(("source", "seats"), [(SYNC, 20), (IMPORT, 10)])
def test_what_a_pin_kept_out_is_news_only_to_the_next_import(deal, source, seats):
    deal.write(PERSON, "seats", 20)
    deal.write(IMPORT, "seats", 10)
    deal.apply(*history.set_pin(deal.context, "seats", False, PERSON))
    deal.write(source, "seats", 10)
    assert deal["seats"].value == seats
