"""A workspace's whole configuration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from domain.playbooks.playbooks import Playbook
from domain.webhooks.webhooks import Webhook
from domain.workspaces.users import User
from domain.workspaces.workspaces import Workspace


@dataclass(frozen=True, eq=False)
class Config:
    """What a workspace's admins set up. It changes seldom, so every process keeps the latest."""

    version: int
    workspace: Workspace
    users: Mapping[str, User]
    playbooks: Mapping[str, Playbook]
    webhooks: Mapping[str, Webhook] = field(default_factory=dict)

    @cached_property
    def deciding_fields(self) -> set[str]:
        """The keys of the fields that close a deal or gate a trigger."""
        playbooks = self.playbooks.values()
        closing = {key for one in playbooks for key, field in one.fields.items() if field.closed_options}
        return closing | {t.if_field for one in playbooks for t in one.script.triggers if t.if_field}

    @cached_property
    def watched_fields(self) -> set[str]:
        """The keys of the fields that a field-change trigger waits on."""
        return {t.field for one in self.playbooks.values() for t in one.script.triggers if t.field}
