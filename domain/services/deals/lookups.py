"""Finding a deal by what a person calls it."""

from collections.abc import Sequence

from domain.common.errors import Invalid, NotFound
from domain.deals.deals import Deal
from domain.services.deals.former_ids import deal_known_as
from domain.services.ports.store import Reader
from domain.workspaces import access
from domain.workspaces.users import Actor


async def deal_called(reader: Reader, actor: Actor, wanted: str, unstored: Sequence[Deal] = ()) -> Deal:
    """Finds a deal that the actor may read by its id, its external id, a merged deal's id, or its name.

    `unstored` are the deals that a dry run would have made.
    """
    known = await deal_known_as(reader, wanted)
    deals = (
        await reader.deals.find(id=wanted)
        or ([known] if known else [deal for deal in unstored if deal.external_id == wanted])
        or await reader.deals.find(name=wanted)
        or [deal for deal in unstored if deal.name == wanted]
    )
    deals = [deal for deal in deals if access.reads_deal(actor, reader.config, deal)]
    if len(deals) > 1:
        raise Invalid(f"Several deals are called {wanted!r}: {', '.join(deal.id for deal in deals[:10])}.")
    if not deals:
        raise NotFound(f"No deal has the id, external id or name {wanted!r}.")
    return deals[0]
