"""What fits each field type, in the one JSON form that is stored and served."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import TypeAlias

from domain.common.errors import Invalid, LimitExceeded
from domain.common.text import optional
from domain.playbooks.fields import FieldDefinition, FieldType

Value: TypeAlias = str | int | float | bool | dict[str, str] | list[str] | None

LARGEST = 10**15  # below this, every whole number survives JSON in any client
MOST_DECIMAL_PLACES = 30
MOST_CHOICES = 100  # of one multi-select value
_DECIMAL = re.compile(r"[+-]?[0-9]{1,30}(\.[0-9]{1,30})?")
_BETWEEN_WORDS = re.compile(r"(?<=[^\s_-])[\s_-]+(?=[^\s_-])")  # not the minus of the grade "A-"
_CURRENCY = re.compile("[A-Za-z]{3}")
# CRMs part choices with semicolons or commas. The comma of "Acme, Inc." parts nothing.
_BETWEEN_CHOICES = re.compile(r"[;\r\n]|,(?! ?(?:inc|llc|llp|ltd|corp|co|plc|gmbh)\.? ?(?:[,;\r\n]|$))", re.I)
_EXPECTED = {
    FieldType.TEXT: "a text",
    FieldType.NUMBER: f"a number such as 12.5, below {LARGEST:,}",
    FieldType.CURRENCY: f'money such as {{"amount": "1200.50", "currency": "EUR"}}, below {LARGEST:,}',
    FieldType.DATE: "a date such as 2027-03-31",
    FieldType.BOOLEAN: "true or false",
}


def fit(field: FieldDefinition, given: object, *, currency: str, most_characters: int) -> Value:
    """Converts `given` to the field's stored form, or raises Invalid.

    None, blank text and an empty list of choices clear a field. A bare amount is in `currency`.
    """
    if isinstance(given, str):
        given = optional(given, f"The value of {field.key}", "value", most=most_characters)
    if given is None:
        return None
    if field.type is FieldType.MULTI_SELECT:
        return _choices(field, given)
    value: Value = None
    match field.type:
        case FieldType.TEXT if isinstance(given, str):
            value = given
        case FieldType.BOOLEAN if isinstance(given, bool):
            value = given
        case FieldType.SELECT if isinstance(given, str):
            value = matching_option(field, given)
        case FieldType.DATE if isinstance(given, str):
            value = _date(given)
        case FieldType.NUMBER if (number := _decimal(given)) is not None:
            value = _number(number)
        case FieldType.CURRENCY:
            value = _money(given, currency)
    if value is None:
        expected = _EXPECTED.get(field.type) or f"one of {', '.join(field.options)}"
        raise Invalid(f"{field.key} takes {expected}, not {given!r:.80}.", "value")
    return value


def matching_option(field: FieldDefinition, given: str) -> str | None:
    """Returns the option that `given` means, so that "Closed Won" finds closed_won."""
    if given in field.options:
        return given
    return next((option for option in field.options if option_words(option) == option_words(given)), None)


def as_choices(names: Iterable[str]) -> list[str] | None:
    """Returns a multi-select's value in its one stored form: each name once, in alphabetical order."""
    distinct: dict[tuple[str, ...], str] = {}
    for name in names:
        distinct.setdefault(option_words(name), name)
    return sorted(distinct.values(), key=str.casefold) or None


def matching_choices(field: FieldDefinition, names: Iterable[str]) -> dict[str, str | None]:
    """Maps each name to its spelling in a multi-select, or to None if the field does not take it."""
    listed = {option_words(option): option for option in field.options}
    return {name: listed.get(option_words(name), name if field.allows_unlisted else None) for name in names}


def display(value: Value) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, dict):
        return f"{value['currency']} {Decimal(value['amount']):,f}".removesuffix(".00")
    return f"{Decimal(str(value)):,f}"


def currency_code(given: object) -> str | None:
    return given.strip().upper() if isinstance(given, str) and _CURRENCY.fullmatch(given.strip()) else None


def money(amount: Decimal, currency: str) -> dict[str, str]:
    """Returns money in its one stored spelling, so that 1200.5 and 1200.50 are the same value."""
    whole, _, fraction = f"{amount or Decimal(0):f}".partition(".")
    return {"amount": f"{whole}.{fraction.rstrip('0'):0<2}", "currency": currency}


def option_words(text: str) -> tuple[str, ...]:
    return tuple(_BETWEEN_WORDS.split(text.strip().casefold()))


def _choices(field: FieldDefinition, given: object) -> list[str] | None:
    """Reads a multi-select's value from a list of names, or from one text that lists them."""
    items = _BETWEEN_CHOICES.split(given) if isinstance(given, str) else given
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise Invalid(f'{field.key} takes a list such as ["one", "two"], not {given!r:.80}.', "value")
    # A name holds no separator, so that the value's text can be read back.
    plain = (" ".join(item.replace(",", " ").replace(";", " ").split()) for item in items)
    names = [name for item in plain if (name := optional(item, f"A choice of {field.key}", "value"))]
    spelled = matching_choices(field, names)
    if unknown := next((name for name in names if spelled[name] is None), None):
        raise Invalid(f"{field.key} takes any of {', '.join(field.options)}, not {unknown!r:.80}.", "value")
    chosen = as_choices(filter(None, spelled.values()))
    if chosen and len(chosen) > MOST_CHOICES:
        raise LimitExceeded(f"{field.key} is over the limit of {MOST_CHOICES} choices.", "value")
    return chosen


def _date(given: str) -> str | None:
    try:
        # ISO also writes whole weeks, which name no day.
        return None if "W" in given else date.fromisoformat(given).isoformat()
    except ValueError:
        return None


def _decimal(given: object) -> Decimal | None:
    if isinstance(given, str) and _DECIMAL.fullmatch(given):
        given = Decimal(given)
    if isinstance(given, bool) or not isinstance(given, int | float | Decimal):
        return None
    number = Decimal(str(given)) if isinstance(given, float) else Decimal(given)
    fits = (
        number.is_finite() and number.copy_abs() < LARGEST and _decimal_places(number) <= MOST_DECIMAL_PLACES
    )
    return number if fits else None


def _number(number: Decimal) -> int | float | None:
    nearest = float(number)
    if not nearest.is_integer():
        return nearest
    return int(nearest) if abs(nearest) < LARGEST else None


def _decimal_places(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _money(given: object, currency: str) -> dict[str, str] | None:
    if isinstance(given, dict):
        if not given.keys() <= {"amount", "currency"}:
            return None
        currency = currency if given.get("currency") in (None, "") else given["currency"]
        given = given.get("amount")
    if isinstance(given, float) and round(given, 4) != given:
        given = float(f"{given:.15g}")  # a client's 0.1 + 0.2 is thirty cents
    amount, code = _decimal(given), currency_code(currency)
    return money(amount, code) if amount is not None and code else None
