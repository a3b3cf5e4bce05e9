"""One edit of a playbook: any number of changes, checked as a whole and stored together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from domain import access, authoring
from domain.documents import Document, agent_slug, checked_content, checked_path, revision_of
from domain.field_rules import checked_definition
from domain.fields import FieldDefinition
from domain.people import Actor
from domain.playbooks import Playbook, PlaybookRecord, assemble
from domain.services.ports import Ports, Transaction
from domain.writers import Writer, writer_of


class PlaybookEdit:
    def __init__(self, ports: Ports, tx: Transaction, playbook: Playbook, writer: Writer) -> None:
        self.tx = tx
        self.writer = writer
        self.limits = ports.limits
        self.record = playbook.record
        self.fields = {**playbook.fields, **playbook.archived}
        self.documents = dict(playbook.documents)

    @property
    def playbook(self) -> Playbook:
        """As it stands after the changes so far."""
        return assemble(self.record, self.fields.values(), self.documents.values())

    def save_record(self, record: PlaybookRecord) -> None:
        self.record = record
        self.tx.save(record)

    def save_field(self, field: FieldDefinition) -> FieldDefinition:
        field = replace(checked_definition(field), playbook_id=self.record.id)
        field = replace(field, id=field.id or self.tx.new_id("field"))
        self.fields[field.key] = field
        self.tx.save(field)
        return field

    def save_document(self, path: str, content: str, *, from_template: bool = False) -> Document:
        tx, before = self.tx, self.documents.get(checked_path(path))
        content = checked_content(content, self.limits.document_bytes)
        if agent_slug(path) and before:
            content = authoring.revised_agent(content, before.content)
        elif agent_slug(path):
            content = authoring.new_agent(content, tx.new_id("agent"), from_template=from_template)
        if before:
            document = replace(
                before, content=content, revision=before.revision + 1, updated_at=tx.now, writer=self.writer
            )
        else:
            document = Document(tx.new_id("doc"), path, content, 1, tx.now, self.writer, self.record.id)
        self.documents[path] = document
        tx.save(document, revision_of(document))
        return document

    def finish(self) -> Playbook:
        """Every edit of a playbook ends here."""
        playbook = self.playbook
        authoring.check_playbook(playbook, self.limits)
        return playbook


@asynccontextmanager
async def editing(ports: Ports, actor: Actor, playbook_id: str) -> AsyncIterator[PlaybookEdit]:
    async with ports.store.write(actor.workspace_id) as tx:
        edit = PlaybookEdit(
            ports, tx, access.editable_playbook(actor, tx.config, playbook_id), writer_of(actor)
        )
        yield edit
        edit.finish()
