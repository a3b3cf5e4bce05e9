"""Estimating the cost of running agents on deals."""

from collections import Counter
from collections.abc import Sequence

from domain.deals.deals import Deal
from domain.playbooks.playbooks import Agent, Playbook
from domain.runs import costs
from domain.runs.event_batches import RECENT_TOKENS, tokens_of
from domain.runs.runs import Usage
from domain.services.ports import Ports
from domain.services.ports.store import Reader

_SAMPLED_DEALS = 10


async def estimate_runs(
    ports: Ports,
    reader: Reader,
    runs: Sequence[tuple[Deal, Sequence[Agent]]],
    *,
    from_start: bool = False,
    draft: Playbook | None = None,
    new_events: Sequence[int] = (),
) -> Usage:
    """Estimates one run of the given agents on each deal. With `from_start` they work through the whole timeline,
    in batches if it is long. `new_events` counts them for each run that is shown only those and the latest few,
    and is 0 for any other. A few timelines are measured, and the others taken to have events of that size."""
    if not ports.models.engine.uses_model:
        return Usage()
    deals = list({deal.id: deal for deal, _ in runs if deal.event_count}.values())
    sample = deals[:: len(deals) // _SAMPLED_DEALS + 1]
    events = await reader.events.find(deal_id=[deal.id for deal in sample])
    measured: Counter[str | None] = Counter()
    for event in events:
        measured[event.deal_id] += tokens_of(event)
    typical, budget = measured.total() // max(len(events), 1), ports.limits.timeline_tokens
    workloads = []
    for (deal, agents), new in zip(runs, new_events or [0] * len(runs), strict=True):
        size = measured.get(deal.id, deal.event_count * typical)
        if new:
            size = min(size, new * typical + 2 * RECENT_TOKENS)  # the index takes up to as much as the few
        batches = size // budget + 1 if from_start else 1
        playbook = draft or reader.config.playbooks[deal.playbook_id]
        workloads.append(costs.Workload(playbook, agents, min(size, budget), batches))
    default_model = reader.config.workspace.default_model
    return costs.estimate(workloads, default_model, ports.models.engine.effort, ports.models.price)
