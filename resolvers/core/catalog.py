"""A workspace's configuration as linked GraphQL objects, built once per version and shared by all callers."""

from weakref import WeakKeyDictionary

from domain.deals.deals import Deal
from domain.workspaces import access
from domain.workspaces.config import Config
from persistence.queries.pages import Listing
from resolvers.core.context import Context
from resolvers.playbooks.playbooks import Playbook
from resolvers.workspaces.users import User


class Catalog:
    """It holds personal playbooks too. Reach those from a visible deal, or through `visible_playbook`."""

    def __init__(self, config: Config) -> None:
        self.users = {id: User.of(user) for id, user in config.users.items()}
        self.playbooks = {id: Playbook.of(playbook) for id, playbook in config.playbooks.items()}
        self.agents = {agent.id: agent for p in self.playbooks.values() for agent in p.agents}
        self.documents = {
            document.id: document for p in self.playbooks.values() for document in p.by_path.values()
        }
        self.definitions = {
            field.id: field for p in self.playbooks.values() for field in p.definitions.values()
        }


_catalogs: WeakKeyDictionary[Config, Catalog] = WeakKeyDictionary()


def catalog(context: Context) -> Catalog:
    known = _catalogs.get(context.config)
    return known or _catalogs.setdefault(context.config, Catalog(context.config))


async def visible_playbook(context: Context, id: str | None) -> Playbook | None:
    playbook = catalog(context).playbooks.get(id or "")
    if playbook is None or access.reads_playbook(context.actor, playbook.source):
        return playbook
    # Whoever reads a deal can read its playbook.
    seller = access.only_seller(context.actor, context.config.workspace)
    deals = Listing(Deal, by=("playbook_id",), where=(("seller_id", seller),) if seller else ())
    return playbook if await context.page(deals, (playbook.id,), 1, None) else None
