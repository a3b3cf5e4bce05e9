"""A person's own edit of a stakeholder."""

import strawberry

from domain.common.errors import found
from domain.people.stakeholders import StakeholderRole, Stance, Trait
from domain.services.people.stakeholders import update_stakeholder
from resolvers.core.base import Payload, doc, given, input_type, mutation, object_type, omittable, optional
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
    expected_role_revision: int | None = optional("Of `roleField`. With a role, any other gives CONFLICT.")
    expected_stance_revision: int | None = optional(
        "Of `stanceField`. With a stance, any other gives CONFLICT."
    )


@object_type
class StakeholderPayload(Payload):
    """A stakeholder after a change."""

    stakeholder: Stakeholder | None = doc(
        "Null on failure, but for a stale revision: then it is the present one.", default=None
    )


@strawberry.type
class Mutation:
    @mutation
    async def update_stakeholder(self, info: Info, input: UpdateStakeholderInput) -> StakeholderPayload:
        """Sets a stakeholder's role, stance or both. For ADMIN and the deal's team."""
        one = found(await stakeholder_by_id(info.context, input.id), "stakeholder", "id")
        chosen = given(input)
        values = {trait: chosen[trait] and chosen[trait].value for trait in Trait if trait in chosen}
        expected = {Trait.ROLE: input.expected_role_revision, Trait.STANCE: input.expected_stance_revision}
        errors = await info.context.save(
            update_stakeholder, one.deal.id, one.contact.lasting_id, values, input.pin, expected
        )
        return StakeholderPayload(
            stakeholder=await stakeholder_by_id(info.context, input.id), user_errors=errors
        )


async def stakeholder_by_id(context: Context, id: str) -> Stakeholder | None:
    deal = await deal_by_id(context, id.removeprefix("stakeholder_").partition(".")[0])
    everyone = await load_stakeholders(context, deal) if deal else []
    return next((one for one in everyone if one.id == id), None)


finds("stakeholder", stakeholder_by_id)
