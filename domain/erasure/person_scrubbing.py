"""Rewriting stored records without one person: their passages, their quotes, their name and their addresses."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from domain.deals.changes import Change
from domain.deals.deals import Deal, FieldValue, Proposal
from domain.deals.evidence import Evidence, evidence_in
from domain.erasure.identity import Identity
from domain.erasure.redaction import ERASED, Redactor
from domain.erasure.scrubbing import TEXT_ERASED, Scrubber
from domain.erasure.wording import Wording
from domain.people.accounts import Account
from domain.people.engagement import Engagement
from domain.people.erasures import keyed_hash
from domain.people.people import Person, PersonRecord
from domain.runs.runs import AgentRun
from domain.timeline.events import Event, Meeting, Passage, SetSide, in_order
from domain.timeline.sentences import TextRange, words_at
from domain.workspaces.workspaces import Workspace


@dataclass(kw_only=True)
class PersonScrubber(Scrubber):
    """Also drops or rewrites what names the person. Get one from `person_scrubber`."""

    identity: Identity
    workspace: Workspace
    versions: Mapping[str, Sequence[Event]] = field(default_factory=dict)  # by id, the latest first
    pasted: Mapping[str, Redactor] = field(default_factory=dict)  # for others' passages, by their text
    contact_ids: Collection[str] = ()  # under which the deal keeps their role, stance and engagement

    def __post_init__(self) -> None:
        self._full_names = Redactor(ERASED, self.identity.find_addresses, self.identity.find_names)
        # By the identity of an event's version, since a log holds many quotes of each.
        self._scrubbed_sources: dict[int, tuple[Event, dict[int, int]]] = {}

    def is_theirs(self, item: Evidence) -> bool:
        event = self._source(item)
        author = event.passages[item.passage].author if event else item.author
        return item.event_id in self.gone or self.identity.matches(author)

    def masked_id(self, id: str | None) -> str | None:
        """Replaces another system's id if it spells the person out. Equal ids stay equal, so threads hold."""
        return f"erased:{keyed_hash(self.workspace, id)}" if id and self.identity.is_in_id(id) else id

    def _record(self, record: Any) -> Any:
        match record:
            case Person() if self.identity.matches(record):
                return None
            case Person() if self.identity.is_named(record):  # a namesake
                return record
            case Person():
                return self._walked(record, name=record.name and self._full_names.redacted(record.name))
            case PersonRecord() if self.identity.is_named(Person(record.name)):
                return record
            case PersonRecord(name=str(name)) | Account(name=name):
                return replace(record, name=self._full_names.redacted(name))
            case SetSide(person=person) | Passage(author=person) if self.identity.matches(person):
                return None
            case FieldValue(key=key) | Proposal(key=key) if self._is_about_them(key):
                return None
            case Engagement(contact_id=id) if id in self.contact_ids:
                return None
            case Change() if any(
                self._is_about_them(getattr(one, "key", None)) for one in (record, record.after)
            ):
                # Positions have no gaps, so its place in the log is kept.
                return replace(TEXT_ERASED, deal_id=record.deal_id, position=record.position, at=record.at)
            case AgentRun(seen=seen):
                record = replace(
                    record, seen={key: at for key, at in seen.items() if not self._is_about_them(key)}
                )
            case Passage(text=text):
                return self._walked(record, text=self._redactor_of(text).redacted(text))
            case Meeting(series=series, uid=uid):
                series = series and self._full_names.redacted(series)  # a first name may be a zone's city too
                return replace(record, series=series, uid=self.masked_id(uid))
        return super()._record(record)

    def _event(self, event: Event) -> Event:
        places = self._places(event)
        set_sides = (
            replace(one, passages=tuple(places[at] for at in one.passages if at in places))
            for one in event.set_sides
        )
        event = replace(event, set_sides=tuple(set_sides))
        scrubbed: Event = self._walked(
            event,
            external_id=self.masked_id(event.external_id),
            replies_to=tuple(map(self.masked_id, event.replies_to)),
        )
        present = {person.email for person in scrubbed.participants}
        theirs = {person.email for person in event.participants} - present
        return replace(
            scrubbed, supplied_addresses=tuple(one for one in event.supplied_addresses if one not in theirs)
        )

    def _deal(self, deal: Deal) -> Deal:
        return self._walked(deal, external_id=self.masked_id(deal.external_id))  # type: ignore[no-any-return]

    def _evidence(self, item: Evidence) -> Evidence | None:
        """Drops the person's own quote, and points anyone else's at where its words now are."""
        if self.is_theirs(item):
            return None
        event = self._source(item)
        author = self.scrubbed(item.author) or Person(side=item.author.side)
        if event is None:
            return self._walked(item, author=author)  # type: ignore[no-any-return]
        if id(event) not in self._scrubbed_sources:
            self._scrubbed_sources[id(event)] = self._event(event), self._places(event)
        scrubbed, places = self._scrubbed_sources[id(event)]
        if scrubbed == event:  # made anew, a quote from before sentences were kept would look like a trace
            return replace(item, author=author)
        ranges = []
        for one in item.ranges:
            text = event.passages[one.passage].text
            moved = self._redactor_of(text).moved(text, (one.start, one.end))
            ranges.append(TextRange(places[one.passage], *moved))
        return replace(
            evidence_in(scrubbed, ranges),
            event_number=item.event_number,
            author=author,
            occurred_at=item.occurred_at,
            undated=item.undated,
        )

    def _places(self, event: Event) -> dict[int, int]:
        """Gives the new index of each passage that stays, by its old one."""
        theirs = set(filter(self.identity.matches, {passage.author for passage in event.passages}))
        kept = (at for at, passage in enumerate(event.passages) if passage.author not in theirs)
        return {old: new for new, old in enumerate(kept)}

    def _is_about_them(self, key: str | None) -> bool:
        """Says whether a field's key is that of their role or stance."""
        return key is not None and any(id in key for id in self.contact_ids)

    def _source(self, item: Evidence) -> Event | None:
        """Finds the version of its event that a quote was taken from."""
        versions = self.versions.get(item.event_id, ())
        return next((event for event in versions if words_at(event, item.ranges) == item.quote), None)

    def _redactor_of(self, text: str) -> Redactor:
        return self.pasted.get(text, self.redactor)


