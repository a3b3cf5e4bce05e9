"""Events that matched no deal, or several, and wait for a person."""

from dataclasses import dataclass
from datetime import datetime

from domain.timeline.events import Event
from domain.timeline.matching import address_key, keys_of_event
from domain.workspaces.config import Config
from domain.workspaces.users import Actor, Role


@dataclass(frozen=True, slots=True)
class InboxKey:
    """An entry in the index of waiting events, by who may see them and by what would match them."""

    event_id: str
    key: str
    occurred_at: datetime


@dataclass(frozen=True, slots=True)
class DiscardedEvent:
    """Keeps a discarded event from coming back with this user's next import. Another's may know its deal."""

    external_id: str
    user_id: str
    at: datetime


def sees(actor: Actor, event: Event) -> bool:
    """Mail that is on no deal may be private, so it is for its own people and the admins alone."""
    user = actor.user
    takes_part = any(person.email == user.email for person in event.participants)
    return user.role is Role.ADMIN or user.id == event.sender_id or takes_part


def key_for(actor: Actor) -> str:
    """Lists what `sees` allows."""
    return actor.workspace_id if actor.user.role is Role.ADMIN else address_key(actor.user.email)


def series_keys(event: Event) -> list[str]:
    """A series and the changes to its occurrences leave the inbox together."""
    return [f"series:{event.meeting.uid}"] if event.meeting else []


def entries(event: Event, config: Config) -> list[InboxKey]:
    readers = [config.users[event.sender_id or ""].email, *(one.email for one in event.participants)]
    keys = {
        config.workspace.id,
        *keys_of_event(event),
        *series_keys(event),
        *(address_key(one) for one in readers if one),
    }
    return [InboxKey(event.id, key, event.occurred_at) for key in keys]
