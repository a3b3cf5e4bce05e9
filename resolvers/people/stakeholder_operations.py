"""A person's own edit of a stakeholder."""

import strawberry

from domain.common.errors import found
from domain.people.stakeholders import StakeholderRole, Stance, Trait
from domain.services.people.stakeholders import update_stakeholder
from resolvers.core.base import Payload, doc, given, input_type, mutation, object_type, omittable
from resolvers.core.context import Context, Info
from resolvers.core.nodes import finds
from resolvers.deals.deals import deal_by_id
from resolvers.people.stakeholders import Stakeholder, load_stakeholders


@input_type
class UpdateStakeholderInput:
    """What is left out stays as it is."""

    id: strawberry.ID = doc("The stakeholder.")
    role: StakeholderRole | None = omittable("Null clears it.")
    stance: Stance | None = omittable("Null clears it.")
    pin: bool = doc("While a role or stance is pinned, the agent can only propose a change.", default=True)


@object_type
class StakeholderPayload(Payload):
    """A stakeholder after a change."""

    stakeholder: Stakeholder | None = doc("Null on failure.", default=None)


@strawberry.type
class Mutation:
    @mutation
    async def update_stakeholder(self, info: Info, input: UpdateStakeholderInput) -> StakeholderPayload:
        """Sets a stakeholder's role, stance or both. For ADMIN and the deal's team."""
        one = found(await stakeholder_by_id(info.context, input.id), "stakeholder", "id")
        values = {Trait(name): choice and choice.value for name, choice in given(input, "id", "pin").items()}
        await info.context.call(update_stakeholder, one.deal.id, one.contact.lasting_id, values, input.pin)
        return StakeholderPayload(stakeholder=await stakeholder_by_id(info.context, input.id))


async def stakeholder_by_id(context: Context, id: str) -> Stakeholder | None:
    deal = await deal_by_id(context, id.removeprefix("stakeholder_").partition(".")[0])
    everyone = await load_stakeholders(context, deal) if deal else []
    return next((one for one in everyone if one.id == id), None)


finds("stakeholder", stakeholder_by_id)
