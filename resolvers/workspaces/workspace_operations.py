"""The workspace's settings."""

from datetime import date

import strawberry

from domain.services.workspaces.workspaces import update_workspace
from resolvers.core.base import (
    Node,
    Payload,
    doc,
    given,
    input_type,
    mutation,
    object_type,
    omittable,
    resolver,
)
from resolvers.core.catalog import catalog
from resolvers.core.context import Context, Info
from resolvers.core.nodes import finds
from resolvers.playbooks.playbooks import Playbook


@object_type
class Workspace(Node):
    """A team, with its users, playbooks and deals."""

    name: str = doc("For display.")
    domains: list[str] = doc("Addresses at these are on the seller's side, and so are their subdomains.")
    blocked: list[str] = doc("Addresses and domains whose mail is never stored.")
    timezone: str = doc("Such as `Europe/Berlin`. It decides what day it is.")
    today: date = doc("In that time zone, by the server's clock.")
    currency: str = doc("For an amount that is given without one.")
    default_playbook: Playbook = doc("For a deal that is created without one.")
    default_model: str = doc("For an agent that names none.")
    members_read_all_deals: bool = doc("Whether a MEMBER may read other sellers' deals.")
    daily_budget_usd: float | None = doc("For model calls. Null follows the server's setting.")

    @staticmethod
    def of(context: Context) -> "Workspace":
        workspace = context.config.workspace
        return Workspace(
            id=workspace.id,
            name=workspace.name,
            domains=list(workspace.domains),
            blocked=list(workspace.blocked),
            timezone=workspace.timezone,
            today=workspace.day_of(context.backend.ports.store.now()),
            currency=workspace.currency,
            default_playbook=catalog(context).playbooks[workspace.default_playbook_id],
            default_model=workspace.default_model,
            members_read_all_deals=workspace.members_read_all_deals,
            daily_budget_usd=workspace.daily_budget_usd,
        )


@input_type
class UpdateWorkspaceInput:
    """An omitted setting stays as it is."""

    name: str | None = omittable("For display.")
    domains: list[str] | None = omittable("The team's own email domains, all of them.")
    blocked: list[str] | None = omittable("All addresses and domains whose mail is never stored.")
    timezone: str | None = omittable("An IANA name, such as `Europe/Berlin`.")
    currency: str | None = omittable("A code, such as `EUR`.")
    default_playbook_id: strawberry.ID | None = omittable("Of a shared playbook.")
    default_model: str | None = omittable("`haiku`, `sonnet`, `opus` or a model id.")
    members_read_all_deals: bool | None = omittable("Whether a MEMBER may read other sellers' deals.")
    daily_budget_usd: float | None = omittable("Zero pauses model calls. Null follows the server's setting.")


@object_type
class WorkspacePayload(Payload):
    """The workspace after a change."""

    workspace: Workspace | None = doc("Null on failure.", default=None)


async def _workspace_by_id(context: Context, id: str) -> Workspace | None:
    return Workspace.of(context) if id == context.actor.workspace_id else None


finds("workspace", _workspace_by_id)


@strawberry.type
class Query:
    @resolver
    def workspace(self, info: Info) -> Workspace:
        """The caller's."""
        return Workspace.of(info.context)


@strawberry.type
class Mutation:
    @mutation
    async def update_workspace(self, info: Info, input: UpdateWorkspaceInput) -> WorkspacePayload:
        """Changes the workspace's settings. For ADMIN."""
        await info.context.call(update_workspace, given(input))
        return WorkspacePayload(workspace=Workspace.of(info.context))
