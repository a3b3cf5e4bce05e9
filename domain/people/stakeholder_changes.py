"""What becomes of a role and a stance when their contact is no longer on the deal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.deals import history, proposals
from domain.deals.changes import Change
from domain.deals.context import DealContext
from domain.deals.deals import Deal, ProposalStatus
from domain.people.people import Contact
from domain.people.stakeholders import Trait, key_of, stakeholders_of
from domain.workspaces.writers import SYSTEM


def departed(before: Deal, after: Deal) -> list[Contact]:
    staying = {contact.lasting_id for contact in stakeholders_of(after)}
    return [contact for contact in stakeholders_of(before) if contact.lasting_id not in staying]


def after_departure(context: DealContext, contact: Contact) -> Iterator[Change]:
    """Withdraws the proposals about a former stakeholder. Their values are kept, as an archived field's are.

    If they have turned out to be another of the contacts, that one gains what was known only of them.
    """
    state = context.state
    double = _double_of(contact, stakeholders_of(state.deal))
    for trait in Trait:
        value = state.value(key_of(contact, trait))
        for proposal in state.proposals_with(ProposalStatus.OPEN, value.key):
            yield proposals.close(proposal, ProposalStatus.WITHDRAWN, SYSTEM)
        if double is None or value.writer is None:
            continue
        theirs = state.value(key_of(double, trait))
        if not theirs.pinned and (value.pinned or (theirs.value is None and value.value is not None)):
            yield from proposals.replace_open(context, theirs.key, SYSTEM)
            yield replace(
                history.written(context, replace(value, key=theirs.key), value.writer), writer=SYSTEM
            )


def _double_of(contact: Contact, others: Sequence[Contact]) -> Contact | None:
    """Finds the contact who is the same person. A shared name is not enough."""
    addresses = set(contact.addresses)
    return next(
        (
            one
            for one in others
            if one.person_id == contact.person_id or addresses.intersection(one.addresses)
        ),
        None,
    )
