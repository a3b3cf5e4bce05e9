"""Finds what earlier imports stored of the calls and notes in a batch, so that none goes in twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from domain.imports import call_versions
from domain.imports.imports import ReadEvent
from domain.services.erasure.erased_events import erased_file_ids
from domain.services.ports.finders import Between
from domain.services.ports.store import Reader
from domain.timeline.events import Event, EventKind, NewEvent
from domain.workspaces.users import Actor

_DIGESTS = Between(call_versions.FIRST_DIGEST, call_versions.LAST_DIGEST)


class EarlierVersions:
    """Settles the external ids of one import's calls and notes, a batch at a time."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._has_old_calls: bool | None = None
        self._given_out: dict[str, str | None] = {}  # to which content id: a dry run cannot look that up
        self._stored: dict[str, list[Event]] = {}
        self._discarded: set[str] = set()
        self._erased: set[str] = set()
        # Each with its file's text, under its subject and under that text's opening.
        self._old_calls: dict[str | None, list[tuple[Event, str]]] = {}

    async def settled(self, reader: Reader, batch: Sequence[ReadEvent]) -> list[ReadEvent]:
        """Gives each event the id of its earlier version, if it has one, and notes which events it replaces."""
        await self._load(reader, [read for read in batch if read.is_call_or_note])
        in_batch: dict[str, NewEvent] = {}
        settled = list(batch)
        # The longest version of a call goes in, and the others are then copies of it.
        order = sorted(range(len(batch)), key=lambda at: _characters(batch[at].event))
        for at in order:
            if batch[at].is_call_or_note:
                settled[at] = self._settle(batch[at], in_batch)
        longest = {settled[at].event.external_id: settled[at] for at in order if batch[at].opening_ids}
        return [longest[read.event.external_id] if read.opening_ids else read for read in settled]

    async def _load(self, reader: Reader, batch: Sequence[ReadEvent]) -> None:
        ids = {id for read in batch for id in (*_exact_ids(read), *read.opening_ids)}
        self._stored, self._old_calls = defaultdict(list), defaultdict(list)
        for event in await reader.events.find(external_id=ids):
            self._stored[event.external_id or ""].append(event)
        discarded = await reader.discarded_events.find(user_id=self._actor.user.id, external_id=ids)
        self._discarded = {one.external_id for one in discarded}
        self._erased = await erased_file_ids(reader, ids)
        texts = [read for read in batch if read.former_texts]
        if texts and self._has_old_calls is None:
            self._has_old_calls = bool(
                await reader.events.latest("occurred_at", 1, external_id=_DIGESTS, kind=EventKind.MEETING)
            )
        if texts and self._has_old_calls:
            await self._load_old_calls(reader, texts)

    async def _load_old_calls(self, reader: Reader, batch: Sequence[ReadEvent]) -> None:
        subjects = {read.event.subject or "" for read in batch}
        openings = {_opening(text) for read in batch for text in read.former_texts}
        ids = await reader.old_call_ids(subjects, openings)
        events = {event.id: event for event in await reader.events.find(id=ids)}
        for original in await reader.originals.find(event_id=events.keys()):
            event = events[original.event_id]
            for key in {event.subject, _opening(original.text)}:
                self._old_calls[key].append((event, original.text))

    def _as_old_call(self, read: ReadEvent) -> ReadEvent | None:
        """Finds the call that version 0.1 made of this file, or of a shorter or longer version of it."""
        new, is_call = read.event, bool(read.opening_ids)
        for text in read.former_texts:
            for old, its_text in self._old_calls.get(_opening(text), []) + self._old_calls.get(
                new.subject, []
            ):
                if text == its_text and not is_call:  # it stays a call, so that it is found again
                    return _known_as(read, old.external_id or "", [])
                if is_call and call_versions.starts_with(text, its_text):
                    outdated = [old] if call_versions.is_read_differently(new, old) else []
                    return _known_as(read, old.external_id or "", outdated)
                if is_call and call_versions.starts_with(its_text, text):
                    return _known_as(read, old.external_id or "", [])
        return None

    def _settle(self, read: ReadEvent, in_batch: dict[str, NewEvent]) -> ReadEvent:
        new = read.event
        for id in _exact_ids(read):
            if id in self._stored or id in self._discarded or id in self._erased:
                misread = [one for one in self._stored.get(id, ()) if _is_outdated(one, read, id)]
                return _known_as(read, id, misread)
        for id in read.opening_ids:
            stored = self._stored.get(id, ())
            # An erasure has changed the stored words, so only the date could tell that this is another call.
            if id in self._erased and not any(call_versions.are_days_apart(new, one) for one in stored):
                return _known_as(read, id, [])
            same = [one for one in stored if call_versions.is_same_call(new, one)]
            if same or (id in in_batch and call_versions.is_same_call(new, in_batch[id])):
                return _known_as(read, id, [one for one in same if call_versions.has_more_words(new, one)])
        if known := self._as_old_call(read):
            return known
        if not read.opening_ids:
            return read
        id = read.opening_ids[0]
        if id in self._stored or self._given_out.setdefault(id, new.external_id) != new.external_id:
            id = _whole_id(new)  # another call opens with the same words
        in_batch[id] = new
        return _known_as(read, id, [])


def _exact_ids(read: ReadEvent) -> list[str]:
    """Lists the ids under which just this file may be stored."""
    whole = [_whole_id(read.event)] if read.opening_ids else []
    return [read.event.external_id or "", *whole, *read.former_ids]


def _opening(text: str) -> str:
    return text[: call_versions.OPENING_CHARACTERS]


def _whole_id(call: NewEvent) -> str:
    return f"{call_versions.CALL_PREFIX}{call.external_id}"


def _is_outdated(stored: Event, read: ReadEvent, id: str) -> bool:
    """Tells whether an event that is stored under one of a file's exact ids is a worse reading of that file."""
    if id in read.former_ids and stored.kind is EventKind.NOTE:
        return stored.kind is not read.event.kind or call_versions.is_read_differently(read.event, stored)
    new = read.event.passages  # the same speech, perhaps with notes that were not there or not read before
    return 0 < len(stored.passages) < len(new) and all(
        old.text == one.text for old, one in zip(stored.passages, new, strict=False)
    )


def _known_as(read: ReadEvent, id: str, outdated: Sequence[Event]) -> ReadEvent:
    event = replace(read.event, external_id=id)
    return replace(read, event=event, replaces=frozenset(one.id for one in outdated))


def _characters(event: NewEvent) -> int:
    return sum(len(passage.text) for passage in event.passages)
