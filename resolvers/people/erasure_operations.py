"""Erasing a person."""

import strawberry

from domain.services.erasure.erasing import erase_person
from resolvers.core.base import Payload, doc, input_type, mutation, object_type
from resolvers.core.context import Info


@input_type
class ErasePersonInput:
    """Give one of `email` and `personId`."""

    email: str | None = doc("Any one of their addresses. They need not be a contact.", default=None)
    person_id: strawberry.ID | None = doc(
        "A contact's `personId`, for someone with no address.", default=None
    )
    dry_run: bool = doc("Only count, and change nothing.", default=False)


@object_type
class ErasePersonPayload(Payload):
    """What was erased or, in a dry run, would be."""

    deals: int = doc("How many deals held their words, name or address.", default=0)
    passages: int = doc("How many passages were theirs, on deals and in the inbox.", default=0)
    waiting_events: int = doc("How many events in the inbox held something of them.", default=0)
    addresses: list[str] = doc(
        "All of their addresses, which are blocked from then on.", default_factory=list
    )
    namesakes: list[str] = doc(
        "Other addresses that go by the same name, and stay. If one is theirs too, erase it as well.",
        default_factory=list,
    )


@strawberry.type
class Mutation:
    @mutation
    async def erase_person(self, info: Info, input: ErasePersonInput) -> ErasePersonPayload:
        """Removes a person from the whole workspace for good: their words, what rested on them, and their name
        and addresses in all other text. It cannot be undone. For ADMIN."""
        report = await info.context.call(erase_person, input.email, input.person_id, input.dry_run)
        return ErasePersonPayload(
            deals=report.deals,
            passages=report.passages,
            waiting_events=report.waiting_events,
            addresses=report.addresses,
            namesakes=report.namesakes,
        )
