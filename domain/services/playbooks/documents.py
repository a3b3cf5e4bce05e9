"""Writing, moving, pinning, restoring and deleting the documents of a playbook, a deal or a user."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from domain.common.errors import Invalid, found
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Deal
from domain.playbooks.authoring import check_revision, new_agent
from domain.playbooks.documents import Document, DocumentKind, revision_of
from domain.playbooks.frontmatter import read_header
from domain.playbooks.playbooks import agent_of
from domain.services.playbooks.editing import PlaybookEdit, editing
from domain.services.ports import Ports
from domain.services.ports.store import Reader, Transaction, Writes
from domain.workspaces import access
from domain.workspaces.users import Actor
from domain.workspaces.writers import writer_of


async def write_document(
    ports: Ports, actor: Actor, playbook_id: str, path: str, content: str, expected_revision: int | None
) -> Document:
    async with editing(ports, actor, playbook_id) as edit:
        check_revision(edit.documents.get(path), expected_revision)
        return edit.save_document(path, content)


async def move_document(ports: Ports, actor: Actor, id: str, path: str) -> Document:
    async with _opened(ports, actor, id) as (_, edit, document):
        if edit is None:
            raise Invalid("Only a playbook's document can be moved.", "id")
        return edit.move_document(document, path)


async def pin_document(ports: Ports, actor: Actor, id: str, pinned: bool) -> Document:
    async with _opened(ports, actor, id) as (tx, edit, document):
        after = replace(document, pinned=pinned)
        if edit:
            edit.documents[document.path] = after
        elif after != document:
            _log(tx, actor, ChangeKind.DOCUMENT_CHANGED, "Pinned" if pinned else "Unpinned", document, after)
        return after


async def restore_document(
    ports: Ports, actor: Actor, id: str, revision: int, expected_revision: int
) -> Document:
    """Saves an earlier text as the next revision."""
    async with _opened(ports, actor, id) as (tx, edit, document):
        check_revision(document, expected_revision)
        stored = await tx.revisions.find(document_id=id, revision=revision)
        content = found(next(iter(stored), None), "revision", "revision").content
        if document.kind is DocumentKind.AGENT and read_header(content).agent_id != agent_of(document).id:
            content = new_agent(content, agent_of(document).id)  # the text is from before it became one
        if edit:
            return edit.save_document(document.path, content)
        after = document.rewritten(content, tx.now, writer_of(actor))
        _log(tx, actor, ChangeKind.DOCUMENT_WRITTEN, "Restored", document, after)
        return after


async def delete_document(ports: Ports, actor: Actor, id: str) -> Document:
    async with _opened(ports, actor, id) as (tx, edit, document):
        if edit:
            edit.delete_document(document)
        else:
            _log(tx, actor, ChangeKind.DOCUMENT_CHANGED, "Deleted", document, None)
        return document


async def keep_revisions(tx: Transaction, writes: Writes) -> None:
    """Keeps each text that is written to a deal's or a user's document."""
    for change in writes.changes:
        if change.kind is ChangeKind.DOCUMENT_WRITTEN and isinstance(change.after, Document):
            tx.save(revision_of(change.after))


@asynccontextmanager
async def _opened(
    ports: Ports, actor: Actor, id: str
) -> AsyncIterator[tuple[Transaction, PlaybookEdit | None, Document]]:
    """Locks what a document belongs to, and gives it as it then stands. A playbook's comes with an edit."""
    async with ports.store.read(actor.workspace_id) as reader:
        seen = await reader.get(Document, id)
        seen = found(seen if seen and await _sees(reader, actor, seen) else None, "document", "id")
    if seen.playbook_id:
        async with editing(ports, actor, seen.playbook_id) as edit:
            current = next((document for document in edit.documents.values() if document.id == id), None)
            yield edit.tx, edit, found(current, "document", "id")
        return
    async with ports.store.write(actor, seen.deal_id or seen.user_id or "") as tx:
        if seen.deal_id:
            access.workable_deal(actor, tx.config, await tx.get(Deal, seen.deal_id))
        yield tx, None, found(await tx.get(Document, id), "document", "id")


async def _sees(reader: Reader, actor: Actor, document: Document) -> bool:
    if document.playbook_id:
        playbook = reader.config.playbooks.get(document.playbook_id)
        return playbook is not None and access.reads_playbook(actor, playbook)
    if document.deal_id:
        deal = await reader.get(Deal, document.deal_id)
        return deal is not None and access.reads_deal(actor, reader.config, deal)
    return access.reads_user(actor, document.user_id or "")


def _log(
    tx: Transaction, actor: Actor, kind: ChangeKind, verb: str, before: Document, after: Document | None
) -> None:
    message, writer = f"{verb} {before.path}", writer_of(actor)
    tx.log(Change(kind, message, before, after, before.id, writer, before.deal_id, before.user_id))
