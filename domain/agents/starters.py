"""Opening prompts for an empty chat."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from domain.deals.deals import FieldValue, Task
from domain.playbooks.fields import Signal
from domain.playbooks.playbooks import Playbook
from domain.playbooks.problems import PlaybookProblem

_MOST = 5
_MOST_OF_THE_FIRST_KIND = 2
_WEAKEST_FIRST = {
    Signal.RED: "Why is {} red, and what would change that?",
    Signal.YELLOW: "What is missing to turn {} green?",
    None: 'What do we know that bears on "{}"?',
}


@dataclass(frozen=True, slots=True)
class Starter:
    prompt: str
    field_key: str | None = None
    document_path: str | None = None


def for_deal(
    playbook: Playbook, values: Mapping[str, FieldValue], recommendations: Sequence[Task]
) -> list[Starter]:
    advice = [
        Starter(f"How should I go about this: {task.description.rstrip('.')}?", task.source_field)
        for task in recommendations[-_MOST_OF_THE_FIRST_KIND:]
    ]
    weak = [
        Starter(wording.format(field.label), key)
        for signal, wording in _WEAKEST_FIRST.items()
        for key, field in playbook.fields.items()
        if field.rubric and (values[key].signal if key in values else None) is signal
    ]
    return [*advice, *weak, Starter("What should I know before my next call?")][:_MOST]


def for_playbook(playbook: Playbook, problems: Iterable[PlaybookProblem]) -> list[Starter]:
    mending = [Starter(f"How do I mend this? {p.message}", p.field_key, p.path) for p in problems]
    pinned = [
        Starter(f"What could be improved in {path}?", document_path=path)
        for path, document in playbook.documents.items()
        if document.pinned
    ]
    first, rest = mending[:_MOST_OF_THE_FIRST_KIND], mending[_MOST_OF_THE_FIRST_KIND:]
    return [*first, *pinned, *rest, Starter("Which agents run on a new email, and in what order?")][:_MOST]
