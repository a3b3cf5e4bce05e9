"""Outsiders' text as an agent sees it: fenced in tags that it cannot close."""

from collections.abc import Sequence
from datetime import tzinfo

from domain.deals.deals import DealState
from domain.people.people import Person
from domain.playbooks.playbooks import Playbook
from domain.timeline.events import Event, Passage
from domain.timeline.search import PassageHit


def escaped(text: str) -> str:
    """Escapes `<`, which alone can start a tag. The rest stays, so that quotes can be copied as they are."""
    return text.replace("<", "&lt;")


def unescaped(text: str) -> str:
    return text.replace("&lt;", "<")


def tag(element: str, content: str = "", /, **attributes: object) -> str:
    """Returns an element with its attributes escaped.

    `content` must be escaped already, or be the team's own text.
    """
    listed = "".join(
        f' {key}="{_attribute(value)}"' for key, value in attributes.items() if value is not None
    )
    return f"<{element}{listed}>{content}</{element}>" if content else f"<{element}{listed}/>"


def lines(items: Sequence[str]) -> str:
    """Puts each item on a line of its own, as the content of a tag."""
    return "".join(f"\n{item}" for item in items) + "\n" if items else ""


def event_markup(event: Event, zone: tzinfo, passages: Sequence[Passage] | None = None) -> str:
    authors = {passage.author for passage in event.passages}
    meeting = event.meeting
    return tag(
        "event",
        lines([_passage(passage) for passage in passages or event.passages]),
        n=event.number,
        kind=event.kind,
        at="undated" if event.undated else f"{event.occurred_at.astimezone(zone):%a %Y-%m-%d %H:%M}",
        subject=event.subject,
        to=", ".join([p.label for p in event.participants if p not in authors][:20]) or None,
        attachments=", ".join(event.attachments[:20]) or None,
        starts=meeting and f"{meeting.starts_at.astimezone(zone):%a %Y-%m-%d %H:%M}",
        cancelled="yes" if meeting and meeting.cancelled else None,
    )


def hit_markup(hit: PassageHit, zone: tzinfo) -> str:
    return event_markup(hit.event, zone, [Passage(hit.event.passages[hit.passage].author, hit.text)])


def values_markup(playbook: Playbook, state: DealState) -> list[str]:
    return [
        tag("field", escaped(value.text), label=field.label, signal=value.signal)
        for key, field in playbook.fields.items()
        if (value := state.value(key)).text
    ]


def person_markup(element: str, person: Person) -> str:
    return tag(element, name=person.name, email=person.email, title=person.title, side=person.side.lower())


def _passage(passage: Passage) -> str:
    return tag("p", escaped(passage.text), by=passage.author.label, side=passage.author.side.lower())


def _attribute(value: object) -> str:
    return " ".join(escaped(str(value)).replace('"', "'").replace(">", "&gt;").split())
