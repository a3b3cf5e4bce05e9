"""Whose side an author is on."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from domain.deals.deals import Deal
from domain.people.domains import company_domain
from domain.people.people import Contact, ContactOrigin, Person, Side
from domain.people.sides import without_agents_sides
from domain.timeline import ingest
from domain.timeline.event_edits import with_words_of
from domain.timeline.events import Event, EventKind, NewEvent, Passage, SetSide
from domain.workspaces.config import Config
from domain.workspaces.users import Role, User
from domain.workspaces.workspaces import Workspace
from domain.workspaces.writers import Writer, WriterKind

WORKSPACE = Workspace("workspace", "Seller Ltd", "playbook", domains=("seller.example",))
USERS = [
    User("sam", "Sam Seller", "sam@seller.example", Role.ADMIN),
    User("kim", "Kim Lee", "kim@agency.example", Role.MEMBER, addresses=("kim.invented@gmail.com",)),
]
CONTACTS = [
    Contact("Dana Ruiz", "dana@buyer.example", Side.BUYER),
    Contact("Kim Lee", "kim@buyer.example", Side.BUYER),
    Contact("Jo Park", "jo@buyer.example", Side.BUYER),
    Contact("Jo Park", "jo.park@buyer.example", Side.BUYER),
    Contact("Max Solo", "max.solo.invented@gmail.com", Side.BUYER),
    Contact("Pat Partner", "pat@reseller.example", Side.SELLER),
    Contact("Ada Stone", "ada@advice.example", Side.PARTNER),
    Contact("Una Sure", "una@guess.example", Side.BUYER, origin=ContactOrigin.AGENT),
]


@pytest.mark.parametrize(
    ("given", "side", "email"),
    [
        (Person(email="new@seller.example"), Side.SELLER, "new@seller.example"),
        (Person(email="kim@agency.example"), Side.SELLER, "kim@agency.example"),
        (Person(email="other@agency.example"), Side.UNKNOWN, "other@agency.example"),
        (Person("SAM SELLER"), Side.SELLER, "sam@seller.example"),
        (Person("dana ruiz"), Side.BUYER, "dana@buyer.example"),
        (Person(email="cfo@buyer.example"), Side.BUYER, "cfo@buyer.example"),
        (Person(email="cfo@notbuyer.example"), Side.UNKNOWN, "cfo@notbuyer.example"),
        (Person("Dana Ruiz", "dana@elsewhere.example"), Side.UNKNOWN, "dana@elsewhere.example"),
        (Person("Max Solo"), Side.BUYER, "max.solo.invented@gmail.com"),
        (Person(email="other.invented@gmail.com"), Side.UNKNOWN, "other.invented@gmail.com"),
        (Person(email="pat@reseller.example"), Side.SELLER, "pat@reseller.example"),
        (Person(email="other@reseller.example"), Side.UNKNOWN, "other@reseller.example"),
        (Person(email="sam@seller.example", side=Side.BUYER), Side.BUYER, "sam@seller.example"),
        (Person(), Side.UNKNOWN, None),
        (Person(email="new@eu.seller.example"), Side.SELLER, "new@eu.seller.example"),
        (Person(email="kim.invented@gmail.com"), Side.SELLER, "kim.invented@gmail.com"),
        (Person("Sam Seller", "sam@home.example"), Side.SELLER, "sam@home.example"),
        (Person(email="cfo@uk.buyer.example"), Side.BUYER, "cfo@uk.buyer.example"),
        (Person(email="junior@advice.example"), Side.PARTNER, "junior@advice.example"),
        (Person("Una Sure", "una@guess.example"), Side.UNKNOWN, "una@guess.example"),
        # A shared name proves neither a side nor an address.
        (Person("Kim Lee"), Side.UNKNOWN, None),
        (Person("Kim Lee", side=Side.BUYER), Side.BUYER, "kim@buyer.example"),
        (Person("Jo Park"), Side.BUYER, None),
        (Person("Dana Ruiz", side=Side.SELLER), Side.SELLER, None),
    ],
)
def test_identify(given, side, email):
    config, now = Config(1, WORKSPACE, {user.id: user for user in USERS}, {}), datetime.now(UTC)
    deal = Deal("deal", "Buyer Inc", "playbook", "sam", now, now, contacts=tuple(CONTACTS))
    event = ingest.unplaced(NewEvent(EventKind.NOTE, (Passage(given, "Hello."),)), "event", config, now)
    [person] = ingest.on_deal(event, deal, config).participants
    assert (person.side, person.email) == (side, email)


@pytest.mark.parametrize(
    "domain", ["GMail.com", "yahoo.co.uk", "gmx.de", "proton.me", "earthlink.net", "ziggo.nl"]
)
def test_a_public_mail_domain_is_no_company(domain):
    assert company_domain(f"someone@{domain}") is None
    assert company_domain(f"someone@{domain}.example") == f"{domain.lower()}.example"


def test_an_agents_name_is_taken_back_after_the_passages_have_shifted():
    now, dana, lee = datetime.now(UTC), Person("Dana Ruiz", side=Side.BUYER), Person("Lee Park")
    said = SetSide(dana, Writer(WriterKind.AGENT, "Strategist"), "Speaker 2", passages=(1,))
    passages = (Passage(dana, "Hello."), Passage(lee, "Good morning."))
    event = Event("event", "deal", 1, EventKind.MEETING, now, now, passages, (dana, lee), set_sides=(said,))

    assert [one.author for one in without_agents_sides(event).passages] == [Person("Speaker 2"), lee]


def test_an_agents_word_on_a_speaker_does_not_hold_for_a_new_version_of_the_call():
    now, two = datetime.now(UTC), Person("Speaker 2", side=Side.BUYER)
    by_agent, given = SetSide(two, Writer(WriterKind.AGENT, "Strategist")), SetSide(Person("Lee Park"))
    new = Event("event", "deal", 1, EventKind.MEETING, now, now, (Passage(two, "Hello."),), (two,))

    assert with_words_of(replace(new, set_sides=(by_agent, given)), new).set_sides == (given,)
