"""Giving one user's part in a deal to another."""

from dataclasses import replace
from datetime import datetime

from domain.deals.deals import Deal, FormerMember


def handed_over(deal: Deal, leaver_id: str, successor_id: str, now: datetime) -> Deal:
    """Returns the deal with the successor wherever the leaver was, as its seller or as a collaborator."""
    seller_id = successor_id if deal.seller_id == leaver_id else deal.seller_id
    collaborators = dict.fromkeys(successor_id if id == leaver_id else id for id in deal.collaborator_ids)
    earlier = (member for member in deal.former_team if member.user_id != leaver_id)
    return replace(
        deal,
        seller_id=seller_id,
        collaborator_ids=tuple(id for id in collaborators if id != seller_id),
        former_team=(*earlier, FormerMember(leaver_id, now)),
    )
