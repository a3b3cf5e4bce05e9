"""Reads the JSON in which Gong, Fireflies and Whisper give a call."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any

import msgspec

from app.formats.calls.speakers import Turn
from app.formats.reading import distinct, person, tidy
from domain.common.errors import Invalid
from domain.people.people import Person

_NOT_A_CALL = (
    "This JSON is not a call from Gong, Fireflies or Whisper. Save the transcript as .vtt, .srt or .txt."
)
_MOST_SECONDS = 10**11  # as seconds the year 5138, and as milliseconds 1973
_NO_PARTIES = (
    "The file does not say who Gong's speakers are, so they are numbered. To have their names, "
    "put the `calls` that /v2/calls/extensive gives beside `callTranscripts`."
)


@dataclass(frozen=True, slots=True)
class JsonCall:
    turns: list[Turn]
    title: str | None = None
    started: datetime | None = None
    attendees: tuple[Person, ...] = ()
    is_private: bool = False
    caution: str | None = None


class _GongSentence(msgspec.Struct):
    text: str | None


class _GongMonologue(msgspec.Struct, rename="camel"):
    sentences: list[_GongSentence]
    speaker_id: str | int | None = None


class _GongParty(msgspec.Struct, rename="camel"):
    speaker_id: str | int | None = None
    name: str | None = None
    email_address: str | None = None


class _GongMetaData(msgspec.Struct, rename="camel"):
    id: str | int | None = None
    title: str | None = None
    started: str | int | None = None
    is_private: bool | None = None


class _GongCall(msgspec.Struct, rename="camel"):
    """An entry of either of Gong's two answers, or both merged."""

    call_id: str | int | None = None
    transcript: list[_GongMonologue] | None = None
    meta_data: _GongMetaData | None = None
    parties: list[_GongParty] | None = None


class _Segment(msgspec.Struct):
    """A piece of speech, under the names that Fireflies and the kinds of Whisper use."""

    text: str | None = None
    sentence: str | None = None
    speaker: str | int | None = None
    speaker_name: str | None = None
    speaker_id: str | int | None = None


class _FirefliesAttendee(msgspec.Struct, rename="camel"):
    display_name: str | None = None
    name: str | None = None
    email: str | None = None


class _FirefliesCall(msgspec.Struct):
    sentences: list[_Segment] | None
    title: str | None = None
    date: float | str | None = None  # milliseconds since 1970
    date_string: str | None = msgspec.field(default=None, name="dateString")
    participants: list[str] | None = None
    meeting_attendees: list[_FirefliesAttendee] | None = None


def read_json_calls(text: str, zone: tzinfo) -> list[JsonCall]:
    """Reads every call in a JSON text. A time without a zone is in `zone`."""
    try:
        calls = list(
            _calls(json.loads(text), zone)
        )  # unlike msgspec, it takes the NaN that Whisper may write
    except msgspec.ValidationError as error:
        raise Invalid(f"{_NOT_A_CALL} ({error})") from None
    except (ValueError, RecursionError) as error:
        raise Invalid(f"The file is not valid JSON ({error}). Export it again.") from None
    if not calls:
        raise Invalid(_NOT_A_CALL)
    return calls


def _calls(data: Any, zone: tzinfo) -> Iterator[JsonCall]:
    match data:
        case {"callTranscripts": transcripts}:
            described = msgspec.convert(data.get("calls") or [], list[_GongCall])
            by_id = {str(one.meta_data.id): one for one in described if one.meta_data}
            for call in msgspec.convert(transcripts, list[_GongCall]):
                yield _gong(call, by_id.get(str(call.call_id), call), zone)
        case {"transcript": [{"speakerId": _}, *_]}:
            call = msgspec.convert(data, _GongCall)
            yield _gong(call, call, zone)
        case {"sentences": _}:
            yield _fireflies(msgspec.convert(data, _FirefliesCall), zone)
        case {"segments": list(segments)} | {"transcription": list(segments)}:
            yield JsonCall(_turns(msgspec.convert(segments, list[_Segment])))
        case [{"sentence": _} | {"text": _, "start": _} | {"text": _, "speaker_name": _}, *_] if (
            "segments" not in data[0]
        ):
            yield JsonCall(_turns(msgspec.convert(data, list[_Segment])))
        case {"data": inner} | {"transcript": dict(inner)} | {"transcripts": inner}:
            yield from _calls(inner, zone)
        case [dict(), *_]:
            for item in data:
                yield from list(_calls(item, zone)) or [JsonCall([])]


def _gong(call: _GongCall, about: _GongCall, zone: tzinfo) -> JsonCall:
    parties = [(party.speaker_id, person(party.name, party.email_address)) for party in about.parties or ()]
    labels = {str(id): _label(one) for id, one in parties if id is not None and (one.name or one.email)}
    numbers: dict[str, int] = {}
    turns = []
    for monologue in call.transcript or ():
        id = "" if monologue.speaker_id is None else str(monologue.speaker_id)
        if id and id not in labels:
            labels[id] = f"Speaker {numbers.setdefault(id, len(numbers) + 1)}"
        turns += [(labels.get(id, ""), tidy(sentence.text or "")) for sentence in monologue.sentences]
    meta = about.meta_data or _GongMetaData()
    return JsonCall(
        turns,
        meta.title,
        _moment(meta.started, zone),
        distinct(one for _, one in parties),
        bool(meta.is_private),
        None if parties else _NO_PARTIES,
    )


def _label(one: Person) -> str:
    return f"{one.name} <{one.email}>" if one.name and one.email else one.label


def _fireflies(call: _FirefliesCall, zone: tzinfo) -> JsonCall:
    people = [person(one.display_name or one.name, one.email) for one in call.meeting_attendees or ()]
    people += [person(None, one.strip()) for entry in call.participants or () for one in entry.split(",")]
    started = _moment(call.date or call.date_string, zone)
    return JsonCall(_turns(call.sentences or []), call.title, started, distinct(people))


def _turns(segments: list[_Segment]) -> list[Turn]:
    turns = []
    for segment in segments:
        speaker = segment.speaker_name or (segment.speaker_id if segment.speaker is None else segment.speaker)
        label = "" if speaker is None else str(speaker)
        turns.append(
            (f"Speaker {label}" if label.isdigit() else label, tidy(segment.text or segment.sentence or ""))
        )
    return turns


def _moment(value: float | str | None, zone: tzinfo) -> datetime | None:
    """Reads an ISO time, or a count of seconds or milliseconds since 1970."""
    if not value:
        return None
    try:
        if isinstance(value, str) and not value.isdigit():
            moment = datetime.fromisoformat(value)
            return moment.replace(tzinfo=moment.tzinfo or zone)
        count = float(value)
        return datetime.fromtimestamp(count / 1000 if count > _MOST_SECONDS else count, UTC)
    except (ValueError, OverflowError, OSError):
        raise Invalid(
            f"The call's date, {value!r:.80}, is not a time such as 2027-01-31T09:00:00Z."
        ) from None
