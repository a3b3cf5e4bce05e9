"""Whose side an author is on."""

import pytest

from domain.people.domains import company_domain
from domain.people.people import Person, Side
from domain.people.sides import identify
from domain.workspaces.users import Role, User
from domain.workspaces.workspaces import Workspace

WORKSPACE = Workspace("workspace", "Seller Ltd", "playbook", domains=("seller.example",))
USERS = [
    User("sam", "Sam Seller", "sam@seller.example", Role.ADMIN),
    User("kim", "Kim Lee", "kim@agency.example", Role.MEMBER),
]
CONTACTS = [
    Person("Dana Ruiz", "dana@buyer.example", Side.BUYER),
    Person("Kim Lee", "kim@buyer.example", Side.BUYER),
    Person("Jo Park", "jo@buyer.example", Side.BUYER),
    Person("Jo Park", "jo.park@buyer.example", Side.BUYER),
    Person("Max Solo", "max.solo.invented@gmail.com", Side.BUYER),
    Person("Pat Partner", "pat@reseller.example", Side.SELLER),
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
        # A shared name proves neither a side nor an address.
        (Person("Kim Lee"), Side.UNKNOWN, None),
        (Person("Kim Lee", side=Side.BUYER), Side.BUYER, "kim@buyer.example"),
        (Person("Jo Park"), Side.BUYER, None),
        (Person("Dana Ruiz", side=Side.SELLER), Side.SELLER, None),
    ],
)
def test_identify(given, side, email):
    person = identify(given, WORKSPACE, USERS, CONTACTS)
    assert (person.side, person.email) == (side, email)


@pytest.mark.parametrize(
    "domain", ["GMail.com", "yahoo.co.uk", "gmx.de", "proton.me", "earthlink.net", "ziggo.nl"]
)
def test_a_public_mail_domain_is_no_company(domain):
    assert company_domain(f"someone@{domain}") is None
    assert company_domain(f"someone@{domain}.example") == f"{domain.lower()}.example"
