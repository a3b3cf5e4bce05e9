"""Stakeholders: the role and the stance of each contact who is not on our side.

Both are stored as field values, under keys that no playbook's field can have. So `domain.deals.writes` decides
every write to them, and they have a field's quotes, pins, proposals, history and undo.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from domain.deals.deals import Deal, FieldValue
from domain.people.people import Contact, Side
from domain.playbooks.fields import FieldDefinition, FieldType
from domain.playbooks.playbooks import Agent, Playbook

KEY_PREFIX = "stakeholder:"


class StakeholderRole(StrEnum):
    ECONOMIC_BUYER = "economic_buyer"
    CHAMPION = "champion"
    TECHNICAL = "technical"
    USER = "user"
    PROCUREMENT = "procurement"
    LEGAL = "legal"
    OTHER = "other"


class Stance(StrEnum):
    SUPPORTIVE = "supportive"
    NEUTRAL = "neutral"
    SKEPTICAL = "skeptical"
    OPPOSED = "opposed"


class Trait(StrEnum):
    ROLE = "role"
    STANCE = "stance"


_OPTIONS = {
    Trait.ROLE: tuple(role.value for role in StakeholderRole),
    Trait.STANCE: tuple(stance.value for stance in Stance),
}


def stakeholders_of(deal: Deal) -> list[Contact]:
    return [one for one in deal.contacts if one.side is not Side.SELLER and one.person_id]


def key_of(contact: Contact, trait: Trait) -> str:
    return f"{KEY_PREFIX}{contact.lasting_id}:{trait}"


def is_stakeholder_key(key: str) -> bool:
    return key.startswith(KEY_PREFIX)


def trait_of(key: str) -> Trait:
    return Trait(key.rpartition(":")[2])


def stakeholder_for(deal: Deal, key: str) -> Contact | None:
    """Finds whose role or stance is stored under a key."""
    if not is_stakeholder_key(key):
        return None
    return next((one for one in stakeholders_of(deal) for trait in Trait if key_of(one, trait) == key), None)


def keeper(playbook: Playbook) -> Agent:
    """Returns the agent that owns every role and stance."""
    return playbook.assessor() or playbook.default_owner


def definition(playbook: Playbook, deal: Deal, contact: Contact, trait: Trait) -> FieldDefinition:
    """Makes up the field that holds a stakeholder's role or stance."""
    key = key_of(contact, trait)
    return FieldDefinition(
        id=f"field_{deal.id}.{key}",
        playbook_id=playbook.id,
        key=key,
        label=f"{trait.capitalize()} of {contact.label}",
        type=FieldType.SELECT,
        options=_OPTIONS[trait],
        needs_quote=True,
        assigned_owner_id=keeper(playbook).id,
    )


def definition_for(playbook: Playbook, deal: Deal, key: str) -> FieldDefinition | None:
    contact = stakeholder_for(deal, key)
    return definition(playbook, deal, contact, trait_of(key)) if contact else None


def definitions(playbook: Playbook, deal: Deal, contacts: Iterable[Contact]) -> list[FieldDefinition]:
    return [definition(playbook, deal, contact, trait) for contact in contacts for trait in Trait]


def missing_roles(deal: Deal, values: Mapping[str, FieldValue]) -> list[StakeholderRole]:
    """Lists the roles that nobody on the deal is known to have."""
    held = (values.get(key_of(contact, Trait.ROLE)) for contact in stakeholders_of(deal))
    filled = {StakeholderRole.OTHER, *(value.value for value in held if value)}
    return [role for role in StakeholderRole if role not in filled]
