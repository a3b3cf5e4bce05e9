"""Keeping a deal's before-meeting timers in step with its calendar."""

from domain.services.ports import Ports, Transaction


async def meetings_changed(ports: Ports, tx: Transaction, deal_id: str) -> None:
    """Call it in the transaction that adds or replaces any of a deal's calendar events."""
