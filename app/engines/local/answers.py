"""Answering a question without a model, by showing the passages that match it."""

from domain.agents.questions import AnswerPart, AnswerPartKind, Question
from domain.deals.evidence import evidence_at
from domain.timeline.search import search

_MOST_PASSAGES = 5


def best_passages(question: Question) -> list[AnswerPart]:
    """Gives the quotes of any field that the question names, and then the passages that share its words."""
    asked = question.text.casefold()
    named = (key for key, field in question.playbook.fields.items() if field.label.casefold() in asked)
    found = {(e.event_id, e.passage): e for key in named for e in question.state.value(key).evidence}
    for hit in search(question.timeline, question.text, _MOST_PASSAGES):
        evidence = evidence_at(hit.event, hit.passage, hit.start, hit.start + len(hit.text))
        found.setdefault((hit.event.id, hit.passage), evidence)
    quotes = [AnswerPart(AnswerPartKind.QUOTE, e.quote, e) for e in found.values()][:_MOST_PASSAGES]
    outcome = "These passages match the question best." if quotes else "No passage matches the question."
    return [AnswerPart(AnswerPartKind.NOTICE, f"The local engine cannot write an answer. {outcome}"), *quotes]
