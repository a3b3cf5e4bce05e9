"""What an edit of a playbook means for the deals that follow it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.common.errors import Conflict
from domain.deals import proposals
from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import Proposal, ProposalStatus
from domain.playbooks.documents import Document, output_path
from domain.playbooks.drafts import Draft
from domain.playbooks.fields import FieldDefinition
from domain.playbooks.playbooks import Agent, Playbook
from domain.workspaces.writers import Writer


def narrowed_fields(draft: Draft) -> list[tuple[FieldDefinition, FieldDefinition]]:
    """Lists the fields whose values may no longer fit as they are spelled, each before and after."""

    def is_narrowed(old: FieldDefinition, new: FieldDefinition) -> bool:
        if new.type is not old.type or set(old.options) - set(new.options):
            return True
        # An unlisted name that a deal holds may now have an option, or need one.
        return old.allows_unlisted and (
            new.options != old.options or not new.allows_unlisted or bool(draft.replacements.get(old.key))
        )

    before = {**draft.base.fields, **draft.base.archived}
    return [(old, draft.fields[key]) for key, old in before.items() if is_narrowed(old, draft.fields[key])]


def moved_agents(before: Playbook, after: Playbook) -> list[tuple[Agent, Agent]]:
    return [
        (old, after.agents[id])
        for id, old in before.agents.items()
        if id in after.agents and after.agents[id].slug != old.slug
    ]


def withdrawn(waiting: Sequence[Proposal], writer: Writer) -> Iterator[Change]:
    """Withdraws an archived field's open proposals, which nobody could accept."""
    for proposal in waiting:
        yield proposals.close(proposal, ProposalStatus.WITHDRAWN, writer)


def moved_documents(
    documents: Sequence[Document], agents: Sequence[tuple[Agent, Agent]], writer: Writer
) -> Iterator[Change]:
    """Moves the documents that an agent wrote to the folder of its new file name."""
    taken = {(document.deal_id, document.user_id, document.path) for document in documents}
    for old, new in agents:
        for document in documents:
            name = document.path.rpartition("/")[2].removesuffix(".md")
            # A seller's documents may be those of another playbook's agent with the same file name.
            its_own = document.deal_id or document.writer.agent_id == old.id
            if not its_own or document.path != output_path(old.slug, name):
                continue
            path = output_path(new.slug, name)
            if (document.deal_id, document.user_id, path) in taken:
                raise Conflict(f"Another agent has left documents at {path}. Choose another name.", "path")
            yield Change(
                ChangeKind.DOCUMENT_CHANGED,
                f"Moved {document.path} to {path}",
                document,
                replace(document, path=path),
                document.id,
                writer,
                document.deal_id,
                document.user_id,
            )
