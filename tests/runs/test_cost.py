"""The cost benchmark's targets, on fewer events, and the cut that keeps the cache warm."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise

from benchmarks import cost
from domain.people.people import Person
from domain.runs.event_batches import EventBatch, cut_to_budget, tokens_of
from domain.timeline.events import Event, EventKind, Passage


async def test_the_cost_targets_are_met(claude_app, claude_team, model):
    at_100 = await cost.measure(claude_app, claude_team, model, 100, window=1)
    at_1000 = await cost.measure(claude_app, claude_team, model, 1_000, window=1)
    targets = cost.targets(at_100, at_1000, await cost.runs_for_a_burst(claude_team, model))

    assert [target for target in targets if not target[2]] == []
    assert at_1000.events_shown < 110


def test_the_cut_moves_in_steps_and_keeps_what_is_new():
    start, passages = datetime(2026, 1, 1, tzinfo=UTC), (Passage(Person("Dana"), "word " * 240),)
    events = [Event("", "", n, EventKind.EMAIL, start + timedelta(n), start, passages) for n in range(1, 401)]
    shown = [cut_to_budget(events[:n], EventBatch(n, (n,)), 45_000) for n in range(200, 401)]

    assert all(35_000 < sum(map(tokens_of, events)) <= 45_000 for events in shown)
    assert sum(later[:-1] != earlier for earlier, later in pairwise(shown)) <= 10
    with_old_news = cut_to_budget(events, EventBatch(400, (1, 2)), 45_000)
    assert with_old_news[:2] == events[:2] and with_old_news[-1] == events[-1]
    assert sum(map(tokens_of, with_old_news)) <= 45_000
