"""Reading and editing playbooks."""

from asyncio import gather

import strawberry

from domain.services import playbooks
from resolvers.agents import Agent, AgentPayload
from resolvers.base import doc, given, input_type, mutation, omittable, optional, resolver
from resolvers.catalog import catalog, visible_playbook
from resolvers.context import Info
from resolvers.definitions import FieldDefinitionPayload
from resolvers.documents import DocumentPayload
from resolvers.playbooks import Playbook


@input_type
class WriteDocumentInput:
    """A playbook's document, whole."""

    playbook_id: strawberry.ID = doc("The playbook.")
    path: str = doc("`subagents/NAME.md` makes an agent.")
    content: str = doc("Markdown.")
    expected_revision: int | None = optional("The current revision, when overwriting.")


@input_type
class UpdateSubagentHeaderInput:
    """An omitted key stays as it is. Null removes an optional one."""

    agent_id: strawberry.ID = doc("The agent.")
    name: str | None = omittable("For display.")
    description: str | None = omittable("What it does, in a line.")
    enabled: bool | None = omittable("Whether it runs.")
    model: str | None = omittable("`haiku`, `sonnet`, `opus` or a model id.")
    fill_instructions: str | None = omittable("A hint to whoever edits the body.")


@input_type
class AssignFieldOwnerInput:
    """A null agentId hands the field back to the default owner."""

    playbook_id: strawberry.ID = doc("The playbook.")
    field_key: str = doc("The field's key.")
    agent_id: strawberry.ID | None = optional("An agent of the same playbook.")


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
    async def agent(self, info: Info, id: strawberry.ID) -> Agent | None:
        """An agent of a playbook that the caller may read."""
        agent = catalog(info.context).agents.get(id)
        return agent if agent and await visible_playbook(info.context, agent.playbook.id) else None


@strawberry.type
class Mutation:
    @mutation
    async def write_document(self, info: Info, input: WriteDocumentInput) -> DocumentPayload:
        """Creates or overwrites a playbook's document. For ADMIN, and MEMBER in a personal playbook."""
        saved = await info.context.call(
            playbooks.write_document, input.playbook_id, input.path, input.content, input.expected_revision
        )
        return DocumentPayload(document=catalog(info.context).documents.get(saved.id))

    @mutation
    async def update_subagent_header(self, info: Info, input: UpdateSubagentHeaderInput) -> AgentPayload:
        """Changes the lines of the given keys and no other byte. For ADMIN, and MEMBER in a personal
        playbook."""
        await info.context.call(playbooks.update_agent_header, input.agent_id, given(input, "agent_id"))
        return AgentPayload(agent=catalog(info.context).agents.get(input.agent_id))

    @mutation
    async def assign_field_owner(self, info: Info, input: AssignFieldOwnerInput) -> FieldDefinitionPayload:
        """Chooses the one agent that may write a field. For ADMIN, and MEMBER in a personal playbook."""
        field = await info.context.call(
            playbooks.assign_field_owner, input.playbook_id, input.field_key, input.agent_id
        )
        return FieldDefinitionPayload(field=catalog(info.context).definitions.get(field.id))
