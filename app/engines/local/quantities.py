"""Amounts, numbers and dates as people write and say them in English."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split())
}
_SCALES = {"k": 10**3, "thousand": 10**3, "grand": 10**3, "m": 10**6, "mm": 10**6, "million": 10**6}
_SCALES |= {"bn": 10**9, "billion": 10**9}
_CURRENCIES = {"€": "EUR", "£": "GBP", "₹": "INR", "euro": "EUR", "euros": "EUR", "pounds": "GBP"}
_CURRENCIES |= {"us$": "USD", "a$": "AUD", "au$": "AUD", "c$": "CAD", "ca$": "CAD", "nz$": "NZD", "s$": "SGD"}
_CODES = "usd|eur|gbp|chf|cad|aud|nzd|sgd|jpy|inr|sek|nok|dkk|pln|zar|brl|mxn|aed"
_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_QUANTITY = re.compile(
    rf"(?P<before>(?:\b(?:us|au?|ca?|nz|s))?\$|[€£₹]|\b(?:{_CODES}))?\s?"
    r"(?:(?<![\d.,])(?(before)|\b)(?P<digits>\d{1,3}(?:[,.'\u00a0\u202f ]\d{3}(?!\d)){1,4}(?:[.,]\d\d?)?"
    r"|\d{1,15}(?:[.,]\d{1,6})?)(?:\s?(?P<scale>" + "|".join(_SCALES) + r")\b)?"
    rf"|\b(?P<spelled>(?:{_WORD}|a(?= (?:hundred|thousand|million)))"
    rf"(?:(?:[ -]|(?<=d) and )(?:{_WORD}|hundred|thousand|grand|million)\b){{0,8}})\b)"
    rf"(?:\s?(?P<after>[€£](?!\d)|(?:{_CODES}|dollars|euros?|pounds)\b))?",
    re.I,
)
# The pattern above sees only a part of some spoken figures, such as "half a million" and "one point two".
_PART_BEFORE = re.compile(r"\b(?:point|half|quarters? of|hundred and|couple(?: of)?|few) ?$", re.I)
_PART_AFTER = re.compile(rf" (?:point\b|and a half|and change|(?:\d+|{_WORD}) hundred)", re.I)

_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = _MONTH_NAMES.split()
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|sept"
_ORDINAL_WORDS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {word: n for n, word in enumerate(_ORDINAL_WORDS.split(), 1)} | {"thirtieth": 30}
_DAY = rf"\d\d?|(?:twenty[ -]|thirty[ -])?(?:{'|'.join(_ORDINALS)})(?! (?:week|half))"
_WEEKDAY = "|".join(WEEKDAYS)
_DATE = re.compile(
    rf"\b(?:(?P<count>an?|\d\d?|{_WORD}) (?P<span>day|week)s? from (?P<origin>now|today|tomorrow|{_WEEKDAY})"
    rf"|(?:(?:{_WEEKDAY}),? )?(?:"
    r"(?P<iso>\d{4}-\d\d-\d\d)"
    rf"|(?:(?:the )?(?P<day>{_DAY})(?:st|nd|rd|th)?(?: of)? (?P<month>{_MONTH})"
    rf"|(?P<month2>{_MONTH})\.? (?:the )?(?P<day2>{_DAY})(?:st|nd|rd|th)?)(?:,? (?P<year>20\d\d))?"
    r"|the (?P<ordinal>\d\d?)(?:st|nd|rd|th)(?! (?:floor|time|of)))"
    rf"|(?:the )?end of (?:the |this )?(?P<end>(?:next )?(?:week|month)|day|{_MONTH})(?: (?P<year2>20\d\d))?"
    rf"|(?P<which>next |last |this )?(?P<weekday>{_WEEKDAY})(?P<after> next week)?"
    r"|(?P<near>today|tonight|this afternoon|this evening|eod|tomorrow|this week|eow|next week))\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    amount: Decimal
    is_money: bool
    is_scaled: bool  # "90k" or "ninety thousand", which may be money with no unit
    currency: str | None  # None for a plain "$" or "dollars", which several countries use


@dataclass(frozen=True, slots=True)
class Day:
    start: int
    end: int
    date: date
    named: bool  # by its month, and not only as "Friday" or "next week"


def quantities(text: str) -> list[Quantity]:
    found = []
    for match in _QUANTITY.finditer(text):
        scale = (match["scale"] or "").lower()
        amount = _figure(match["digits"]) if match["digits"] else _spelled(match["spelled"])
        if _PART_BEFORE.search(text, max(match.start() - 15, 0), match.start()) or _PART_AFTER.match(
            text, match.end()
        ):
            continue
        if amount is None:
            continue
        unit = (match["after"] or match["before"] or "").lower()
        currency = _CURRENCIES.get(unit) or (unit.upper() if len(unit) == 3 else None)
        amount *= _SCALES.get(scale, 1)
        is_scaled = amount >= 1000 and bool(scale or match["spelled"])
        found.append(Quantity(*match.span(), amount, bool(unit), is_scaled, currency))
    return found


def days(text: str, said_on: date) -> list[Day]:
    """Finds the dates in a text, taking "Friday" and the like from the day on which it was said.

    Dates in figures alone are left out, except ISO ones: 3/4 is March in one office and April in the next.
    """
    found = []
    for match in _DATE.finditer(text):
        try:
            day = _day(match, said_on)
        except (ValueError, OverflowError):  # the 31st of June
            continue
        named = match["iso"] or match["month"] or match["month2"] or _month(match["end"] or "")
        found.append(Day(*match.span(), day, bool(named)))
    return found


def format_day(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3].title()} {day.year}"


def _figure(digits: str) -> Decimal:
    """Reads a number in digits. A last group of three digits is thousands, whatever the separator."""
    *groups, last = re.split(r"\D", digits)
    if not groups or (len(last) == 3 and groups[0] != "0"):
        return Decimal("".join([*groups, last]))
    return Decimal(f"{''.join(groups)}.{last}")


def _spelled(words: str) -> Decimal | None:
    """Reads a number in words, unless it is shorthand such as "two fifty", which may be 250 or 2.50."""
    total = part = 0
    for word in re.split("[ -]", words.lower()):
        if word == "hundred":
            part = (part or 1) * 100
        elif word in _SCALES:
            total, part = total + (part or 1) * _SCALES[word], 0
        elif number := NUMBER_WORDS.get(word):
            if part % 100 and (part % 10 or part % 100 < 20 or number > 9):
                return None
            part += number
    return Decimal(total + part)


def _month(name: str) -> int | None:
    return next((n for n, month in enumerate(MONTHS, 1) if month[:3] == name[:3].lower()), None)


def _month_end(year: int, month: int) -> date:
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    return date(year, month, calendar.monthrange(year, month)[1])


def _day(match: re.Match[str], today: date) -> date:
    if count := (match["count"] or "").lower():
        number = int(count) if count.isdigit() else NUMBER_WORDS.get(count, 1)
        origin = next((day.date for day in days(match["origin"], today)), today)
        return origin + timedelta(number * (7 if match["span"].lower() == "week" else 1))
    if match["iso"]:
        return date.fromisoformat(match["iso"])
    if month := _month(match["month"] or match["month2"] or match["end"] or ""):
        # With no year, a month shortly behind us is the past, and any other is to come.
        ahead = (month - today.month + 2) % 12 - 2
        year = int(match["year"] or match["year2"] or today.year + (today.month + ahead - 1) // 12)
        if match["end"]:
            return _month_end(year, month)
        words = re.split("[ -]", (match["day"] or match["day2"]).lower())
        return date(year, month, sum(_ORDINALS.get(w) or NUMBER_WORDS.get(w) or int(w) for w in words))
    if match["ordinal"]:
        day = int(match["ordinal"])
        month = today.month + 1 if day < today.day else today.month
        return _month_end(today.year, month).replace(day=day)
    monday = today - timedelta(today.weekday())
    if match["weekday"]:
        weekday = WEEKDAYS.index(match["weekday"].lower())
        which = (match["which"] or "").strip().lower()
        if which == "next" or match["after"]:
            return monday + timedelta(7 + weekday)
        ahead = (weekday - today.weekday() - 1) % 7 + 1
        return today + timedelta(ahead - 7 if which == "last" else ahead)
    match (match["end"] or match["near"]).lower():
        case "month":
            return _month_end(today.year, today.month)
        case "next month":
            return _month_end(today.year, today.month + 1)
        case "week" | "this week" | "eow":
            return max(today, monday + timedelta(4))
        case "next week":
            return monday + timedelta(11)
        case "tomorrow":
            return today + timedelta(1)
    return today
