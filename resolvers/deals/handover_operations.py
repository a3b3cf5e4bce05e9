"""Handing over all of a user's deals."""

import strawberry

from domain.services.deals.handovers import Handover, hand_over_deals
from resolvers.core.base import Payload, doc, given, input_type, mutation, object_type
from resolvers.core.catalog import catalog
from resolvers.core.context import Info
from resolvers.workspaces.users import User


@input_type
class HandOverDealsInput:
    """Who gives up their deals, and who takes them."""

    from_user_id: strawberry.ID = doc("The leaver, who may be deactivated already.")
    to_user_id: strawberry.ID = doc("The successor: an active ADMIN or MEMBER.")
    include_closed: bool = doc("Hand over closed deals too.", default=False)
    include_reports: bool = doc(
        "Make the successor the manager of those who report to the leaver. For ADMIN.", default=False
    )
    dry_run: bool = doc("Store nothing, and say what would happen.", default=False)


@object_type
class HandOverDealsPayload(Payload):
    """What a handover did or, in a dry run, would do."""

    as_seller: int = doc("How many deals get the successor as their seller.", default=0)
    as_collaborator: int = doc("On how many more the leaver's place as a collaborator passes on.", default=0)
    closed_left: int = doc("How many closed deals stay the leaver's.", default=0)
    on_personal_playbooks: int = doc(
        "How many of the deals follow a personal playbook of the leaver, which the successor cannot edit.",
        default=0,
    )
    reports: list[User] = doc(
        "Who reported to the leaver. Without `includeReports`, they still do.", default_factory=list
    )
    waiting_events: int | None = doc(
        "How many events wait in the leaver's inbox. They are private, so they are not handed over. Null unless "
        "the caller is an ADMIN.",
        default=None,
    )


@strawberry.type
class Mutation:
    @mutation
    async def hand_over_deals(self, info: Info, input: HandOverDealsInput) -> HandOverDealsPayload:
        """Puts one user in another's place on all their deals, as seller and as collaborator. It works in batches:
        if it is cut short, send it again. For ADMIN, and the manager of both users."""
        report = await info.context.call(hand_over_deals, Handover(**given(input)))
        users = catalog(info.context).users
        return HandOverDealsPayload(
            as_seller=report.as_seller,
            as_collaborator=report.as_collaborator,
            closed_left=report.closed_left,
            on_personal_playbooks=report.on_personal_playbooks,
            reports=[users[user.id] for user in report.reports if user.id in users],
            waiting_events=report.waiting_events,
        )
