"""Finding quotes."""

from datetime import UTC, datetime, timedelta
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.common.errors import Invalid
from domain.deals.evidence import is_stale
from domain.people.people import Person, Side
from domain.timeline.events import Event, EventKind, Passage
from domain.timeline.quotes import QuoteFinder

MAY = datetime(2027, 5, 1, tzinfo=UTC)
DANA, SAM = Person("Dana", side=Side.BUYER), Person("Sam", side=Side.SELLER)


def find_quote(quote, timeline):
    return QuoteFinder(timeline).find(quote)


def find_quotes(quotes, timeline):
    return QuoteFinder(timeline).find_all(quotes)


def event(*texts, author=DANA, day=0, **details):
    at, passages = MAY + timedelta(days=day), tuple(Passage(author, text) for text in texts)
    return Event(f"e{day}", "deal", day + 1, EventKind.EMAIL, at, at, passages, **details)


@pytest.mark.parametrize(
    ("text", "quote", "stored"),
    [
        ("So we CAN’T sign\r\n yet.", "we can't sign yet", "we CAN’T sign\r\n yet"),
        ("He said “go ahead” — today", 'said "go ahead"--today', "said “go ahead” — today"),
        ("Die Straße ist gesperrt", "DIE STRASSE IST", "Die Straße ist"),
        ("İzmir ofisi karar verir", "izmir ofisi karar", "İzmir ofisi karar"),
        (normalize("NFD", "Il est déjà signé ici"), "est déjà signé", normalize("NFD", "est déjà signé")),
        ("🎉 the bud\u00adget\u200e is approved", "the budget is", "the bud\u00adget\u200e is"),
        ("予算は五千万円です", "予算は五千万円", "予算は五千万円"),
        # A quote is stored with the whole of its first and last words.
        ("We are non-compliant with the rules", "compliant with the rules", "non-compliant with the rules"),
        ("The pilot is contract-free now", "pilot is contract", "pilot is contract-free"),
        ("Growth was -5% this year", "5% this year", "-5% this year"),
        ("The budget is 50 000 euros", "The budget is 50", "The budget is 50 000"),
        ("We sign on 12/03/2027 then", "sign on 12/03", "sign on 12/03/2027"),
        ("Price - 5 seats at most", "5 seats at", "5 seats at"),
    ],
)
def test_a_quote_is_stored_in_the_sources_wording(text, quote, stored):
    found = find_quote(quote, [event("Hello there.", text)])
    assert (found.quote, found.passage, text[found.start : found.end]) == (stored, 1, stored)


@pytest.mark.parametrize(
    ("texts", "quote"),
    [
        (["The budget is $50,000 this year"], "The budget is $50"),
        (["The budget is 1.5 million"], "The budget is 1"),
        (["We cannot sign this week"], "not sign this week"),
        (["I said that we can’t sign"], "said that we can"),
        (["We will not sign this"], "We will sign this"),
        (["We will sign?"], "We will sign."),
        ([normalize("NFD", "Il est bien signé ici")], "est bien signe"),
        (["We will", "sign in May"], "We will sign in May"),
    ],
)
def test_other_words_are_not_a_quote(texts, quote):
    with pytest.raises(Invalid, match="not on this deal's timeline"):
        find_quote(quote, [event(*texts)])


@pytest.mark.parametrize(
    "quote", ["", "is approved", "dana@buyer.example", "on 2027-03-31", "_ _ _", "स्वीकृति मिली"]
)
def test_a_quote_needs_three_words(quote):
    with pytest.raises(Invalid, match="too short"):
        find_quote(quote, [event(quote)])


def test_a_value_takes_five_quotes_and_keeps_each_once():
    timeline = [event("We have the budget")]
    assert len(find_quotes(["we have the", "WE HAVE THE", "have the budget"], timeline)) == 2
    with pytest.raises(Invalid, match="at most 5"):
        find_quotes(["we have the"] * 6, timeline)


def test_the_buyers_latest_saying_wins_over_a_sellers_later_echo():
    timeline = [
        event("It is approved"),
        event("It is approved", day=1),
        event("It is approved", author=SAM, day=2),
    ]
    assert find_quote("It is approved", timeline).event_id == "e1"


def test_evidence_is_as_fresh_as_its_newest_dated_quote():
    old, new, undated = (
        find_quote("It is approved", [event("It is approved", **details)])
        for details in ({}, {"day": 20}, {"day": 40, "undated": True})
    )
    now = MAY + timedelta(days=40)
    assert [is_stale(quotes, 30, now) for quotes in ([old], [old, new], [undated], [])] == [
        True,
        False,
        True,
        False,
    ]
    assert not is_stale([old], None, now)


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text("abßİé1’", min_size=1).map("x{}x".format), min_size=3),
    st.sampled_from([" ", "\n", "\u00a0 "]),
)
def test_any_three_words_are_found_where_they_stand(words, gap):
    text = gap.join(words)
    found = find_quote(" ".join(words[-3:]), [event(text)])
    assert text[found.start : found.end] == found.quote
    assert found.quote.casefold().split() == " ".join(words[-3:]).casefold().split()
