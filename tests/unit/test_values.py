"""What fits a field, and how values sort."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.common.errors import Invalid, LimitExceeded
from domain.deals.ordering import value_key
from domain.deals.values import display, fit
from domain.playbooks.fields import FieldDefinition, FieldType

OPTIONS = ("closed_won", "A", "A-")


def fitted(type, given):
    field = FieldDefinition("field", "playbook", "key", "Label", FieldType(type), options=OPTIONS)
    return fit(field, given, currency="USD", most_characters=100)


def usd(amount):
    return {"amount": amount, "currency": "USD"}


@pytest.mark.parametrize(
    ("type", "given", "stored", "text"),
    [
        ("text", "  =1+1 <b> ", "=1+1 <b>", "=1+1 <b>"),
        ("number", " ", None, None),
        ("number", "1200.0", 1200, "1,200"),
        ("number", 0, 0, "0"),
        ("number", 1e-7, 1e-7, "0.0000001"),
        ("boolean", False, False, "No"),
        ("date", "2028-02-29", "2028-02-29", "2028-02-29"),
        ("select", "Closed - Won", "closed_won", "closed_won"),
        ("select", "a-", "A-", "A-"),
        ("currency", 1200.5, usd("1200.50"), "USD 1,200.50"),
        ("currency", 0.1 + 0.2, usd("0.30"), "USD 0.30"),
        ("currency", "-0.000", usd("0.00"), "USD 0"),
        ("currency", "999999999999999.99", usd("999999999999999.99"), "USD 999,999,999,999,999.99"),
        (
            "currency",
            {"amount": "1.125", "currency": "kwd"},
            {"amount": "1.125", "currency": "KWD"},
            "KWD 1.125",
        ),
    ],
)
def test_what_fits_has_one_stored_form(type, given, stored, text):
    assert (fitted(type, given), display(stored)) == (stored, text)
    assert fitted(type, stored) == stored


@pytest.mark.parametrize(
    ("type", "given"),
    [
        *(("text", given) for given in (5, ["a"], {"a": "b"})),
        *(("number", given) for given in (True, "1,200", "12 units", float("nan"), Decimal("NaN"), 5e-324)),
        *(("number", given) for given in (10**15, "999999999999999.99", float("inf"))),
        *(("boolean", given) for given in ("true", 1)),
        *(("date", given) for given in ("2027-02-29", "03/04/2027", "2027-W01", "2027-03", 20270331)),
        *(("select", given) for given in ("won", "---", 0)),
        *(
            ("currency", given)
            for given in ("$5", usd(None), {"amount": 5, "currency": 0}, {"value": 5}, 5e-324)
        ),
    ],
)
def test_what_does_not_fit_is_refused_naming_what_does(type, given):
    with pytest.raises(Invalid, match="key takes"):
        fitted(type, given)


def test_text_is_limited_and_storable():
    with pytest.raises(LimitExceeded, match="100 characters"):
        fitted("text", "x" * 101)
    with pytest.raises(Invalid, match=r"U\+0000"):
        fitted("text", "a\0b")


AMOUNTS = st.decimals(1 - 10**15, 10**15 - 1, places=6) | st.decimals(-20, 20, places=1)


@settings(derandomize=True, database=None, deadline=None)
@given(AMOUNTS, AMOUNTS)
def test_money_is_exact_and_its_keys_sort_as_its_amounts(one, other):
    a, b = fitted("currency", f"{one:f}"), fitted("currency", f"{other:f}")
    assert Decimal(a["amount"]) == one
    assert (value_key(a) < value_key(b), value_key(a) == value_key(b)) == (one < other, one == other)
