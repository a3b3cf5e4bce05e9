"""One mail message as an event, with the invitations and messages attached to it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from email.message import Message
from email.utils import parsedate_to_datetime
from zoneinfo import ZoneInfo

from app.formats import mime
from app.formats.dates import find_date
from app.formats.quoting import Introduction
from app.formats.reading import MOST_BYTES, content_id, distinct, given_id, guarded, one_line
from app.formats.replies import may_answer_in_history, split_body
from app.formats.signatures import own_words
from domain.common.errors import Invalid
from domain.common.text import check_size
from domain.imports.imports import ReadEvent, ReadOptions, ReadOutcome, Skipped
from domain.people.people import Person
from domain.timeline.events import EventKind, NewEvent, Passage

_FORWARDS_DEEP = 8
_AUTO_REPLY = re.compile(
    r"(?:automatic reply|auto-?reply|out of office(?: auto-?reply)|automatische antwort|réponse automatique"
    r"|respuesta automática|risposta automatica|automatisch antwoord) ?:",
    re.I,
)
_VERB = re.compile(
    r"\b(?:wrote|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał(?:\(a\))?|Uhr)(?!\w)|:$"
)


def read_mail(location: str, data: bytes, options: ReadOptions) -> Iterator[ReadOutcome]:
    check_size(len(data), MOST_BYTES, "The message")
    yield from _read(location, mime.parse(data), options)


def _read(location: str, message: Message, options: ReadOptions) -> Iterator[ReadOutcome]:
    if reason := _reason_to_skip(message):
        yield Skipped(location, reason)
        return
    parts = mime.parts_of(message)
    attached = list(_attached(location, parts, options))
    # A calendar's covering mail repeats the organiser's text, under the name of whoever answered.
    if _is_machine_made(message):
        yield from attached or [Skipped(location, "automatic mail")]
        return
    event, caution = _event(message, parts, options)
    events = [outcome.event for outcome in attached if isinstance(outcome, ReadEvent)]
    said = "".join(event.passages[0].text.split()) if len(event.passages) == 1 else None
    only_covers = said is not None and all(
        name.lower().endswith((".ics", ".eml")) for name in event.attachments
    )
    repeated = "".join("".join(one.passages[0].text.split()) for one in events if one.meeting)
    if not (attached and only_covers and (said or "") in repeated):
        # A comment on an attached message belongs to that message's deal.
        others = [person for one in events if not one.meeting for person in one.participants]
        yield ReadEvent(
            location, replace(event, participants=distinct([*event.participants, *others])), caution
        )
    yield from attached


def _attached(location: str, parts: mime.Parts, options: ReadOptions) -> Iterator[ReadOutcome]:
    for number, message in enumerate(parts.messages, 1):
        place = f"{location}, attached message {number}"
        yield from guarded(place, _read(place, message, options))
    for text in {"".join(text.split()): text for text in parts.calendars}.values():  # often attached twice
        from app.formats.calendar import read_calendar

        place = f"{location}, invitation"
        yield from guarded(place, read_calendar(place, text, options))


def _reason_to_skip(message: Message) -> str | None:
    sender = message.get("from", "").lower()
    precedence = message.get("precedence", "").strip().lower()
    labels = message.get("x-gmail-labels", "").lower().split(",")
    if message.get_content_type() == "multipart/report" or "mailer-daemon" in sender:
        return "a bounce or a receipt"
    if (
        message.get("auto-submitted", "").strip().lower().startswith("auto-replied")
        or precedence == "auto_reply"
        or "x-autoreply" in message
        or "x-autorespond" in message
        or _AUTO_REPLY.match(mime.header(message, "subject"))
    ):
        return "an automatic reply"
    # A shared address such as sales@ is often a Google group, which marks all that it passes on as a list's.
    listed = ("list-unsubscribe" in message or "list-id" in message) and "x-google-group-id" not in message
    if listed or precedence in ("bulk", "junk") or "spam" in labels:
        return "bulk mail"
    if message.get("x-unsent", "").strip() == "1" or "draft" in labels or "drafts" in labels:
        return "a draft"
    return None


def _is_machine_made(message: Message) -> bool:
    automatic = message.get("auto-submitted", "").strip().lower().startswith("auto-")
    return automatic or "calendar-notification@google.com" in message.get("sender", "")


def _event(message: Message, parts: mime.Parts, options: ReadOptions) -> tuple[NewEvent, str | None]:
    """With a caution, if some of what was written may be left out."""
    senders = mime.addresses(message, "x-original-from") if "x-google-group-id" in message else []
    senders = senders or mime.addresses(message, "from") or mime.addresses(message, "sender")
    if not senders:
        raise Invalid("There is no From header, so this is not a whole mail message.")
    people = [*senders, *(one for name in ("to", "cc", "bcc") for one in mime.addresses(message, name))]
    subject = mime.header(message, "subject")
    original = "\n".join(parts.texts)
    zone: tzinfo = ZoneInfo(options.timezone)
    sent = _sent_at(message, zone)
    identity = "".join(message.get("message-id", "").split())
    if not identity.strip("<>"):
        identity = content_id(*(one.label for one in people), message.get("date", ""), subject, original)
    if sent and sent.tzinfo and sent.utcoffset():  # Exchange gives UTC wherever the sender is
        zone = sent.tzinfo

    passages: list[Passage] = []
    caution = None
    author, lines, topic, when = senders[0], original.split("\n"), subject, sent or options.at
    for _ in range(_FORWARDS_DEEP):
        others = {one.name for one in people if one.name and not one.is_same(author)}
        own, forward, has_unmarked_history = split_body(lines, topic, others)
        if text := own_words(own, author):
            passages.append(Passage(author, text))
        if has_unmarked_history and may_answer_in_history(text) and (text or not parts.attachments):
            caution = (
                f"{author.label} may have answered inside the earlier message in {subject!r:.80}. Nothing marks "
                "who wrote what there, so agents do not read it. Add the answers as a note."
            )
        if forward is None:
            break
        headers = forward.introduction.headers
        author = _with_address(_forwarded_author(forward.introduction, zone), people)
        people += [author, *mime.typed_people(f"{headers.get('to', '')};{headers.get('cc', '')}")]
        when = _forwarded_date(forward.introduction, zone, when or sent) or options.at
        lines, topic = forward.lines, headers.get("subject", "")
    return NewEvent(
        EventKind.EMAIL,
        tuple(passages) or (Passage(author, ""),),
        distinct(_with_address(one, people) for one in people),
        one_line(subject),
        when.astimezone(UTC) if when else None,
        given_id(identity),
        undated=when is None,
        attachments=tuple(dict.fromkeys(parts.attachments)),
        original=original,
    ), caution


def _sent_at(message: Message, zone: tzinfo) -> datetime | None:
    received = message.get("received", "").rpartition(";")[2]
    envelope = (message.get_unixfrom() or "").removeprefix("From ").partition(" ")[2]
    for text in (message.get("date", ""), received, envelope):
        with suppress(ValueError, OverflowError):
            moment = parsedate_to_datetime(text)
            if 1970 < moment.year < 2200 and not re.search(r"\d ?[ap]m\b", text, re.I):
                return moment if moment.tzinfo else moment.replace(tzinfo=UTC if "-0000" in text else zone)
        if (written := find_date(text, zone)) and len(written.readings) == 1:
            return written.readings[0]
    return None


def _forwarded_author(introduction: Introduction, zone: tzinfo) -> Person:
    text = introduction.headers.get("from", "")
    if written := find_date(introduction.attribution, zone):
        text = _VERB.sub("", introduction.attribution[written.end :])
    return next(iter(mime.typed_people(text)), Person())


def _forwarded_date(introduction: Introduction, zone: tzinfo, latest: datetime | None) -> datetime | None:
    """None if missing or ambiguous: the day of forwarding would make old words look new."""
    written = find_date(introduction.headers.get("date", introduction.attribution), zone)
    readings = list(written.readings) if written else []
    if latest:
        # Its zone is often a guess, so it may seem a few hours later than the forward.
        readings = [min(moment, latest) for moment in readings if (moment - latest).days < 1]
    return readings[0] if len(readings) == 1 else None


def _with_address(person: Person, people: list[Person]) -> Person:
    """Outlook gives only the names of the forwarder's colleagues."""
    if person.email:
        return person
    return next((other for other in people if other.email and other.is_same(person)), person)
