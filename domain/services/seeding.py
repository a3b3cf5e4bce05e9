"""Making a playbook from a bundle of files."""

from dataclasses import replace

from domain.bundles import Bundle
from domain.errors import found
from domain.playbooks import Playbook, PlaybookRecord, assemble
from domain.services.editing import PlaybookEdit
from domain.services.ports import Ports, Transaction
from domain.writers import Writer


def seed_playbook(
    ports: Ports, tx: Transaction, record: PlaybookRecord, bundle: Bundle, writer: Writer
) -> Playbook:
    edit = PlaybookEdit(ports, tx, assemble(record, (), ()), writer)
    edit.save_record(replace(record, layout=bundle.layout))
    for path, content in bundle.documents.items():
        edit.save_document(path, content, from_template=True)
    playbook = edit.playbook
    for field in bundle.fields:
        slug = bundle.owners.get(field.key)
        owner = found(playbook.agent_for(slug), f"agent as {slug}") if slug else None
        edit.save_field(replace(field, assigned_owner_id=owner.id if owner else None))
    return edit.finish()
