"""Carrying out one turn of an agent's tool calls. It stores nothing, so live runs and dry runs share it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from domain.agents import actions
from domain.agents.markup import escaped, tag, unescaped
from domain.common.errors import DomainError, Invalid, NotFound
from domain.common.limits import Limits
from domain.common.text import estimate_tokens, storable
from domain.deals import tasks
from domain.deals.changes import Change, ChangeKind
from domain.playbooks.documents import Document, checked_content, output_path
from domain.playbooks.playbooks import Agent, Playbook
from domain.runs.runs import ToolResult
from domain.workspaces.writers import Writer

MOST_CALLS_A_TURN = 50
MOST_DOCUMENTS = 50  # of one agent on one deal

_DOCUMENT_NAME = re.compile(r"\w[\w .-]{0,79}")


@dataclass(slots=True, kw_only=True)
class ToolExecutor(ABC):
    """Carries out an agent's tool calls and collects their changes.

    One refused call does not void the others.
    """

    writer: Writer
    changes: list[Change] = field(default_factory=list)
    refusals: int = 0
    summary: str | None = None  # set once the agent asks to finish

    def take_turn(self, calls: Sequence[tuple[str, actions.Action]]) -> tuple[ToolResult, ...]:
        results = []
        for index, (call_id, action) in enumerate(calls):
            refused_before = self.refusals
            try:
                if index >= MOST_CALLS_A_TURN:
                    raise Invalid(f"A turn takes at most {MOST_CALLS_A_TURN} tool calls.")
                answer = self._perform(action)
            except DomainError as refusal:
                answer = self._refuse(refusal)
            results.append(ToolResult(call_id, answer, self.refusals > refused_before))
        return tuple(results)

    def _perform(self, action: actions.Action) -> str:
        if isinstance(action, actions.Malformed):
            raise Invalid(action.problem)
        if isinstance(action, actions.Finish):
            self.summary = storable(action.summary)[: tasks.TASK_CHARACTERS]
            return "If a call was refused, mend it or let it go, then finish again."
        return self._use(action)

    @abstractmethod
    def _use(self, action: actions.ToolAction) -> str: ...

    def _refuse(self, refusal: DomainError, key: str | None = None, name: str | None = None) -> str:
        """Records a refusal. One of a write to the field `key` calls that field `name`."""
        self.refusals += 1
        message = refusal.message
        if key and name:
            message = message.replace(key, name) if key in message else f"{name}: {message}"
        message = storable(message)
        self.changes.append(Change(ChangeKind.WRITE_REFUSED, message, key=key, writer=self.writer))
        return f"Refused. {escaped(message)}"


def read_document(path: str, own: Mapping[str, Document], playbook: Playbook, limits: Limits) -> str:
    """Returns one of the subject's or the playbook's documents as markup, cut if it is too long.

    `own` are the subject's documents, which may hold outsiders' text.
    """
    if path in own:
        content = escaped(own[path].content)
    elif shared := playbook.document_for(path):
        content = "The team has not filled this in." if shared.is_unfilled else shared.content
    else:
        raise NotFound(f"There is no document {path!r:.80}.")
    budget = limits.timeline_tokens
    cut = estimate_tokens(content) > budget
    return tag("document", content[: budget * 2] if cut else content, path=path, cut="yes" if cut else None)


def agent_document(
    wanted: actions.WriteDocument,
    existing: Mapping[str, Document],
    agent: Agent,
    blank: Document,
    most_bytes: int,
) -> Change | None:
    """Returns the change that saves an agent's document, or None if it is unchanged.

    `blank` is an empty document that names the deal or seller.
    """
    name = wanted.name.removesuffix(".md")
    if not _DOCUMENT_NAME.fullmatch(name):
        raise Invalid(f"{name!r:.80} is not a document name such as overview. It cannot be a path.")
    path, content = output_path(agent.slug, name), checked_content(unescaped(wanted.content), most_bytes)
    if not content.strip():
        raise Invalid("A document cannot be blank.")
    before = existing.get(path)
    if before is None and sum(d.writer.agent_id == agent.id for d in existing.values()) >= MOST_DOCUMENTS:
        raise Invalid(f"You have {MOST_DOCUMENTS} documents here already. Replace one of them.")
    if before and before.content == content:
        return None
    after = replace(blank, path=path, content=content)
    if before:
        after = replace(after, id=before.id, revision=before.revision + 1, pinned=before.pinned)
    return Change(ChangeKind.DOCUMENT_WRITTEN, f"Wrote {path}", before, after, after.id, blank.writer)
