"""Moving a deal to another playbook."""

from typing import cast

import strawberry

from domain.deals.playbook_mapping import Misfit
from domain.deals.values import display
from domain.services.deals.playbook_moves import change_playbook
from resolvers.core.base import Payload, doc, input_type, mutation, object_type
from resolvers.core.context import Info
from resolvers.deals.deals import Deal, deal_by_id


@input_type
class ChangeDealPlaybookInput:
    """A deal, and the playbook that it is to follow."""

    deal_id: strawberry.ID = doc("The deal.")
    playbook_id: strawberry.ID = doc("Its new playbook.")
    dry_run: bool = doc("Store nothing, and say what would happen.", default=False)


@object_type
class MappedValue:
    """A field's value before and after a change of playbook."""

    key: str = doc("The field's key.")
    label: str = doc("The field's label.")
    before: str | None = doc("As text.")
    after: str | None = doc("As text. An option takes the new playbook's spelling.")
    pinned: bool = doc("Whether a person pinned it.")
    misfit: Misfit | None = doc("Why it does not map, if it does not.")


@object_type
class ChangeDealPlaybookPayload(Payload):
    """What a change of playbook did or, in a dry run, would do."""

    deal: Deal | None = doc("Null on failure. A dry run leaves it as it is.", default=None)
    mapped: list[MappedValue] = doc("The values that stay, with their quotes and pins.", default_factory=list)
    unmapped: list[MappedValue] = doc(
        "The values that are set aside. They stay stored, and return if the deal does.", default_factory=list
    )
    restored: list[MappedValue] = doc(
        "The values that return, from when the deal last followed this playbook.", default_factory=list
    )
    withdrawn_proposals: list[str] = doc("Each as its field's key and its value.", default_factory=list)
    unscheduled_tasks: list[str] = doc(
        "The descriptions of the tasks whose drafting agent the playbook lacks. They stay open.",
        default_factory=list,
    )
    orphaned_documents: list[str] = doc(
        "The paths of the documents whose agent the playbook lacks. They stay as they are.",
        default_factory=list,
    )
    new_agents: list[str] = doc(
        "The names of the agents that are new to the deal, and read its whole timeline.", default_factory=list
    )
    stopped_runs: int = doc("How many runs are cancelled. One new run takes over their work.", default=0)


@strawberry.type
class Mutation:
    @mutation
    async def change_deal_playbook(
        self, info: Info, input: ChangeDealPlaybookInput
    ) -> ChangeDealPlaybookPayload:
        """Moves a deal to another playbook, whose agents then run. Fields map by key and type, and agents by their
        file's name. For ADMIN and the deal's seller or their manager."""
        context = info.context
        report = await context.call(change_playbook, input.deal_id, input.playbook_id, dry_run=input.dry_run)
        return ChangeDealPlaybookPayload(
            deal=await deal_by_id(context, input.deal_id),
            mapped=cast(list[MappedValue], report.mapped),
            unmapped=cast(list[MappedValue], report.unmapped),
            restored=cast(list[MappedValue], report.restored),
            withdrawn_proposals=[
                f"{p.key}: {display(p.value) or 'empty'}" for p in report.withdrawn_proposals
            ],
            unscheduled_tasks=[task.description for task in report.unscheduled_tasks],
            orphaned_documents=[document.path for document in report.orphaned_documents],
            new_agents=report.new_agents,
            stopped_runs=report.stopped_runs,
        )
