"""Following up changes to deals, contacts and users: matching the inbox again, and working out sides again."""

from app.jobs.workflow import JobContext, Workflow
from domain.services.erasure.erasing import ERASE_WORKFLOW, finish_erasure
from domain.services.people.reviews import REVIEW_PEOPLE_WORKFLOW, review_people
from domain.services.timeline.inbox import MATCH_INBOX_WORKFLOW, match_inbox_for_deals
from domain.services.timeline.second_thoughts import RECONSIDER_WORKFLOW, reconsider_matches


async def _match_inbox(context: JobContext, workspace_id: str, _job_id: str, *deal_ids: str) -> None:
    await match_inbox_for_deals(context.ports, workspace_id, deal_ids)


async def _reconsider(context: JobContext, workspace_id: str, _job_id: str, *deal_ids: str) -> None:
    await reconsider_matches(context.ports, workspace_id, deal_ids)


async def _review(context: JobContext, workspace_id: str, _job_id: str) -> None:
    await review_people(context.ports, workspace_id)


async def _erase(context: JobContext, workspace_id: str, _job_id: str, erasure_id: str) -> None:
    await finish_erasure(context.ports, workspace_id, erasure_id)


# All run on the timers' queue.
MATCH_INBOX = Workflow(MATCH_INBOX_WORKFLOW, _match_inbox, longest_wait_seconds=60)
RECONSIDER = Workflow(RECONSIDER_WORKFLOW, _reconsider, longest_wait_seconds=60)
REVIEW = Workflow(REVIEW_PEOPLE_WORKFLOW, _review, longest_wait_seconds=60)
ERASE = Workflow(ERASE_WORKFLOW, _erase, longest_wait_seconds=60)
