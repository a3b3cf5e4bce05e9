"""Deciding on recommendations."""

from datetime import date

import strawberry

from domain.services import tasks
from resolvers.base import doc, input_type, mutation, optional
from resolvers.context import Info
from resolvers.deals import DealPayload, deal_by_id
from resolvers.tasks import Task, TaskPayload, task_id_of


@input_type
class AcceptRecommendationInput:
    """The recommendation to turn into a task."""

    id: strawberry.ID = doc("Of an open recommendation.")
    due_date: date | None = optional("When the task is due.")


@input_type
class DismissRecommendationInput:
    """The recommendation to dismiss."""

    id: strawberry.ID = doc("Of an open recommendation.")
    reason: str | None = optional("Agents see it.")


@strawberry.type
class Mutation:
    @mutation
    async def accept_recommendation(self, info: Info, input: AcceptRecommendationInput) -> TaskPayload:
        """Turns it into a task, or gives CONFLICT if it is no longer open. For ADMIN and the deal's seller."""
        task = await info.context.call(tasks.accept_recommendation, task_id_of(input.id), input.due_date)
        return TaskPayload(task=Task.of(task))

    @mutation
    async def dismiss_recommendation(self, info: Info, input: DismissRecommendationInput) -> DealPayload:
        """Removes it for good: no agent can recommend it again. For ADMIN and the deal's seller."""
        task = await info.context.call(tasks.dismiss_recommendation, task_id_of(input.id), input.reason)
        return DealPayload(deal=await deal_by_id(info.context, task.deal_id))
