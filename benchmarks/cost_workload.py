"""The cost benchmark's invented mail and calls, and the scripted work that both designs' agents do on it."""

import random
import re
from datetime import UTC, datetime, timedelta
from typing import Any

from domain.runs.costs import THINKING_TOKENS
from tests.model_server import Call, ModelRequest, call
from tests.support.client import BUYER, SELLER

EMAIL_WORDS = 200
CALL_TURNS, TURN_WORDS = 90, 45  # about half an hour
CALL_EVERY = 10  # events
THREAD_LENGTH = 4
FIRST_FACT = "Our Rotterdam warehouse lease ends on the ninth of September"

_WHO = ("Finance", "The operations team", "Our security group", "Procurement", "The regional office", "Legal")
_DOES = ("is reviewing", "asked about", "has signed off on", "wants to revisit", "will circulate")
_WHAT = ("the rollout plan", "the pilot results", "the pricing sheet", "the data export", "the support terms")
_WHEN = ("this week", "before the board meets", "after the audit", "by the end of the quarter")
_PASSAGE = re.compile(r"<p [^>]*>([^<.]+)")
_FIELD = re.compile(r'<field key="(\w+)"[^>]*type="text".*?(?=<field |$)', re.S)


def prose(words: int, seed: object, opening: str = "") -> str:
    choose, text = random.Random(str(seed)).choice, opening.split()
    while len(text) < words:
        text += f"{choose(_WHO)} {choose(_DOES)} {choose(_WHAT)} {choose(_WHEN)}.".split()
    return " ".join(text[:words]).rstrip(".") + "."


def event(number: int, of: int) -> dict[str, Any]:
    """Makes an event as `ingestEvent` takes it. Buyer and seller write in turn, an hour apart, or have a call."""
    people = (BUYER, SELLER) if number % 2 else (SELLER, BUYER)
    given = {"occurredAt": (datetime.now(UTC) - timedelta(hours=of - number)).isoformat()}
    if number % CALL_EVERY == 0:
        turns = [
            {"author": people[turn % 2], "text": prose(TURN_WORDS, (number, turn))}
            for turn in range(CALL_TURNS)
        ]
        return given | {"kind": "MEETING", "subject": f"Project call {number}", "passages": turns}
    text = prose(EMAIL_WORDS, number, f"{FIRST_FACT}." if number == 1 else "")
    return given | {
        "kind": "EMAIL",
        "subject": f"Re: Rollout and pricing, round {number // THREAD_LENGTH}",
        "participants": [people[1]],
        "passages": [{"author": people[0], "text": text}],
    }


def thinking(request: ModelRequest) -> int:
    """Gives the tokens that an agent is taken to think for, at the effort that its request asks for."""
    return THINKING_TOKENS[request.body.get("output_config", {}).get("effort")]


def work(request: ModelRequest) -> list[Call]:
    """Has an agent fill its empty text fields, or else rewrite two, and write its document at a usual length."""
    text = request.text
    quote, seed = _PASSAGE.findall(text)[-1], text.rpartition("<event ")[2][:12]
    writable = text.rpartition("<writable_fields>")[2].partition("</writable_fields>")[0]
    fields = list(_FIELD.finditer(writable))
    keys = [field[1] for index, field in enumerate(fields) if index < 2 or "<current" not in field[0]]
    updates = [
        {"key": key, "value": prose(20, seed + key), "reason": prose(10, key), "quotes": [quote]}
        for key in keys
    ]
    documents = {"strategist": ("overview", 600), "drafter": ("reply", 100)}
    calls = [call("update_fields", updates=updates)] if updates else []
    if request.agent in documents:
        name, words = documents[request.agent]
        calls.append(call("write_document", name=name, content=prose(words, seed)))
    return calls or [call("update_fields", updates=[])]
