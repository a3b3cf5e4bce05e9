"""Works out who a call's speakers are, from its list of attendees and from who imports it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from domain.imports.imports import ReadOptions
from domain.people.people import Person, Side, name_key


def importer(options: ReadOptions) -> Person:
    """Returns the person that "Me" and "My notes" stand for."""
    return options.importer or Person("Me", side=Side.SELLER)


def identified(
    speakers: Collection[Person], attendees: Sequence[Person], options: ReadOptions
) -> dict[Person, Person]:
    """Gives each speaker the full name and the address of the one attendee that they can be."""
    labels = {speaker.label.casefold() for speaker in speakers}
    by_name: dict[str, list[Person]] = {}
    by_first_name: dict[str, list[Person]] = {}
    for one in attendees:
        by_name.setdefault(name_key(one.label), []).append(one)
        by_first_name.setdefault(_first_name(one), []).append(one)
    speaking = {name_key(speaker.label) for speaker in speakers}
    me = importer(options)

    def who(speaker: Person) -> Person:
        if speaker.email or not speaker.name:
            return speaker
        key = name_key(speaker.name)
        if key == "me":
            return me
        if key == "them":
            return _other_side(attendees, options, is_alone=labels <= {"me", "them", "unknown"})
        if " " in key:
            fitting = by_name.get(key, [])
            return replace(speaker, email=fitting[0].email) if len(fitting) == 1 else speaker
        fitting = by_first_name.get(key, [])
        if len(fitting) != 1 or name_key(fitting[0].label) in speaking - {key}:
            return speaker
        # Lists often leave out the one who made the recording.
        return speaker if key == _first_name(me) and not fitting[0].is_same(me) else fitting[0]

    return {speaker: who(speaker) for speaker in speakers}


def _first_name(one: Person) -> str:
    return name_key(one.name or "").partition(" ")[0]


def _other_side(attendees: Sequence[Person], options: ReadOptions, is_alone: bool) -> Person:
    """Returns who "Them" is: all that came out of the loudspeaker, so the buyer only if no colleague took part."""
    me = importer(options)
    others = [one for one in attendees if not one.is_same(me) and name_key(one.label) != _first_name(me)]
    if len(others) == 1 and is_alone:
        return others[0]
    return Person("Them", side=Side.UNKNOWN if any(map(options.is_colleague, others)) else Side.BUYER)
