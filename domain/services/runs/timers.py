"""Setting timers. A timer is a delayed job, which checks when it fires that it is still wanted."""

from datetime import datetime

from domain.playbooks.documents import PLAYBOOK_PATH, Document
from domain.services.ports import Job, Transaction
from domain.workspaces.workspaces import Workspace

TIMER_QUEUE = "timers"
REVIEW_WORKFLOW = "review-timers"
CRON_WORKFLOW = "cron"
MEETING_WORKFLOW = "before-meeting"
TASK_WORKFLOW = "scheduled-task"


def set_timer(tx: Transaction, workflow: str, *ids: str, at: datetime | None = None) -> str:
    """The workflow gets the workspace's id, the job's, which is returned, and then `ids`."""
    job_id = tx.new_id("job")
    seconds = (at - tx.now).total_seconds() if at else 0
    arguments = (tx.config.workspace.id, job_id, *ids)
    tx.enqueue(Job(TIMER_QUEUE, workflow, job_id, arguments, delay_seconds=seconds))
    return job_id


def moves_timers(record: object) -> bool:
    """Whether saving it calls for a review of the workspace's timers."""
    if isinstance(record, Document):
        return record.playbook_id is not None and record.path == PLAYBOOK_PATH
    return isinstance(record, Workspace)
