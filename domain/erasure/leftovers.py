"""What agents made of words that are gone. It may retell them in other words, so it is blanked whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from domain.deals.changes import Change, ChangeKind
from domain.deals.deals import DealState, FieldValue, Proposal, Task, TaskStatus
from domain.playbooks.documents import Document
from domain.timeline.removal import Sources


@dataclass(slots=True)
class Leftovers:
    values: set[tuple[str, int]] = field(default_factory=set)  # each a field's key and a revision
    value_texts: set[tuple[str, str]] = field(default_factory=set)  # the same, each a key and a value's repr
    ids: set[str] = field(default_factory=set)  # of proposals, tasks, agent runs and removed documents
    contents: set[str] = field(default_factory=set)  # of documents, and reasons for closing a task


def leftovers(sources: Sources, log: Sequence[Change], state: DealState) -> Leftovers:
    """Finds them in a deal's log. `state` is the deal once what rested on those words has been taken back."""
    found = Leftovers()
    task_histories: dict[str, list[Change]] = defaultdict(list)
    for change in log:
        match change.after:
            case FieldValue() as value if change.kind is ChangeKind.FIELD_WRITTEN:
                if sources.alone_supports(change, value):
                    found.values.add((value.key, value.revision))
                    found.value_texts.add((value.key, repr(value.value)))
            case Proposal() as proposal if change.before is None:
                if sources.alone_supports(change, proposal):
                    found.ids.add(proposal.id)
            case Task(id=id, closed_reason=reason):
                if reason and sources.alone_gave(change, reason):
                    found.contents.add(reason)
                task_histories[id].append(change)
            case Document() as version if sources.gave_document(change, version):
                found.contents.add(version.content)
                found.ids.add(version.id)
        if change.agent_run_id and sources.was_seen(change):
            found.ids.add(change.agent_run_id)
    for id, changes in task_histories.items():
        first = changes[0].after
        assert isinstance(first, Task)
        if sources.alone_gave(changes[0], f"{first.description} {first.rationale or ''}"):
            found.ids.add(id)
    found.ids -= {*tasks_vouched_for(log, state), *(document.id for document in state.documents.values())}
    found.contents -= {document.content for document in state.documents.values()}
    found.value_texts -= {(key, repr(value.value)) for key, value in state.values.items()}
    return found


def tasks_vouched_for(log: Iterable[Change], state: DealState) -> dict[str, Task]:
    """Returns, by id, the open or done tasks that a person made, accepted or edited."""
    touched = {change.key for change in log if isinstance(change.after, Task) and not change.agent_run_id}
    return {
        id: task
        for id, task in state.tasks.items()
        if id in touched and task.status in (TaskStatus.TODO, TaskStatus.DONE)
    }
