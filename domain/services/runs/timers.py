"""Setting timers. A timer is a delayed job, which checks when it fires that it is still wanted."""

from datetime import datetime

from domain.playbooks.documents import PLAYBOOK_PATH, Document
from domain.services.ports.jobs import Job
from domain.services.ports.store import Transaction, Writes
from domain.workspaces.workspaces import Workspace

TIMER_QUEUE = "timers"
REVIEW_WORKFLOW = "review-timers"
CRON_WORKFLOW = "cron"
MEETING_WORKFLOW = "before-meeting"
TASK_WORKFLOW = "scheduled-task"


def set_timer(tx: Transaction, workflow: str, *ids: str, at: datetime | None = None) -> str:
    """Enqueues a workflow for a time, and returns the job's id. Its arguments are the workspace's id, the
    job's id and `ids`."""
    job_id = tx.new_id("job")
    seconds = (at - tx.now).total_seconds() if at else 0
    arguments = (tx.config.workspace.id, job_id, *ids)
    tx.enqueue(Job(TIMER_QUEUE, workflow, job_id, arguments, delay_seconds=seconds))
    return job_id


async def review_timers_after_edits(tx: Transaction, writes: Writes) -> None:
    """Has a worker bring the timers in line with an edited PLAYBOOK.md or a new time zone."""
    scripts = [d for d in writes.saved(Document) if d.playbook_id and d.path == PLAYBOOK_PATH]
    workspaces = writes.saved(Workspace)
    if scripts or workspaces:
        set_timer(tx, REVIEW_WORKFLOW)
