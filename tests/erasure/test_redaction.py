"""Which stretches of a text name a person or repeat their words."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from domain.deals.evidence import evidence_at
from domain.erasure.identity import Identity, mention_test
from domain.erasure.person_scrubbing import person_scrubber
from domain.erasure.redaction import Redactor
from domain.erasure.wording import Wording
from domain.people.erasures import Erasure
from domain.people.people import Person, name_key
from domain.timeline.events import Event, EventKind, Passage


def erasure_of(name):
    return Erasure("erasure_1", ("rm@buyer.example",), (name_key(name),))


def redactor(name, **known):
    identity = Identity(erasure_of(name), by_name=True, **known)
    return Redactor("#", *identity.finders)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Ask RENÉE MÜLLER.", "Ask #."),
        ("Ask Rene\u0301e Mu\u0308ller", "Ask #"),
        ("Mueller, Renee signs", "# signs"),
        ("Renee K. Muller's team", "#'s team"),
        (r'"Hi,\nRen\u00e9e M\u00fcller"', r'"Hi,\n#"'),
        ("Renée\n> Müller wrote", "# wrote"),
        ("in/reneemuller and renee.muller@home.example", "in/# and #@home.example"),
        ("<RM@Buyer.example>, mailto:rm+news@buyer.example.", "<#>, mailto:#."),
        (r"?to=rm%40buyer.example and\nrm@buyer.example", r"?to=# and\n#"),
    ],
)
def test_a_full_name_or_an_address_is_found_however_it_is_written(text, left):
    assert redactor("Renée Müller").redacted(text) == left
    assert mention_test(erasure_of("Renée Müller"))(text)


@pytest.mark.parametrize(
    "text",
    ["farm@buyer.example", "a.rm@buyer.example", "rm@buyer.example.au", "Renée said so", "Renee Mullers"],
)
def test_others_are_left_alone(text):
    assert redactor("Renée Müller").redacted(text) == text


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Renée Müller", "renee and Mr Müller, at muller.example", "# and Mr #, at muller.example"),
        ("Will May", "Will you sign in May? We will, says Will.", "Will you sign in May? We will, says #."),
        ("Ana de Souza", "Ana took the tour de force", "# took the tour de force"),
        ("王 小明", "请问王小明在吗", "请问#在吗"),
    ],
)
def test_part_of_a_name_counts_on_their_own_deal(name, text, left):
    assert redactor(name, by_part=True).redacted(text) == left


def test_only_a_quotation_or_a_particular_sentence_is_cut_from_anothers_passage():
    wording = Wording()
    wording.add(["Let me know if you have any questions. Our quarterly ledger takes twelve days to close."])
    pasted = Redactor("#", wording.find_pasted)
    courtesy = "Let me know if you have any questions"
    assert pasted.redacted(courtesy) == courtesy
    assert pasted.redacted('She said "ledger takes twelve days to close".') == 'She said "#".'
    assert pasted.redacted("So our quarterly ledger takes twelve days to close!") == "So #!"


@seed(1)
@given(
    st.lists(st.sampled_from(["Renée Müller", "rm@buyer.example", "we", "agree,", "Müller"]), min_size=1),
    st.data(),
)
def test_a_stretch_that_is_moved_holds_its_own_words_redacted(words, data):
    first = data.draw(st.integers(0, len(words) - 1))
    last = data.draw(st.integers(first, len(words) - 1))
    cutting, text, quote = (
        redactor("Renée Müller", by_part=True),
        " ".join(words),
        " ".join(words[first : last + 1]),
    )
    start = len(" ".join([*words[:first], ""]))
    start, end = cutting.moved(text, (start, start + len(quote)))
    assert cutting.redacted(text)[start:end] == cutting.redacted(quote)


def test_a_quote_without_its_sentence_is_no_trace_of_someone_else():
    """Or a deal from the first release would lose its transcripts whenever the search passed by it."""
    at, said = datetime(2026, 1, 5, tzinfo=UTC), Passage(Person("Omar Haddad"), "Yes, we accept the offer.")
    event = Event("event_1", "deal_1", 1, EventKind.MEETING, at, at, (said,), (said.author,))
    quote = replace(evidence_at(event, 0, 5, 14), sentence=None)
    scrubber = person_scrubber(Identity(erasure_of("Renée Müller"), by_name=True), None, [event])
    assert scrubber.scrubbed(quote) == quote
