"""Playbooks."""

import strawberry

from domain import playbooks
from resolvers.agents import Agent
from resolvers.base import Node, Payload, doc, object_type, resolver
from resolvers.definitions import FieldDefinition
from resolvers.documents import Document


@object_type
class Playbook(Node):
    """Field definitions, an overview layout and documents. A deal follows one."""

    name: str = doc("For display.")
    fields: list[FieldDefinition] = doc("In display order, without archived ones.", default_factory=list)
    agents: list[Agent] = doc("By file name.", default_factory=list)
    source: strawberry.Private[playbooks.Playbook]
    definitions: strawberry.Private[dict[str, FieldDefinition]]  # by key, archived ones too
    by_path: strawberry.Private[dict[str, Document]]

    @resolver
    def document(self, path: str) -> Document | None:
        """The document at this path."""
        return self.by_path.get(path)

    @staticmethod
    def of(source: playbooks.Playbook) -> "Playbook":
        by_path = {path: Document.of(document) for path, document in source.documents.items()}
        playbook = Playbook(
            id=source.id, name=source.record.name, source=source, definitions={}, by_path=by_path
        )
        agents = {id: Agent.of(a, by_path[a.document.path], playbook) for id, a in source.agents.items()}
        for agent in agents.values():
            agent.document.agent = agent
            playbook.agents.append(agent)
        for key, field in {**source.fields, **source.archived}.items():
            assigned = agents.get(field.assigned_owner_id or "")
            definition = playbook.definitions[key] = FieldDefinition.of(
                field, assigned, agents[source.owner(field).id]
            )
            if not field.archived:
                playbook.fields.append(definition)
                definition.owner.owned_fields.append(definition)
        return playbook


@object_type
class PlaybookPayload(Payload):
    """A playbook after a change."""

    playbook: Playbook | None = doc("Null on failure.", default=None)
