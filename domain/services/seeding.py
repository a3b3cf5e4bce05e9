"""Playbooks from bundles of files: making one, pushing to one and upgrading one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from domain import access, bundles, options, text
from domain.bundles import Bundle
from domain.errors import found
from domain.people import Actor, Role
from domain.playbooks import Playbook, PlaybookRecord, assemble
from domain.services.editing import PlaybookEdit
from domain.services.ports import Ports, Transaction
from domain.upgrades import Upgrade
from domain.writers import Writer, WriterKind, writer_of


@dataclass(frozen=True, slots=True)
class Outcome:
    before: Playbook
    after: Playbook


class _DryRun(Exception):
    """Rolls the transaction back, once everything has been tried."""


async def seed_playbook(
    ports: Ports, tx: Transaction, record: PlaybookRecord, bundle: Bundle, writer: Writer
) -> Playbook:
    edit = PlaybookEdit(ports, tx, assemble(record, (), ()), writer)
    bundles.apply(edit, bundle, from_template=True)
    if record.template:
        Upgrade(edit.base, bundle).remember(edit)
    return await edit.finish()


async def create_playbook(
    ports: Ports, actor: Actor, name: str, source: str | Bundle, personal: bool = False
) -> Playbook:
    """`source` is a template's name, or a folder's files."""
    access.require_role(actor, *([Role.MEMBER] if personal else []))
    record = PlaybookRecord(
        ports.store.new_id("playbook"),
        text.required(name, "The name", "name"),
        actor.user.id if personal else None,
    )
    if isinstance(source, str):
        record, source = replace(record, template=source.strip().lower()), ports.template(source)
    async with ports.store.write(actor.workspace_id) as tx:
        return await seed_playbook(ports, tx, record, source, writer_of(actor, WriterKind.IMPORT))


async def push(
    ports: Ports,
    actor: Actor,
    playbook_id: str,
    bundle: Bundle,
    check_base: Callable[[Playbook], None],
    replacements: Mapping[str, Mapping[str, str]],
    dry_run: bool,
) -> Outcome:
    """`check_base` may refuse the playbook as it stands, while it is locked."""

    def change(edit: PlaybookEdit) -> None:
        check_base(edit.base)
        before = dict(edit.fields)
        bundles.apply(edit, bundle)
        for key, given in replacements.items():
            old = found(before.get(key), f"field as {key}")
            edit.replacements[key] = options.successors(old, edit.fields[key], given)

    return await _edited(ports, actor, playbook_id, change, dry_run)


async def upgrade(ports: Ports, actor: Actor, playbook_id: str, dry_run: bool) -> Upgrade:
    upgrades = []

    def change(edit: PlaybookEdit) -> None:
        upgrades.append(Upgrade(edit.base, ports.template(found(edit.record.template, "template"))))
        if upgrades[0].gained:
            bundles.apply(edit, upgrades[0].bundle, from_template=True)
        upgrades[0].remember(edit)

    await _edited(ports, actor, playbook_id, change, dry_run)
    return upgrades[0]


async def _edited(
    ports: Ports, actor: Actor, playbook_id: str, change: Callable[[PlaybookEdit], None], dry_run: bool
) -> Outcome:
    try:
        async with ports.store.write(actor.workspace_id) as tx:
            before = access.editable_playbook(actor, tx.config, playbook_id)
            edit = PlaybookEdit(ports, tx, before, writer_of(actor, WriterKind.IMPORT))
            change(edit)
            outcome = Outcome(before, await edit.finish())
            if dry_run:
                raise _DryRun
    except _DryRun:
        pass
    return outcome
