"""Reading, starting, cancelling and retrying runs."""

from dataclasses import replace
from datetime import datetime

import strawberry

from domain.common import text
from domain.common.moments import checked_moment
from domain.runs.runs import RunStatus
from domain.services.runs import run_control
from domain.services.runs.run_control import MOST_DEALS
from domain.workspaces import access
from persistence.queries import runs
from persistence.queries.deals.lists import deal_ids
from persistence.queries.pages import encode_cursor
from resolvers.core.base import Payload, arguments, doc, input_type, mutation, object_type, optional, resolver
from resolvers.core.connections import Connection, checked_size, connection_of
from resolvers.core.context import Context, Info
from resolvers.deals.deal_filters import DealFilter, checked_filter
from resolvers.runs.agent_runs import CostEstimate
from resolvers.runs.runs import Run, run_by_id

_AGENTS = "By default, all that an event could run on the deal. Those named run whatever the triggers say."


@input_type
class RunFilter:
    """Tests, all of which a run must pass."""

    deal_id: strawberry.ID | None = optional("It is on this deal.")
    deals: DealFilter | None = optional("It is on a deal that passes this filter.")
    user_id: strawberry.ID | None = optional("It is this seller's own run, on no deal.")
    statuses: list[RunStatus] | None = optional("Its status is one of these.")
    agent_id: strawberry.ID | None = optional("This agent has started in it.")
    since: datetime | None = optional("It was queued at or after this time.")
    before: datetime | None = optional("It was queued before this time.")


@input_type
class RunAgentsInput:
    """The deal to go over now."""

    deal_id: strawberry.ID = doc("The deal.")
    agent_ids: list[strawberry.ID] | None = optional(_AGENTS)


@input_type
class RunAgentsOnDealsInput:
    """The deals to go over, and what that may cost."""

    filter: DealFilter = doc(f"It may find at most {MOST_DEALS:,} deals.")
    agent_ids: list[strawberry.ID] | None = optional(_AGENTS)
    max_cost_usd: float = doc(
        "Nothing is queued if `runEstimate` comes to more. It is not a cap on spending."
    )


@input_type
class RunSellerAgentsInput:
    """The seller to run for, as to write the day's agenda afresh."""

    user_id: strawberry.ID | None = optional("By default, the caller.")
    playbook_id: strawberry.ID | None = optional("By default, the workspace's.")
    agent_ids: list[strawberry.ID] | None = optional('By default, those of the triggers with scope="seller".')


@input_type
class CancelRunInput:
    """The run to cancel."""

    id: strawberry.ID = doc("Of a queued or running run.")


@input_type
class RetryRunInput:
    """The run to try again."""

    id: strawberry.ID = doc("Of a run that failed, was cancelled or is waiting.")


@object_type
class RunPayload(Payload):
    """A run after a change."""

    run: Run | None = doc("Null on failure.", default=None)
    cursor: str | None = doc("Pass it to agentRuns to see what the run does from here.", default=None)


@object_type
class RunEstimate:
    """What running agents on some deals would take."""

    deals: int = doc("Those that the caller may change and on which an agent would run.")
    agent_runs: int = doc("Over all those deals.")
    cost: CostEstimate = doc("What they should cost.")

    @staticmethod
    def of(estimate: run_control.RunEstimate) -> "RunEstimate":
        agent_runs = sum(len(agents) for _, agents in estimate.runs)
        return RunEstimate(
            deals=len(estimate.runs), agent_runs=agent_runs, cost=CostEstimate.of(estimate.usage)
        )


@object_type
class RunAgentsOnDealsPayload(Payload):
    """What was queued."""

    queued: RunEstimate | None = doc("Null on failure.", default=None)


async def _checked(context: Context, wanted: RunFilter) -> runs.RunFilter:
    """Validates a filter, and narrows it to the runs that the caller may read."""
    actor = context.actor
    user_ids = [only] if (only := access.only_user(actor)) else None
    if wanted.deals is not None:
        user_ids = []
    elif wanted.user_id is not None:
        user_ids = [text.check_storable(wanted.user_id)] if access.reads_user(actor, wanted.user_id) else []
    return runs.RunFilter(
        await checked_filter(context, wanted.deals) if wanted.user_id is None else None,
        user_ids,
        wanted.deal_id and text.check_storable(wanted.deal_id),
        None if wanted.statuses is None else list(set(wanted.statuses)),
        wanted.agent_id and text.check_storable(wanted.agent_id),
        wanted.since and checked_moment(wanted.since, "since"),
        wanted.before and checked_moment(wanted.before, "before"),
    )


