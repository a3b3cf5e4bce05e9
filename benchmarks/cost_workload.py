"""The cost benchmark's invented mail, and the scripted work that both designs' agents do on it."""

import random
import re
from datetime import UTC, datetime, timedelta
from typing import Any

from tests.model_server import Call, ModelRequest, call
from tests.support.client import BUYER, SELLER

EMAIL_TOKENS = 300
FIRST_FACT = "Our Rotterdam warehouse lease ends on the ninth of September"

_WHO = ("Finance", "The operations team", "Our security group", "Procurement", "The regional office", "Legal")
_DOES = ("is reviewing", "asked about", "has signed off on", "wants to revisit", "will circulate")
_WHAT = ("the rollout plan", "the pilot results", "the pricing sheet", "the data export", "the support terms")
_WHEN = ("this week", "before the board meets", "after the audit", "by the end of the quarter")
_PASSAGE = re.compile(r"<p [^>]*>([^<.]+)")
_FIELD = re.compile(r'<field key="(\w+)"[^>]*type="text".*?(?=<field |$)', re.S)


def prose(tokens: int, seed: object, opening: str = "") -> str:
    """The model server counts four bytes as a token."""
    choose, text = random.Random(str(seed)).choice, opening
    while len(text) < tokens * 4:
        text += f"{choose(_WHO)} {choose(_DOES)} {choose(_WHAT)} {choose(_WHEN)}. "
    return text[: tokens * 4 - 1] + "."


def email(number: int, of: int) -> dict[str, Any]:
    """As `ingestEvent` takes it. Buyer and seller write in turn, an hour apart."""
    author, recipient = (BUYER, SELLER) if number % 2 else (SELLER, BUYER)
    text = prose(EMAIL_TOKENS, number, f"{FIRST_FACT}. " if number == 1 else "")
    return {
        "kind": "EMAIL",
        "subject": "Re: Rollout and pricing",
        "occurredAt": (datetime.now(UTC) - timedelta(hours=of - number)).isoformat(),
        "participants": [recipient],
        "passages": [{"author": author, "text": text}],
    }


def work(request: ModelRequest) -> list[Call]:
    """It fills its empty text fields, and otherwise rewrites two. Documents are of a usual length."""
    text = request.text
    quote, seed = _PASSAGE.findall(text)[-1], text.rpartition("<event ")[2][:12]
    writable = text.rpartition("<writable_fields>")[2].partition("</writable_fields>")[0]
    fields = list(_FIELD.finditer(writable))
    keys = [field[1] for index, field in enumerate(fields) if index < 2 or "<current" not in field[0]]
    updates = [
        {"key": key, "value": prose(30, seed + key), "reason": prose(15, key), "quotes": [quote]}
        for key in keys
    ]
    documents = {"strategist": ("overview", 900), "drafter": ("reply", 150)}
    calls = [call("update_fields", updates=updates)] if updates else []
    if request.agent in documents:
        name, tokens = documents[request.agent]
        calls.append(call("write_document", name=name, content=prose(tokens, seed)))
    return calls or [call("update_fields", updates=[])]
