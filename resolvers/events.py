"""Events on a deal's timeline, and quotes from them."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry

from domain import events, evidence
from domain.errors import found
from domain.events import EventKind
from resolvers.base import Node, doc, object_type, resolver
from resolvers.context import Info
from resolvers.people import Person
from resolvers.runs import Run, run_by_id

if TYPE_CHECKING:
    from resolvers.deals import Deal

strawberry.enum(
    EventKind, description="What happened. MEETING is a call's transcript; CALENDAR is an invitation."
)


@object_type
class Passage:
    """One author's words: an email's text, or one turn in a call."""

    author: Person = doc("Who said or wrote it.")
    text: str = doc("Plain text.")


@object_type
class Event(Node):
    """Something that happened on a deal."""

    kind: EventKind = doc("What it is.")
    subject: str | None = doc("A subject line or title.")
    occurred_at: datetime = doc("When it happened or, if undated, when it arrived.")
    undated: bool = doc("Its date is unknown, so it never counts as recent.")
    external_id: str | None = doc("Its id in the system that it came from.")
    participants: list[Person] = doc("Authors, recipients and attendees.")
    passages: list[Passage] = doc("Its text, by author.")
    record: strawberry.Private[events.Event]

    @resolver
    async def run(self, info: Info) -> Run | None:
        """The run that takes this event; null if it triggers none."""
        return await run_by_id(info.context, self.record.run_id)

    @resolver
    async def deal(self, info: Info) -> Annotated["Deal", strawberry.lazy("resolvers.deals")] | None:
        """Null while it waits in the inbox."""
        from resolvers.deals import deal_by_id

        return await deal_by_id(info.context, self.record.deal_id)

    @staticmethod
    def of(event: events.Event) -> "Event":
        return Event(
            id=event.id,
            kind=event.kind,
            subject=event.subject,
            occurred_at=event.occurred_at,
            undated=event.undated,
            external_id=event.external_id,
            participants=[Person.of(person) for person in event.participants],
            passages=[Passage(author=Person.of(p.author), text=p.text) for p in event.passages],
            record=event,
        )


@object_type
class Evidence:
    """A quote that the server found on the timeline. It proves that the words were said, not that they
    support the value."""

    quote: str = doc("The source's own wording.")
    author: Person = doc("Who said it.")
    occurred_at: datetime = doc("When it was said.")
    event_id: strawberry.ID = doc("The id of `event`, without loading it.")
    passage_index: int = doc("Which of the event's passages holds it, from 0.")
    start: int = doc("Where it starts in the passage's text, in code points.")
    end: int = doc("Where it ends, exclusive.")

    @resolver
    async def event(self, info: Info) -> Event:
        """Its source."""
        return Event.of(found(await info.context.record(events.Event, self.event_id), "event"))

    @staticmethod
    def of(item: evidence.Evidence) -> "Evidence":
        return Evidence(
            quote=item.quote,
            author=Person.of(item.author),
            occurred_at=item.occurred_at,
            event_id=strawberry.ID(item.event_id),
            passage_index=item.passage,
            start=item.start,
            end=item.end,
        )