async def _deals_to_run(context: Context, filter: DealFilter) -> list[str]:
    # Deals that the caller can only read must not count towards the limit.
    team = access.only_team_to_change(context.actor, context.config)
    wanted = replace(await checked_filter(context, filter), only_team=team)
    return await deal_ids(context.backend.store.database, context.config, wanted, MOST_DEALS + 1)


def _cursor(context: Context) -> str:
    return encode_cursor([context.position])


@strawberry.type
class Query:
    @resolver
    async def run(self, info: Info, id: strawberry.ID) -> Run | None:
        """A run that the caller may read."""
        return await run_by_id(info.context, id)

    @resolver
    async def runs(
        self, info: Info, first: int = 20, after: str | None = None, filter: RunFilter | None = None
    ) -> Connection[Run]:
        """The runs that the caller may read, on deals and for sellers, newest first."""
        context = info.context
        database, wanted = context.backend.store.database, await _checked(context, filter or RunFilter())
        found = await runs.run_page(database, context.config, wanted, checked_size(context, first) + 1, after)
        return connection_of(
            found,
            first,
            after,
            Run.of,
            lambda run: encode_cursor([run.id]),
            lambda: runs.run_count(database, context.config, wanted),
        )

    @resolver
    @arguments(filter="The deals to go over.", agent_ids="As in `runAgentsOnDeals`.")
    async def run_estimate(
        self, info: Info, filter: DealFilter, agent_ids: list[strawberry.ID] | None = None
    ) -> RunEstimate:
        """What runAgentsOnDeals would queue. For ADMIN, and for MEMBER on their own deals."""
        ids = await _deals_to_run(info.context, filter)
        return RunEstimate.of(await info.context.call(run_control.estimate_bulk_run, ids, agent_ids))


@strawberry.type
class Mutation:
    @mutation
    async def run_agents(self, info: Info, input: RunAgentsInput) -> RunPayload:
        """Has agents go over a deal now, whether or not anything is new. It joins the deal's queued run, and
        ends any wait of that run. For ADMIN and the deal's team."""
        run = await info.context.call(run_control.run_on_deal, input.deal_id, input.agent_ids)
        return RunPayload(run=Run.of(run), cursor=_cursor(info.context))

    @mutation
    async def run_agents_on_deals(self, info: Info, input: RunAgentsOnDealsInput) -> RunAgentsOnDealsPayload:
        """Has agents go over every deal that passes a filter, as background work. Ask `runEstimate` first.
        For ADMIN, and for MEMBER on their own deals."""
        ids = await _deals_to_run(info.context, input.filter)
        queued = await info.context.call(run_control.run_on_deals, ids, input.agent_ids, input.max_cost_usd)
        return RunAgentsOnDealsPayload(queued=RunEstimate.of(queued))

    @mutation
    async def run_seller_agents(self, info: Info, input: RunSellerAgentsInput) -> RunPayload:
        """Runs agents across one seller's deals now. For ADMIN, and for MEMBER for themselves."""
        run = await info.context.call(
            run_control.run_for_seller, input.user_id, input.playbook_id, input.agent_ids
        )
        return RunPayload(run=Run.of(run), cursor=_cursor(info.context))

    @mutation
    async def cancel_run(self, info: Info, input: CancelRunInput) -> RunPayload:
        """Drops the model call and ends the run. What it wrote stays, and it writes nothing more. For ADMIN
        and the seller whose deal or run it is."""
        run = await info.context.call(run_control.cancel_run, input.id)
        return RunPayload(run=Run.of(run), cursor=_cursor(info.context))

    @mutation
    async def retry_run(self, info: Info, input: RetryRunInput) -> RunPayload:
        """Queues a run of the agents that did not finish, or ends a waiting run's wait. For ADMIN and the
        seller whose deal or run it is."""
        run = await info.context.call(run_control.retry_run, input.id)
        return RunPayload(run=Run.of(run), cursor=_cursor(info.context))
