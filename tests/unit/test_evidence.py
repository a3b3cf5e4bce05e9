"""Finding quotes."""

from datetime import UTC, datetime, timedelta
from unicodedata import normalize

import pytest
from hypothesis import assume, given, settings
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
        ("So we need it. By June, really.", "We need it by June.", "we need it. By June,"),
        ("And it's, like, um, you know, too slow", "it's too slow", "it's, like, um, you know, too slow"),
        ("And it's, like, too slow", "it's like too slow", "it's, like, too slow"),
        ("And it's too slow", "it's, um, too too slow", "it's too slow"),
        (
            "So we need, uh, we need th- the audit",
            "so we need the audit",
            "So we need, uh, we need th- the audit",
        ),
        ("She has one, uh, one thing left", "She has one thing", "She has one, uh, one thing"),
        ("I take it to Carol, Carol signs", "I take it to Carol", "I take it to Carol"),
        ("It is forty, forty thousand", "It is forty thousand", "It is forty, forty thousand"),
        ("And, you know, you need a plan", "and you need a plan", "And, you know, you need a plan"),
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
        (["Yes, it is"], "um, uh, yes"),
        (["Growth was -5% this year"], "Growth was 5% this year"),
        (["It costs €40,000 a year"], "It costs $40,000 a year"),
        (["We lose 15% each month"], "We lose 15 each month"),
        (["We lose .5 days each month"], "We lose 5 days each month"),
        (["We sign in twenty twenty seven"], "We sign in twenty seven"),
        (["We sign in twenty, uh, twenty seven"], "We sign in twenty seven"),
        (["We are not not interested"], "We are not interested"),
        (["So do you know the budget"], "So do the budget"),
        (["Well we, you know, it is fine"], "Well we know it is fine"),
        (["We would like a discount"], "We would a discount"),
        (["It needs 5 mm, of steel"], "It needs 5 of steel"),
        (["Approved? Uh-uh, it is late"], "Approved it is late"),
        (["Approved? No - November it is"], "Approved November it is"),
        (["We must re-read the contract"], "We must read the contract"),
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


def call(*turns):
    passages = tuple(Passage(SAM if place % 2 else DANA, text) for place, text in enumerate(turns))
    return Event("call", "deal", 1, EventKind.MEETING, MAY, MAY, passages)


def test_a_quote_runs_on_past_a_short_interruption():
    talk = call("Hello. We lose about", "Mm-hmm.", "two days a, a", "Oh wow, really?", "month on it. Anyway.")
    found = find_quote("lose about two days a month", [talk])
    assert (found.quote, found.author) == ("lose about two days a, a month", DANA)
    assert [(one.passage, one.start, one.end) for one in found.ranges] == [(0, 10, 20), (2, 0, 13), (4, 0, 5)]
    assert found.sentence == "We lose about two days a, a month on it."


def test_an_interrupted_quote_keeps_its_punctuation():
    found = find_quote(
        "budget is approved we sign", [call("Budget is approved?", "No.", "“We sign”, he said.")]
    )
    assert found.quote == "Budget is approved? “We sign"


@pytest.mark.parametrize(
    "text",
    [
        "We cannot pay by Sept. 30 or sign in May.",
        "We never told Acme Inc. Legal to sign in May.",
        "We have no. Plan to sign in May.",
        "I don't think... We sign in May.",
        "We sign in May. Unless legal objects.",
        "We sign in May (really?) only if legal agrees.",
        "We will not:\n1. Pay more.\n2. Sign in May.",
        "We will not:\n\n- pay more\n\n- sign in May.",
        "We cannot\r\n\r\nsign in May.",
    ],
)
def test_a_doubtful_stop_ends_no_sentence(text):
    assert find_quote("sign in May", [event(f"Thanks. {text} Bye.")]).sentence == text


@pytest.mark.parametrize(
    ("turns", "quote"),
    [
        (["We will not", "Sorry, you broke up.", "sign in May"], "We will not sign in May"),
        (["No, we will not.", "And the pilot?", "Sign in May."], "we will not sign in May"),
        (["We will", "never", "sign in May"], "We will never sign in May"),
    ],
)
def test_a_quote_joins_no_separate_answers_and_no_two_speakers(turns, quote):
    with pytest.raises(Invalid, match="not on this deal's timeline"):
        find_quote(quote, [call(*turns)])


