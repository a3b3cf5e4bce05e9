"""Reading, making and arranging playbooks."""

from asyncio import gather
from dataclasses import replace

import strawberry

from domain.deals.deals import FieldValue
from domain.playbooks.fields import Layout, Section
from domain.runs import dispatch
from domain.services.playbooks import bundles, playbooks
from domain.timeline.events import EventKind
from resolvers.core.base import Payload, arguments, doc, input_type, mutation, object_type, optional, resolver
from resolvers.core.catalog import catalog, visible_playbook
from resolvers.core.context import Info
from resolvers.playbooks.playbook_parts import Dispatch, SkippedAgent
from resolvers.playbooks.playbooks import Playbook, PlaybookPayload


@object_type
class PlaybookTemplate:
    """A playbook to start from."""

    name: str = doc("Pass it to createPlaybook.")
    field_labels: list[str] = doc("The fields that it brings.")
    document_paths: list[str] = doc("The agents and other documents that it brings.")


@input_type
class CreatePlaybookInput:
    """A new playbook."""

    name: str = doc("For display.")
    template: str = doc("One of `playbookTemplates`. `blank` has only a default owner.", default="blank")
    personal: bool = doc("Whether it is the caller's own, rather than shared.", default=False)


@input_type
class RenamePlaybookInput:
    """A playbook's new name."""

    playbook_id: strawberry.ID = doc("The playbook.")
    name: str = doc("For display.")


@input_type
class DeletePlaybookInput:
    """A playbook that no deal follows, and that is not the workspace's default."""

    playbook_id: strawberry.ID = doc("The playbook.")


@object_type
class DeletePlaybookPayload(Payload):
    """What was deleted."""

    deleted_id: strawberry.ID | None = doc("Null on failure.", default=None)


@input_type
class LayoutSectionInput:
    """A titled group of fields."""

    title: str = doc("For display.")
    fields: list[str] = doc("Their keys, in order.")


@input_type
class SaveOverviewLayoutInput:
    """The whole layout. A field may stand once in the top row and once in a section."""

    playbook_id: strawberry.ID = doc("The playbook.")
    top_row: list[str | None] = doc("Up to five field keys. Null leaves a slot empty.")
    sections: list[LayoutSectionInput] = doc("In order.")
    expected_revision: int | None = optional(
        "The `OverviewLayout.revision` that was read. Any other gives CONFLICT."
    )


def playbook_payload(info: Info, id: str | None) -> PlaybookPayload:
    return PlaybookPayload(playbook=catalog(info.context).playbooks.get(id or ""))


@strawberry.type
class Query:
    @resolver
    async def playbooks(self, info: Info) -> list[Playbook]:
        """The playbooks that the caller may read, oldest first."""
        found = await gather(*(visible_playbook(info.context, id) for id in info.context.config.playbooks))
        return [playbook for playbook in found if playbook]

    @resolver
    async def playbook(self, info: Info, id: strawberry.ID) -> Playbook | None:
        """A playbook that the caller may read."""
        return await visible_playbook(info.context, id)

    @resolver
    def playbook_templates(self, info: Info) -> list[PlaybookTemplate]:
        """What a new playbook can start from."""
        ports = info.context.backend.ports
        return [
            PlaybookTemplate(
                name=name,
                field_labels=[field.label for field in ports.templates.bundle(name).fields],
                document_paths=list(ports.templates.bundle(name).documents),
            )
            for name in ports.templates.names()
        ]

    @resolver
    @arguments(
        kind="Of the event.",
        deal_id="A deal of this playbook, whose values the gates test. By default, an empty one.",
    )
    async def explain_dispatch(
        self, info: Info, playbook_id: strawberry.ID, kind: EventKind, deal_id: strawberry.ID | None = None
    ) -> Dispatch | None:
        """Which agents an event of this kind would run if it left us owing a message, and why each other one
        would not."""
        context = info.context
        playbook = await visible_playbook(context, playbook_id)
        deal = await context.visible_deal(deal_id) if deal_id else None
        if playbook is None or (deal_id and (deal is None or deal.playbook_id != playbook.id)):
            return None
        values = {v.key: v for v in await context.records(FieldValue, "deal_id", deal.id)} if deal else {}
        source, others = playbook.source, {agent.id: agent for agent in playbook.agents}
        running = [others.pop(agent.id) for agent in dispatch.agents_for_events(source, [kind], values)]
        skipped = [
            SkippedAgent(agent=agent, reason=dispatch.why_not(source, source.agents[id], kind, values))
            for id, agent in others.items()
        ]
        return Dispatch(agents=running, skipped=skipped)


@strawberry.type
class Mutation:
    @mutation
    async def create_playbook(self, info: Info, input: CreatePlaybookInput) -> PlaybookPayload:
        """Makes a playbook from a template. For ADMIN, and MEMBER if it is personal."""
        made = await info.context.call(bundles.create_playbook, input.name, input.template, input.personal)
        return playbook_payload(info, made.id)

    @mutation
    async def rename_playbook(self, info: Info, input: RenamePlaybookInput) -> PlaybookPayload:
        """Renames a playbook. For ADMIN, and MEMBER in a personal playbook."""
        await info.context.call(playbooks.rename_playbook, input.playbook_id, input.name)
        return playbook_payload(info, input.playbook_id)

    @mutation
    async def delete_playbook(self, info: Info, input: DeletePlaybookInput) -> DeletePlaybookPayload:
        """Deletes an unused playbook with its fields and documents. For ADMIN, and MEMBER in a personal
        playbook."""
        await info.context.call(playbooks.delete_playbook, input.playbook_id)
        return DeletePlaybookPayload(deleted_id=input.playbook_id)

    @mutation
    async def save_overview_layout(self, info: Info, input: SaveOverviewLayoutInput) -> PlaybookPayload:
        """Arranges the overview of the playbook's deals. For ADMIN, and MEMBER in a personal playbook."""
        sections = tuple(Section(section.title, tuple(section.fields)) for section in input.sections)
        layout = Layout(tuple(input.top_row), sections)
        errors = await info.context.save(
            playbooks.save_layout, input.playbook_id, layout, input.expected_revision
        )
        return replace(playbook_payload(info, input.playbook_id), user_errors=errors)
