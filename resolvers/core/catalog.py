"""A workspace's configuration as linked GraphQL objects, built once per version and shared by all callers."""

from functools import cached_property
from weakref import WeakKeyDictionary

from domain.deals.deal_filters import DealFilter
from domain.workspaces import access
from domain.workspaces.config import Config
from persistence.queries.deals.lists import deal_ids
from resolvers.core.context import Context
from resolvers.playbooks.agents import Agent
from resolvers.playbooks.definitions import FieldDefinition
from resolvers.playbooks.documents import Document
from resolvers.playbooks.playbooks import Playbook
from resolvers.workspaces.users import User


class Catalog:
    """Holds every playbook, personal ones too. Reach those from a visible deal, or through `visible_playbook`."""

    users: dict[str, User]
    playbooks: dict[str, Playbook]

    def __init__(self, config: Config, previous: "Catalog | None") -> None:
        """Builds the catalog, sharing with `previous` whatever has not changed since."""
        self.version, self._source_users = config.version, config.users
        if previous and previous._source_users is config.users:
            self.users = previous.users
        else:
            self.users = {id: User.of(user) for id, user in config.users.items()}
        built = {playbook.source: playbook for playbook in previous.playbooks.values()} if previous else {}
        self.playbooks = {
            id: built.get(source) or Playbook.of(source) for id, source in config.playbooks.items()
        }

    @cached_property
    def agents(self) -> dict[str, Agent]:
        return {agent.id: agent for p in self.playbooks.values() for agent in p.agents}

    @cached_property
    def documents(self) -> dict[str, Document]:
        return {document.id: document for p in self.playbooks.values() for document in p.by_path.values()}

    @cached_property
    def definitions(self) -> dict[str, FieldDefinition]:
        return {field.id: field for p in self.playbooks.values() for field in p.definitions.values()}


_catalogs: WeakKeyDictionary[Config, Catalog] = WeakKeyDictionary()


def catalog(context: Context) -> Catalog:
    config, latest = context.config, context.backend.latest_catalogs
    if known := _catalogs.get(config):
        return known
    previous = latest.get(config.workspace.id)
    built = _catalogs[config] = Catalog(config, previous)
    if previous is None or previous.version < built.version:
        latest[config.workspace.id] = built
    return built


async def visible_playbook(context: Context, id: str | None) -> Playbook | None:
    playbook = catalog(context).playbooks.get(id or "")
    if playbook is None or access.reads_playbook(context.actor, playbook.source):
        return playbook
    # Whoever reads a deal can read its playbook.
    wanted = DealFilter(access.only_team(context.actor, context.config), playbook_id=playbook.id)
    return playbook if await deal_ids(context.backend.store.database, context.config, wanted, 1) else None