@pytest.mark.parametrize(
    ("turns", "sentence"),
    [
        (
            ["Thanks. Sadly we cannot sign in May, Dr. Oda says. Bye."],
            "Sadly we cannot sign in May, Dr. Oda says.",
        ),
        (["Hi Sam,\n\nwe cannot\nsign in May\n\nDana"], "we cannot\nsign in May"),
        (["Sorry. We will not:\n\n- pay more\n- sign in May"], "We will not:\n\n- pay more\n- sign in May"),
        (
            ["Right. We cannot. Sign in May. because of the audit. So."],
            "We cannot. Sign in May. because of the audit.",
        ),
        (
            ["Okay. I doubt we", "Yeah.", "sign in May", "Right.", "at all. Sorry."],
            "I doubt we sign in May at all.",
        ),
        (["Well. We cannot", "Sorry, you broke up.", "sign in May."], "We cannot … sign in May."),
        (["We sign in May", "That is great news!", "if legal agrees."], "We sign in May … if legal agrees."),
        (
            ["so on " * 100 + "sign in May" + " and on" * 100],
            "…on " + "so on " * 49 + "sign in May" + " and on" * 42 + " and…",
        ),
    ],
)
def test_evidence_carries_its_whole_sentence(turns, sentence):
    assert find_quote("sign in May", [call(*turns)]).sentence == sentence


def test_a_refusal_shows_the_nearest_sentence_if_any_is_near():
    timeline = [event("Hello. We may well sign by the end of June. Bye."), event("We sign cheques.", day=1)]
    with pytest.raises(Invalid, match=r"event n=1, is 'We may well sign by the end of June\.'"):
        find_quote("we will sign by the end of June", timeline)
    with pytest.raises(Invalid, match=r"word for word\.$"):
        find_quote("we have chosen another vendor", timeline)


WORDS = [
    "we",
    "will",
    "not",
    "can",
    "can't",
    "sign",
    "in",
    "May",
    "fifty",
    "15",
    "1.5",
    "50,000",
    "budget",
    "no",
]
NOISES = ["um,", "uh", "you know,", "like,", "I mean,"]


@st.composite
def spoken(draw):
    """Distinct words, and a call in which they are said with fillers, stutters, stray stops and murmurs."""
    words, turns = draw(st.lists(st.sampled_from(WORDS), min_size=5, max_size=9, unique=True)), [""]
    for word in words:
        noise = draw(st.sampled_from(["", "", "murmur", "stutter", *NOISES]))
        if noise == "murmur":
            turns += [draw(st.sampled_from(["Mm-hmm.", "Right, okay."])), ""]
        elif noise == "stutter":
            turns[-1] += f" {word} " if word in ("we", "will", "can't", "sign", "in") else ""
        elif noise:
            turns[-1] += f", {noise} "
        turns[-1] += f" {word}{draw(st.sampled_from(['', '', '.', ',']))}"
    return words, call(*turns)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(spoken(), st.data())
def test_the_words_as_meant_pass_and_none_may_be_dropped_added_changed_or_moved(said, data):
    words, talk = said
    finder = QuoteFinder([talk])
    found = finder.find(" ".join(words))
    assert found.author == DANA and found.quote in found.sentence

    at = data.draw(st.integers(1, len(words) - 2))
    other = data.draw(st.sampled_from(WORDS))
    assume(other not in words[at - 1 : at + 2])  # which would be a repeat
    before, word, after = words[:at], words[at], words[at + 1 :]
    for changed in ([], [other], [other, word]):
        with pytest.raises(Invalid):
            finder.find(" ".join([*before, *changed, *after]))
    with pytest.raises(Invalid):
        finder.find(" ".join([*before, after[0], word, *after[1:]]))


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text("abßİé1’", min_size=1).map("x{}x".format), min_size=3, unique_by=str.casefold),
    st.sampled_from([" ", "\n", "\u00a0 "]),
)
def test_any_three_words_are_found_where_they_stand(words, gap):
    text = gap.join(words)
    found = find_quote(" ".join(words[-3:]), [event(text)])
    assert text[found.start : found.end] == found.quote
    assert found.quote.casefold().split() == " ".join(words[-3:]).casefold().split()
