"""A workspace's whole configuration."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.playbooks.playbooks import Playbook
from domain.webhooks.webhooks import Webhook
from domain.workspaces.users import User
from domain.workspaces.workspaces import Workspace


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Config:
    """What a workspace's admins set up. It changes seldom, so every process keeps the latest."""

    version: int
    workspace: Workspace
    users: Mapping[str, User]
    playbooks: Mapping[str, Playbook]
    webhooks: Mapping[str, Webhook] = field(default_factory=dict)
