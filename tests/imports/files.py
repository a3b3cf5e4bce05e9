"""Small invented files, and importing them through the API."""

import base64
import secrets
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

SAM = "Sam Seller <sam@seller.example>"
DANA = "Dana Ruiz <dana@buyer.example>"
REPORT = "created updated unchanged waiting runs skipped { reason count } problems { location message }"


def mail(sender=DANA, to=SAM, text="Thanks for your time today.", days_ago=1, subject="Hello", more=""):
    sent = format_datetime(datetime.now(UTC) - timedelta(days=days_ago))
    return (
        f"From: {sender}\nTo: {to}\nSubject: {subject}\nDate: {sent}\n"
        f"Message-ID: <{secrets.token_hex(8)}@mail.example>\n{more}\n{text}\n"
    )


def mbox(*messages):
    return "".join(f"From nobody Mon Jan  5 09:00:00 2026\n{message}\n" for message in messages)


def transcript(*turns):
    """Each turn is a speaker and their words."""
    cues = (f"00:0{n}:00.000 --> 00:0{n}:30.000\n<v {who}>{text}</v>" for n, (who, text) in enumerate(turns))
    return "WEBVTT\n\n" + "\n\n".join(cues)


def call(*speakers):
    return transcript(*((who, f"We spoke of item {n}.") for n, who in enumerate(speakers)))


def invitation(sequence=0, start="20990105T100000Z", guest="dana@buyer.example", method="REQUEST", more=""):
    attendee = f"ATTENDEE:mailto:{guest}\n" if guest else ""
    return (
        f"BEGIN:VCALENDAR\nMETHOD:{method}\nBEGIN:VEVENT\nUID:review@seller.example\nSEQUENCE:{sequence}\n"
        f"DTSTAMP:2026010{sequence + 1}T090000Z\nDTSTART:{start}\nSUMMARY:Review\n"
        f"ORGANIZER:mailto:sam@seller.example\n{attendee}{more}END:VEVENT\nEND:VCALENDAR\n"
    )


def upload(filename, content):
    return {"filename": filename, "contentBase64": base64.b64encode(content.encode()).decode()}


async def send(client, filename, content, **input):
    """The report, without its zeros."""
    report = await client.do("importFile", REPORT, **upload(filename, content), **input)
    report["skipped"] = {skip["reason"]: skip["count"] for skip in report["skipped"]}
    return {name: value for name, value in report.items() if value}


async def timeline(client, deal_id, selection="subject"):
    return (await client.deal(deal_id, f"events {{ nodes {{ {selection} }} }}"))["events"]["nodes"]


async def inbox(client, selection="id subject"):
    return (await client.query(f"{{ inbox {{ nodes {{ {selection} }} }} }}"))["inbox"]["nodes"]
