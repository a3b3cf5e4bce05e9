"""The stakeholders in a brief. Their instructions are here too, so that every playbook has them."""

from collections.abc import Iterator

from domain.agents.briefing import Briefing
from domain.agents.markup import escaped, lines, tag
from domain.deals.deals import DealState, ProposalStatus
from domain.people import stakeholders
from domain.people.engagement import engagements
from domain.people.people import Contact
from domain.people.stakeholders import Trait

INSTRUCTIONS = """\
You keep these with update_stakeholder, under the rules of a field. Write only what a quote shows, and only \
what has changed. A title alone shows no role. An economic buyer can release the money; a champion has acted \
for us inside. Stance is toward buying from us. Add those who matter but are only mentioned. Give the role and \
the stance in separate calls if different quotes show them."""


def stakeholders_markup(briefing: Briefing) -> str:
    """Returns what is known of each stakeholder, for the agent that keeps them. The others get nothing."""
    if stakeholders.keeper(briefing.playbook).id != briefing.agent.id:
        return ""
    state = briefing.state
    engaged = engagements(state.deal, briefing.timeline)
    entries = []
    for contact in stakeholders.stakeholders_of(state.deal):
        engagement = engaged[contact.lasting_id]
        heard = engagement.last_heard_at
        entries.append(
            tag(
                "stakeholder",
                "".join(_traits(state, contact)),
                name=contact.name,
                email=contact.email,
                met="yes" if engagement.met else "no",
                last_heard=briefing.workspace.day_of(heard) if heard else "never",
            )
        )
    missing = ", ".join(stakeholders.missing_roles(state.deal, state.values))
    return tag("stakeholders", lines([INSTRUCTIONS, *entries]), missing_roles=missing or None)


def _traits(state: DealState, contact: Contact) -> Iterator[str]:
    for trait in Trait:
        value = state.value(stakeholders.key_of(contact, trait))
        if value.writer or value.pinned:
            yield tag(
                trait,
                (value.text or "unknown")
                + "".join(tag("quote", escaped(one.quote)) for one in value.evidence),
                by=value.writer and value.writer.kind.lower(),
                pinned="yes" if value.pinned else None,
                quotes_must_be_after=value.settled_at and f"{value.settled_at:%Y-%m-%d}",
            )
        for status in (ProposalStatus.OPEN, ProposalStatus.REJECTED):
            for proposal in state.proposals_with(status, value.key)[-3:]:
                yield tag("proposal", str(proposal.value or "unknown"), of=trait, status=status.lower())
