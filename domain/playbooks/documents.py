"""Markdown documents of a playbook, a deal or a user."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from domain.common.errors import Invalid
from domain.common.text import check_size, check_storable
from domain.playbooks.frontmatter import body_of, read_header
from domain.workspaces.writers import Writer

PLAYBOOK_PATH = "PLAYBOOK.md"
ASSESSMENT = "overview"

_PATH = re.compile(r"(\w[\w .()+-]{0,99}/){0,5}\w[\w .()+-]{0,99}\.md")
_AGENT_PATH = re.compile(r"subagents/([^/]+)\.md")
_OUTPUT_PATH = re.compile(r"agents/([^/]+)/([^/]+?)(?:\.md)?")
_PROSE = re.compile(r"^[ \t]*+[^#\s]", re.M)


class DocumentKind(StrEnum):
    PLAYBOOK = "PLAYBOOK"
    AGENT = "AGENT"
    PLAIN = "PLAIN"


@dataclass(frozen=True, slots=True)
class Document:
    """A markdown text that belongs to exactly one of a playbook, a deal and a user."""

    id: str
    path: str
    content: str
    revision: int
    updated_at: datetime
    writer: Writer
    playbook_id: str | None = None
    deal_id: str | None = None
    user_id: str | None = None
    pinned: bool = False

    @property
    def kind(self) -> DocumentKind:
        return kind_of(self.path) if self.playbook_id else DocumentKind.PLAIN

    @property
    def is_unfilled(self) -> bool:
        """Whether it is a playbook's form that nobody has filled in: a hint in its header, then only headings."""
        if not self.playbook_id or self.kind is not DocumentKind.PLAIN:
            return False
        return not _PROSE.search(body_of(self.content)) and bool(read_header(self.content).fill_instructions)

    def rewritten(self, content: str, at: datetime, writer: Writer) -> "Document":
        """Returns the document's next revision."""
        return replace(self, content=content, revision=self.revision + 1, updated_at=at, writer=writer)


@dataclass(frozen=True, slots=True)
class Revision:
    document_id: str
    revision: int
    content: str
    at: datetime
    writer: Writer


def revision_of(document: Document) -> Revision:
    return Revision(document.id, document.revision, document.content, document.updated_at, document.writer)


def kind_of(path: str) -> DocumentKind:
    if path == PLAYBOOK_PATH:
        return DocumentKind.PLAYBOOK
    return DocumentKind.AGENT if agent_slug(path) else DocumentKind.PLAIN


def agent_slug(path: str) -> str | None:
    """Returns the agent's file name if this is an agent's path, and else None."""
    match = _AGENT_PATH.fullmatch(path)
    return match[1] if match else None


def agent_path(slug: str) -> str:
    return f"subagents/{slug}.md"


def ref_paths(ref: str) -> tuple[str, ...]:
    """Lists the paths that a ref in PLAYBOOK.md may mean. The first that exists is meant."""
    return agent_path(ref), f"subagents/{ref}", ref, f"{ref}.md"


def ref_to(path: str) -> str:
    return agent_slug(path) or path.removesuffix(".md")


def output_path(slug: str, name: str) -> str:
    """Returns the path at which an agent's document of this name is kept on a deal or a user."""
    return f"agents/{slug}/{name}.md"


def output_of(path: str) -> tuple[str, str] | None:
    """Returns the agent's file name and the document's name, if this is the path of an agent's document."""
    match = _OUTPUT_PATH.fullmatch(path)
    return (match[1], match[2]) if match else None


def checked_path(path: str) -> str:
    if not _PATH.fullmatch(path):
        raise Invalid(f"{path!r:.80} is not a document path such as resources/pricing.md.", "path")
    return path


def checked_content(content: str, most_bytes: int) -> str:
    check_size(len(check_storable(content, "content").encode()), most_bytes, "The document", "content")
    return content
