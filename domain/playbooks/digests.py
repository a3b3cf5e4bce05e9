"""Digests of a template's documents and of its fields' wording, by which an upgrade knows what was edited."""

import json
from dataclasses import MISSING, fields, is_dataclass
from hashlib import sha256
from typing import Any

from domain.playbooks.bundles import plain_text
from domain.playbooks.documents import agent_slug
from domain.playbooks.frontmatter import body_of, read_header

FIELD_WORDING = ("description", "rubric", "cues")
# The rest of an agent's header, such as its model, is the team's to set, and no edit of the template's text.
AGENT_WORDING = ("description", "fill_instructions", "order", "reads")


def document_digest(path: str, content: str) -> str:
    if not agent_slug(path):
        return digest(plain_text(content).strip())
    header = read_header(content)
    return digest([plain_text(body_of(content)).strip(), *(getattr(header, key) for key in AGENT_WORDING)])


def digest(part: object) -> str:
    return sha256(json.dumps(part, default=_given_attributes, sort_keys=True).encode()).hexdigest()[:16]


def _given_attributes(record: Any) -> dict[str, Any]:
    """Leaves out a record's defaults, so that its digest stays when its class gains an attribute."""
    assert is_dataclass(record)
    defaults = {
        f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(record)
    }
    return {
        name: getattr(record, name) for name, default in defaults.items() if getattr(record, name) != default
    }
