from io import BytesIO

from app.formats import read_events
from domain.imports.imports import ReadEvent, ReadOptions


def read(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return list(read_events(name, BytesIO(data), ReadOptions(**options)))


def event(name, content, **options):
    (outcome,) = read(name, content, **options)
    assert isinstance(outcome, ReadEvent), outcome
    return outcome.event


def said(event):
    return [(passage.author.label, passage.text) for passage in event.passages]


def mail(body, subject="Re: Pricing", headers="", sender="Dana Reyes <Dana@Buyer.example>"):
    return (
        f"From: {sender}\nTo: Sam Lee <sam@seller.example>\nSubject: {subject}\n"
        f"Date: Fri, 20 Mar 2026 12:00:00 +0100\nMessage-ID: <1@buyer.example>\n{headers}\n{body}\n"
    )
