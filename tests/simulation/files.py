"""Events as the files and API inputs that real systems make of them. The words give no hint of the deal."""

from datetime import timedelta
from email.utils import format_datetime, formataddr


def message_id(happening):
    return f"<{happening.mark.lower()}@mail.example>"


def _references(happening):
    """Returns the ids that a reply names. One mail program in ten names only the parent."""
    ids = [message_id(ancestor) for ancestor in happening.ancestors]
    return ids[-1:] if happening.number % 10 == 0 else ids


def _subject(happening):
    subject = ["Next steps", "Quick question", "Following up", "Catching up"][happening.root.number % 4]
    return f"Re: {subject}" if happening.ancestors else subject


def _text(happening):
    return f"This is about item {happening.mark}, as we discussed."


def eml(happening):
    sender, to, *copied = (formataddr((person.name, happening.shown[person])) for person in happening.people)
    references = _references(happening)
    headers = {
        "From": sender,
        "To": to,
        "Cc": ", ".join(copied),
        "Subject": _subject(happening),
        "Date": format_datetime(happening.at),
        "Message-ID": message_id(happening),
        "In-Reply-To": "".join(references[-1:]),
        "References": "\n ".join(references),
    }
    lines = [f"{name}: {value}" for name, value in headers.items() if value]
    return "\n".join([*lines, "", _text(happening), ""])


def parsed_mail(happening):
    """Returns the mail as an input of ingestEvent."""
    author, *others = ({"name": person.name, "email": happening.shown[person]} for person in happening.people)
    return {
        "kind": "EMAIL",
        "externalId": message_id(happening),
        "repliesTo": _references(happening),
        "subject": _subject(happening),
        "occurredAt": happening.at.isoformat(),
        "participants": others,
        "passages": [{"author": author, "text": _text(happening)}],
    }


def vtt(happening):
    cues = (
        f"00:{n:02}:00.000 --> 00:{n:02}:30.000\n<v {happening.shown[person]}>{_text(happening)}</v>"
        for n, person in enumerate(happening.people * 2)
    )
    return "WEBVTT\n\n" + "\n\n".join(cues)


def ics(happening, sequence=0):
    """Returns the invitation. Each later sequence number moves it by two days."""
    organiser, *guests = (
        f'CN="{person.name}":mailto:{happening.shown[person]}' for person in happening.people
    )
    start = happening.at + timedelta(days=2 * sequence)
    lines = [
        "BEGIN:VCALENDAR",
        "METHOD:REQUEST",
        "BEGIN:VEVENT",
        f"UID:{happening.mark.lower()}@calendar.example",
        f"SEQUENCE:{sequence}",
        f"DTSTAMP:{happening.at + timedelta(hours=sequence):%Y%m%dT%H%M%SZ}",
        f"DTSTART:{start:%Y%m%dT%H%M%SZ}",
        f"SUMMARY:Review {happening.mark}",
        f"ORGANIZER;{organiser}",
        *(f"ATTENDEE;{guest}" for guest in guests),
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "\r\n".join([*lines, ""])
