"""An agent's word on who an unknown speaker is. It holds for one event, since each call has its own labels."""

import re
from collections.abc import Sequence
from dataclasses import replace

from domain.common import text
from domain.common.errors import Conflict, Invalid, NotFound
from domain.deals.changes import Change, ChangeKind
from domain.deals.context import DealContext
from domain.people.people import Person, Side, is_speaker_label, name_key
from domain.timeline.event_edits import consequences
from domain.timeline.events import Event, EventKind, Passage, SetSide
from domain.workspaces.writers import Writer


def identify(
    context: DealContext,
    event_number: int,
    label: str,
    claimed: Person,
    quote: str,
    agent: Writer,
    colleagues: Sequence[Person],
) -> list[Change]:
    """Returns the changes that give a speaker the claimed side and name, and check the quotes from them again.

    `colleagues` are the workspace's users.
    """
    event = next((one for one in context.timeline if one.number == event_number), None)
    if event is None:
        raise NotFound(f"This deal has no event {event_number}.")
    speaker = _unknown_speaker(event, label)
    try:
        proof = context.lookups.quotes_in(event).find(quote).quote
    except Invalid as refusal:
        raise Invalid(f"It takes three or more words, copied exactly from event {event.number}.") from refusal
    person = replace(speaker, side=claimed.side)
    name = text.optional(claimed.name, "The name")
    if name and name_key(name) != name_key(speaker.label) and _takes_a_name(event, speaker):
        person = replace(person, name=name)
        _check_name(context, person, proof, colleagues)
    after = _with_speaker(event, speaker, SetSide(person, agent, quote=proof))
    who = f"{person.label}, " if person.name != speaker.name else ""
    message = f"{speaker.label} is {who}on the {person.side.lower()}'s side"
    changed = Change(ChangeKind.EVENT_CHANGED, message, event, after, event.id, agent)
    return [changed, *consequences(context, [after], agent)]


def _unknown_speaker(event: Event, label: str) -> Person:
    authors = dict.fromkeys(passage.author for passage in event.passages)
    wanted = " ".join(label.casefold().split())
    called = [one for one in authors if wanted in (" ".join(one.label.casefold().split()), one.email)]
    if not called:
        raise NotFound(f"Nobody called {label!r:.80} speaks in event {event.number}.")
    if len(called) > 1:
        raise Invalid(f"Several people in event {event.number} are called {label!r:.80}. Give the address.")
    [speaker] = called
    if speaker.side is not Side.UNKNOWN:
        raise Conflict(f"The side of {speaker.label} is known already: {speaker.side.lower()}.")
    if any(one.person.is_same(speaker) for one in event.set_sides):
        raise Conflict(f"A person has left the side of {speaker.label} unknown. That stays.")
    return speaker


def _takes_a_name(event: Event, speaker: Person) -> bool:
    """Says whether a speaker may be renamed. Those in mail and invitations may not, as threads are found by them."""
    return not speaker.email and event.kind not in (EventKind.EMAIL, EventKind.CALENDAR)


def _check_name(context: DealContext, person: Person, proof: str, colleagues: Sequence[Person]) -> None:
    """Refuses a name that the quote does not show, or that belongs to someone on another side."""
    if is_speaker_label(person) or _words(person.label).isdisjoint(_words(proof)):
        raise Invalid(f"The quote does not name {person.label}. Give one that does, or leave the name out.")
    participants = {one for event in context.timeline for one in event.participants}
    known = [*colleagues, *context.state.deal.confirmed_contacts, *participants]
    namesakes = [one for one in known if one.is_same(person)]
    if other := next((one for one in namesakes if one.side not in (Side.UNKNOWN, person.side)), None):
        raise Conflict(f"{other.label} is on the {other.side.lower()}'s side.")
    set_sides = (one for event in context.timeline for one in event.set_sides if not one.is_an_agents)
    if any(one.person.is_same(person) and one.person.side is Side.UNKNOWN for one in set_sides):
        raise Conflict(f"A person has left the side of {person.label} unknown. That stays.")
    is_contact = any(one.is_same(person) for one in context.state.deal.contacts)
    if not (namesakes or is_contact or _words(person.label) <= _words(proof)):
        raise Invalid(
            f"Nobody called {person.label} is known on this deal. Give the name as the quote has it."
        )


def _words(words: str) -> set[str]:
    return set(re.findall(r"\w+", words.casefold()))


def _with_speaker(event: Event, speaker: Person, said: SetSide) -> Event:
    person = said.person
    if person.name != speaker.name:
        named_before = [one for one in event.set_sides if one.label and one.person.is_same(person)]
        said = replace(
            said,
            label=speaker.label,
            passages=tuple(index for index, one in enumerate(event.passages) if one.author == speaker),
            was_listed=named_before[0].was_listed
            if named_before
            else any(map(person.is_same, event.participants)),
        )
    participants = (person if one == speaker else one for one in event.participants)
    return replace(
        event,
        passages=tuple(Passage(person, one.text) if one.author == speaker else one for one in event.passages),
        participants=tuple(
            dict.fromkeys(one for one in participants if not (said.was_listed and one is person))
        ),
        set_sides=(*event.set_sides, said),
    )
