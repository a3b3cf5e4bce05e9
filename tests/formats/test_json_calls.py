"""Calls in the JSON of Gong, Fireflies and Whisper. All data is invented."""

import json
from datetime import UTC, datetime

import pytest

from domain.imports.imports import Skipped
from tests.formats.reading import event, read, said
from tests.formats.test_calls import CALL, DANA, SAM, TURNS

STARTED = datetime(2026, 3, 3, 14, 0, tzinfo=UTC)
IDS = {SAM: "71", DANA: "72"}
MONOLOGUES = [{"speakerId": IDS[who], "sentences": [{"start": 0, "end": 9, "text": t}]} for who, t in TURNS]
ABOUT = {
    "metaData": {"id": "5", "title": "Sync", "started": "2026-03-03T06:00:00-08:00"},
    "parties": [
        {"speakerId": "71", "name": SAM},
        {"speakerId": "72", "name": DANA, "emailAddress": "dana@buyer.example"},
    ],
}
GONG = {"callTranscripts": [{"callId": "5", "transcript": MONOLOGUES}]}
FIREFLIES = {
    "title": "Sync",
    "date": STARTED.timestamp() * 1000,
    "meeting_attendees": [{"displayName": DANA, "email": "dana@buyer.example", "name": None}],
    "summary": {"overview": "Dana will buy."},
    "sentences": [{"index": 0, "speaker_name": who, "speaker_id": 0, "text": text} for who, text in TURNS],
}


@pytest.mark.parametrize(
    "data",
    [
        GONG | {"calls": [ABOUT]},
        ABOUT | {"transcript": MONOLOGUES},
        FIREFLIES,
        FIREFLIES | {"date": STARTED.timestamp()},
        {"data": {"transcript": FIREFLIES}},
        {"data": {"transcripts": [FIREFLIES]}},
    ],
)
def test_a_call_has_its_speakers_title_date_and_addresses(data):
    call = event("a.json", json.dumps(data))
    assert (said(call), call.subject, call.occurred_at) == (CALL, "Sync", STARTED)
    assert [one.email for one in call.participants] == [None, "dana@buyer.example"]


@pytest.mark.parametrize(
    "data",
    [
        [{"sentence": text, "startTime": "00:01", "speaker_name": who} for who, text in TURNS],
        {"segments": [{"start": 0.5, "text": f" {text}", "speaker": who} for who, text in TURNS]},
    ],
)
def test_a_bare_transcript_takes_its_date_from_the_files_name(data):
    call = event("Sync 2026-03-03 14.00.json", json.dumps(data))
    assert (said(call), call.occurred_at) == (CALL, STARTED)


@pytest.mark.parametrize("key", ["segments", "transcription"])
def test_whisper_without_speakers_has_an_unknown_author(key):
    data = {"text": "ignored", key: [{"text": " We need"}, {"text": " more time."}]}
    assert said(event("a.json", json.dumps(data))) == [("Unknown", "We need more time.")]


def test_gongs_speakers_without_names_are_numbered_and_reported():
    (outcome,) = read("a.json", json.dumps(GONG))
    assert [who for who, _ in said(outcome.event)] == ["Speaker 1", "Speaker 2", "Speaker 1"]
    assert "calls/extensive" in outcome.caution


def test_each_of_several_calls_has_its_own_outcome():
    private = {"metaData": {"id": "6", "isPrivate": True}, "transcript": MONOLOGUES}
    first, second, third = read("a.json", json.dumps([FIREFLIES, private, {"sentences": None}]))
    assert (said(first.event), second) == (CALL, Skipped("a.json, call 2", "a private call"))
    assert "no speech" in third.message


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('{"a": 1}', "Save the transcript as"),
        ('{"segments": [1]}', "Save the transcript as"),
        ("{", "not valid JSON"),
    ],
)
def test_other_json_is_refused_with_advice(text, advice):
    assert advice in read("a.json", text)[0].message


def test_whispers_nan_does_not_refuse_the_call():
    text = '{"segments": [{"start": 0, "avg_logprob": NaN, "text": " We can sign."}]}'
    assert said(event("call.json", text)) == [("Unknown", "We can sign.")]