def person_scrubber(
    identity: Identity,
    workspace: Workspace,
    events: Sequence[Event] = (),
    former: Sequence[Event] = (),
    quotes: Iterable[Evidence] = (),
) -> PersonScrubber:
    """Makes the scrubber for a deal's events, given with their `former` versions and all quotes of them."""
    versions: dict[str, list[Event]] = defaultdict(list)
    for event in (*events, *former):
        versions[event.id].append(event)
    gone = {id: each[0] for id, each in versions.items() if identity.wrote(each[0])}
    passages = [passage for event in in_order([*events, *former]) for passage in event.passages]
    pasted = _redactors_for_others(identity, passages)

    # Outside the timeline, any five words in a row are cut if only the person has said them.
    only_theirs = Wording()
    only_theirs.add(passage.text for passage in passages if identity.matches(passage.author))
    only_theirs.add(item.in_context for item in quotes if identity.matches(item.author))
    only_theirs.add(event.subject or "" for event in gone.values())
    only_theirs.discard(redactor.redacted(text) for text, redactor in pasted.items())
    only_theirs.discard(event.subject or "" for event in events if event.id not in gone)
    return PersonScrubber(
        redactor=Redactor(ERASED, *identity.finders, only_theirs.find),
        gone=gone,
        identity=identity,
        workspace=workspace,
        versions=versions,
        pasted=pasted,
    )


def _redactors_for_others(identity: Identity, passages: Iterable[Passage]) -> dict[str, Redactor]:
    """Gives, for the text of each passage by someone else, what cuts out the words pasted from the person.

    The passages come in the order of time, since what the person only repeated is still its first author's.
    """
    theirs, others, redactors = Wording(), Wording(), {}
    for passage in passages:
        if identity.matches(passage.author):
            theirs.add([passage.text], without=others)
        elif passage.text not in redactors:
            redactor = redactors[passage.text] = Redactor(ERASED, *identity.finders, theirs.find_pasted)
            # The redactor remembers what it finds now, so what `theirs` gains later makes no difference.
            others.add([redactor.redacted(passage.text)])
    return redactors


def words_of(identity: Identity, event: Event) -> Event:
    """Returns an event with only the person's passages."""
    theirs = tuple(passage for passage in event.passages if identity.matches(passage.author))
    return replace(event, passages=theirs)


def silenced(identity: Identity, event: Event) -> Event:
    """Returns an event with the person's passages emptied, so that the others keep their numbers."""
    passages = (Passage(one.author, "") if identity.matches(one.author) else one for one in event.passages)
    return replace(event, passages=tuple(passages))
