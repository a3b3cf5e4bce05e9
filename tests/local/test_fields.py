"""What the local engine writes in fields, and what it leaves alone."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engines.local import reading, sentences
from domain.deals.deals import ProposalStatus
from domain.people.people import Person, Side
from domain.playbooks.fields import Signal
from domain.runs.runs import RunStatus
from domain.timeline.events import Event, EventKind, Passage
from domain.timeline.quotes import QuoteFinder
from domain.workspaces.writers import EngineName, Writer, WriterKind
from tests.local.desk import DANA, MONDAY, SAM, Desk, playbook, with_field

PUSHING = "I have been pushing for this internally with our VP."
LEAVING = "I am leaving the company at the end of the month."


def money(amount, currency="USD"):
    return {"amount": amount, "currency": currency}


@pytest.mark.parametrize(
    ("key", "text", "signal"),
    [
        ("metrics", "We want to cut returns by 15% this year.", "yellow"),
        ("metrics", "I don't believe your savings.", "red"),
        ("economic_buyer", "Our CFO signs off on anything above 50k.", "yellow"),
        ("economic_buyer", "All spending is frozen until June.", "red"),
        ("decision_criteria", "Whatever we pick must support single sign-on.", "yellow"),
        ("decision_process", "The steering committee votes on 9 April.", "yellow"),
        ("decision_process", "The project has been put on hold.", "red"),
        ("paper_process", "Legal needs two weeks to review the MSA.", "yellow"),
        ("identify_pain", "We keep missing shipments and customers complain about it.", "yellow"),
        ("identify_pain", "Honestly, this is not a priority.", "red"),
        ("champion", PUSHING, "yellow"),
        ("competition", "We're also evaluating Northwind.", "yellow"),
        ("competition", "The team is leaning towards Northwind.", "red"),
    ],
)
async def test_a_buyers_statement_is_quoted(key, text, signal):
    desk = Desk()
    await desk.hears(f"Thanks for today. {text} See you soon.")
    value = desk[f"meddpicc_{key}"]
    assert ([e.quote for e in value.evidence], value.signal) == ([text], signal)
    assert value.value.startswith("Dana Ruiz: “")


@pytest.mark.parametrize(
    "said",
    [
        (SAM, "You could cut returns by 15% this year."),
        "Could we cut returns by 15% this year?",
        "Hypothetically, we would cut returns by 15%.",
        "At my last company we cut returns by 15%.",
        "Noted, thanks.\n> We want to cut returns by 15% this year.",
        "See you then.\n\nDana Ruiz\nJoin our club and save 15% today.",
        "We are not also evaluating Northwind.",
        "We're also talking to Sam, and we have decided to go with Seller Ltd.",
        "so can we cut returns by 15% this year",
        (Person("Speaker 2"), "We want to cut returns by 15%. The price is $9,000. I'll send the form."),
        (Person("Pat", side=Side.PARTNER), "The price is $9,000. I'll send the contract on Friday."),
        "The error rate went from, um, twelve to nine percent, but the the test set was wrong.",
    ],
)
async def test_what_the_buyer_did_not_state_is_no_evidence(said):
    desk = Desk()
    await desk.hears(said)
    assert [key for key, value in desk.state.values.items() if value.evidence] == []
    assert desk.todos == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Wir haben kein Budget von 90.000 €.", None),
        ("Thanks for the call. Kein Budget: 90.000 €.", None),
        ("Meillä budget loppui jo keväällä, joten 90 000 € olisi aivan liikaa.", None),
        ("没有 budget 90,000 €", None),
        ("Budget approved today: 90.000 €", money("90000.00", "EUR")),
        ("Our budget for the Zürich and Le Havre sites is €90,000.", money("90000.00", "EUR")),
    ],
)
async def test_only_english_is_read(text, value):
    desk = Desk(with_field(type="currency", cues="{phrases: [budget]}"))
    await desk.hears(text)
    assert desk["mine"].value == value


async def test_fillers_and_repeats_do_not_hide_a_statement():
    desk = Desk()
    await desk.hears(said := "Yeah, so, it comes out of, out of my, um, my budget.")
    value = desk["meddpicc_economic_buyer"]
    assert (value.value, value.evidence[0].quote) == ("Dana Ruiz: “It comes out of my budget.”", said)


async def test_it_takes_plain_words_to_call_off_a_warning():
    desk = Desk()
    await desk.hears("Our legal team has rejected the contract.")
    await desk.hears("I have reserved time with Lee to sign the contract in three weeks.")
    assert desk["meddpicc_paper_process"].signal == "red"


async def test_a_loss_to_a_rival_is_the_risk():
    desk = Desk()
    await desk.hears(said := "We have decided to go with Vantage.")
    for key in ("risks", "meddpicc_competition"):
        assert (desk[key].value, desk[key].signal) == (f"Dana Ruiz: “{said}”", Signal.RED)
    assert [proposal.value for proposal in desk.state.proposals.values()] == ["closed_lost"]


async def test_a_price_that_is_then_haggled_over_is_not_written():
    offer = (SAM, "It comes to fifty two thousand for the year.")
    agreed, haggled = Desk(), Desk()
    await agreed.hears(offer, "Fifty two, for all 140 buses. Fine.")
    await haggled.hears(offer, "That is steep.", (SAM, "Call it forty six."))
    assert (agreed["amount"].value, haggled["amount"].value) == (money("52000.00"), None)


@pytest.mark.parametrize("text", ["We can't sign by April 15.", "We have put this on hold."])
async def test_a_close_date_that_is_taken_back_is_cleared(text):
    desk = Desk()
    await desk.hears("We plan to sign by April 15.")
    await desk.hears("We can't sign by March 20.")
    assert desk["close_date"].value == "2027-04-15"
    await desk.hears(text)
    assert desk["close_date"].value is None


async def test_a_question_makes_its_answer_count():
    answer = "Ultimately that would be our CFO."
    alone, asked = Desk(), Desk()
    await alone.hears(answer)
    await asked.hears((SAM, "Who approves a purchase like this?"), answer)
    assert alone["meddpicc_economic_buyer"].value is None
    assert asked["meddpicc_economic_buyer"].evidence[0].quote == answer


async def test_the_later_statement_wins_whatever_order_they_arrive_in():
    for days in ([(PUSHING, 1), (LEAVING, 5)], [(LEAVING, 5), (PUSHING, 1)]):
        desk = Desk()
        for text, day in days:
            await desk.hears(text, day=day)
        champion = desk["meddpicc_champion"]
        assert (champion.signal, [e.quote for e in champion.evidence]) == (Signal.RED, [LEAVING])
        assert desk["on_track"].value is False

    await desk.hears("I am staying after all, and I will champion this with our CFO myself.", day=9)
    assert desk["meddpicc_champion"].signal is Signal.YELLOW
    assert desk["on_track"].value is None


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("amount", "The price is $48,500 a year.", money("48500.00")),
        ("amount", "We accept €55.000 a year.", money("55000.00", "EUR")),
        ("amount", "The total comes to 1 250,50 EUR.", money("1250.50", "EUR")),
        ("amount", "The price is ninety thousand pounds.", money("90000.00", "GBP")),
        ("amount", "The price is $1.2m, down from $1.5m.", money("1200000.00")),
        ("amount", "We can do $20,000, and sign by June 30.", money("20000.00")),
        ("close_date", "We can do $20,000, and sign by June 30.", "2027-06-30"),
        ("close_date", "We aim to sign on the twenty-first of April.", "2027-04-21"),
        ("amount", "The price is one point two million dollars.", None),
        ("amount", "The price is half a million dollars.", None),
        ("amount", "The price is two fifty thousand dollars.", None),
        ("amount", "The price is $40 per user.", None),
        ("amount", "The price is $40-50k.", None),
        ("amount", "If we add a site, the price is $70,000.", None),
        ("amount", "Northwind's price is $30,000.", None),
        ("close_date", "We plan to sign by April 15.", "2027-04-15"),
        ("close_date", "We plan to sign by the end of January.", None),
        ("close_date", "We plan to sign by the end of June.", "2027-06-30"),
        ("close_date", "We plan to sign by 5 January 2028.", "2028-01-05"),
        ("close_date", "We can sign the contract three weeks from\ntomorrow.", "2027-03-23"),
        ("close_date", "Please move the close date from 12 March to 26 March.", "2027-03-26"),
        ("close_date", "We can't sign the contract by April 15.", None),
        ("close_date", "Maybe we sign the contract by April 15.", None),
        ("close_date", "We plan to sign by 31 April.", None),
        ("close_date", "We will sign the NDA by Friday.", None),
        ("stage", "Attached are our redlines.", "negotiation"),
        ("stage", "I have not received the proposal.", None),
    ],
)
async def test_only_a_clear_fact_is_written(key, text, value):
    desk = Desk()
    await desk.hears(text)
    assert desk[key].value == value


async def test_the_stage_never_goes_back_and_closing_is_proposed_once():
    desk = Desk()
    desk.person_sets("stage", "negotiation")
    await desk.hears((SAM, "Here is the proposal again."))
    assert desk["stage"].value == "negotiation"

    await desk.hears("We have signed the contract.")
    await desk.hears("Have a good weekend.")
    assert [(p.value, p.status) for p in desk.state.proposals.values()] == [
        ("closed_won", ProposalStatus.OPEN)
    ]


async def test_a_persons_value_gives_way_only_to_what_is_said_later():
    desk = Desk()
    await desk.hears("The price is $48,500 a year.")
    desk.person_sets("amount", 50_000)
    await desk.hears("Have a good weekend.")
    assert desk["amount"].value == money("50000.00")
    await desk.hears("We accept $47,000 a year.")
    assert desk["amount"].value == money("47000.00")


async def test_nothing_is_rewritten_when_nothing_has_changed():
    desk = Desk()
    assert await desk.hears(f"{PUSHING} Our biggest problem is late invoices. The price is $48,500.")
    assert await desk.hears("Have a good weekend.") == []


async def test_a_deal_is_off_track_once_its_close_date_has_passed():
    desk = Desk()
    desk.person_sets("close_date", "2027-03-05")
    await desk.hears("Have a good weekend.", day=3)
    assert desk["on_track"].value is None
    await desk.hears("Good morning to you.", day=7)
    assert (desk["on_track"].value, desk["on_track"].reason) == (False, "The close date has passed.")


@pytest.mark.parametrize(
    ("type", "phrase", "text", "value"),
    [
        (
            "text",
            "data centre",
            "Um, our data centres are in Leeds.",
            "Dana Ruiz: “Our data centres are in Leeds.”",
        ),
        ("number", "need ... seats", "By 3 May we'll need 1,200 seats.", 1200),
        ("currency", "budget", "Our budget is £30k.", money("30000.00", "GBP")),
        ("date", "go live", "We go live on the 2nd of June.", "2027-06-02"),
        ("boolean", "need SSO", "We will need SSO.", True),
        ("boolean", "need SSO", "We don't need SSO.", False),
        ("select", "host", "We host it all on Google Cloud.", "google_cloud"),
        ("select", "host", "We host on AWS and Google Cloud.", None),
        (
            "text",
            "c++ (or [any]*",
            "The C or any language is fine.",
            "Dana Ruiz: “The C or any language is fine.”",
        ),
    ],
)
async def test_phrases_alone_fill_a_users_field(type, phrase, text, value):
    options = {"options": "[aws, google_cloud]"} if type == "select" else {}
    desk = Desk(with_field(type=type, cues=f'{{phrases: ["{phrase}"]}}', **options))
    await desk.hears(text)
    assert desk["mine"].value == value


async def test_a_buyers_figure_that_the_crm_contradicts_is_proposed():
    desk = Desk()
    await desk.hears("Good to meet you.", day=2)
    desk.person_sets("amount", 60_000, writer=Writer(WriterKind.IMPORT, "Import"))
    await desk.hears(said := "We can do $20,000, and sign by June 30.", day=1)
    [proposal] = desk.state.proposals.values()
    assert (proposal.value, proposal.evidence[0].quote) == (money("20000.00"), said)
    assert proposal.buyer_said_otherwise and desk["amount"].value == money("60000.00")
    assert desk.runs["crm-updater"].summary == "Findings on Amount, Close date."


@pytest.mark.parametrize("engine", EngineName)
async def test_a_text_that_no_longer_counts_is_cleared_if_this_engine_wrote_it(engine):
    desk = Desk(with_field(type="text", cues="{phrases: [coffee]}"))
    await desk.hears("The coffee was very good.")
    written = replace(desk["mine"], writer=replace(desk["mine"].writer, engine=engine))
    desk.state = replace(desk.state, values={"mine": written})
    desk.playbook = with_field(type="text", cues="{phrases: [seats]}")
    await desk.hears("Monday is fine.")
    assert (desk["mine"].value is None) == (engine is EngineName.LOCAL)
    await desk.hears("Tuesday is fine too.")
    assert desk.runs["keeper"].summary == "No field has changed."


async def test_an_agent_with_no_cues_is_skipped():
    desk = Desk(with_field(type="text"))
    await desk.hears(PUSHING)
    assert desk.runs["keeper"].status is RunStatus.SKIPPED
    assert "needs a model" in desk.runs["keeper"].error


async def test_the_bant_playbook_has_cues_too():
    desk = Desk(playbook("bant"))
    await desk.hears(
        "Our biggest problem is late invoices. We need to be live by June. We have set aside $40,000."
    )
    assert {
        key for key, value in desk.state.values.items() if key.startswith("bant_") and value.evidence
    } == {
        "bant_need",
        "bant_timeline",
        "bant_budget",
    }


async def test_a_passage_is_read_once_for_all_agents_and_events(monkeypatch):
    read = []
    split = sentences.without_signature
    monkeypatch.setattr(
        sentences, "without_signature", lambda text, name: read.append(text) or split(text, name)
    )
    desk = Desk()
    texts = [
        f"Reading {n}. " + "Nothing much to say. " * 300 for n in range(3)
    ]  # enough to leave the event loop
    for text in texts:
        await desk.hears(text)
    assert read == [text for text in texts for _ in ("fields", "promises")]

    monkeypatch.setattr(reading._readings, "most_bytes", len(texts[0]))
    await desk.hears("Reading one more.")
    assert read.count(texts[0]) > 2


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"aZ1 \n.,?'’-$>*é", "\r\n", " we ", "Dr. ", "can't ", "50,000"]), max_size=60)
)
def test_every_sentence_can_be_found_as_a_quote(pieces):
    text = "".join(pieces)
    event = Event("e", "deal", 1, EventKind.EMAIL, MONDAY, MONDAY, (Passage(DANA, text),))
    for sentence in filter(sentences.is_quotable, sentences.split(text)):
        assert QuoteFinder([event]).find(sentence).quote.split() == sentence.split()
