"""Keeping an erased person's address out of what others write afterwards."""

import re
from dataclasses import replace

from domain.erasure.redaction import ERASED
from domain.people.erasures import is_erased
from domain.people.people import Person
from domain.timeline.events import Event, Passage
from domain.workspaces.workspaces import Workspace

_ADDRESS = re.compile(r"(?<![\w.+-])\w[\w.+'-]{0,63}@[\w-]+(?:\.[\w-]+)+")


def without_erased(workspace: Workspace, event: Event, original: str | None) -> tuple[Event, str | None]:
    """Redacts erased addresses in an event. An original that holds one may quote its owner, so it is dropped."""
    if not workspace.erased:
        return event, original

    def redacted(text: str) -> str:
        return _ADDRESS.sub(
            lambda match: ERASED if is_erased(workspace, Person(email=match[0].lower())) else match[0], text
        )

    passages = tuple(Passage(passage.author, redacted(passage.text)) for passage in event.passages)
    event = replace(event, passages=passages, subject=event.subject and redacted(event.subject))
    return event, original if original and redacted(original) == original else None
