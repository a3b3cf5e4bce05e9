"""A backtest's report for the command line."""

import re
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from domain.backtests.backtests import Backtest, Comparison, Difference, FieldVersion, Replay
from domain.backtests.judging import Score, summary_of
from domain.deals.values import display
from domain.runs.runs import Usage
from domain.services.backtests.backtests import BacktestPlan

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")  # outsiders' text must not steer the terminal


def plan_text(plan: BacktestPlan) -> str:
    return (
        f"{plan.agent.slug}. Deals: {plan.deals}. Replays: {len(plan.points)}. "
        f"Estimated cost: {_cost(plan.estimate)}."
    )


def plan_json(plan: BacktestPlan) -> str:
    return _json({"deals": plan.deals, "replays": len(plan.points), "estimate": plan.estimate})


def as_json(backtest: Backtest, replays: Sequence[Replay], names: Mapping[str, str]) -> str:
    return _json(
        {
            "id": backtest.id,
            "agent": backtest.agent_slug,
            "engine": backtest.engine,
            "status": backtest.status,
            "estimate": backtest.estimate,
            "usage": backtest.usage,
            "summary": summary_of(replays),
            "replays": [{"deal": names.get(r.deal_id), **msgspec.to_builtins(r)} for r in replays],
        }
    )


def as_text(backtest: Backtest, replays: Sequence[Replay], names: Mapping[str, str]) -> str:
    summary = summary_of(replays)
    lines = [
        line for replay in replays for line in _replay(replay, names.get(replay.deal_id, replay.deal_id))
    ]
    lines += [
        f"Fields changed: {summary.changed_fields} of {summary.compared_fields}. Cost: {_cost(backtest.usage)}.",
        f"recorded  {_score(summary.recorded, summary.verdicts)}",
        f"draft     {_score(summary.draft, summary.verdicts)}",
    ]
    return "\n".join(_CONTROL.sub(" ", line) for line in lines)


def _replay(replay: Replay, name: str) -> Iterator[str]:
    yield f"{name}, " + (f"{replay.point.at:%Y-%m-%d %H:%M} UTC" if replay.point else "as it is now")
    if replay.error:
        yield f"  {replay.status.lower()}: {replay.error}"
        yield ""
        return
    notable = [c for c in replay.fields if c.verdict or c.difference is not Difference.SAME]
    for comparison in notable:
        yield from _comparison(comparison)
    if same := [c.key for c in replay.fields if c not in notable]:
        yield f"  same: {', '.join(same)}"
    for side, writes in (("recorded", replay.recorded), ("draft", replay.draft)):
        yield from (f"  {side}, refused: {error}" for error in writes.refusals)
        for recommendation in writes.recommendations:
            verb = "recommends what was dismissed" if recommendation.dismissed else "recommends"
            yield f"  {side}, {verb}: {recommendation.description}"
    yield ""


def _comparison(comparison: Comparison) -> Iterator[str]:
    yield f"  {comparison.key}: {comparison.difference.lower()}"
    yield from _version("recorded", comparison.recorded)
    yield from _version("draft", comparison.draft)
    if verdict := comparison.verdict:
        yield f"    a person  {verdict.kind.lower()}: {display(verdict.value) or '(empty)'}"


def _version(side: str, version: FieldVersion) -> Iterator[str]:
    agrees = {True: "agrees", False: "disagrees", None: None}[version.agrees]
    marks = ", ".join(filter(None, (version.signal, "proposed" if version.proposed else None, agrees)))
    yield f"    {side:<9} {display(version.value) or '(empty)'}" + (f" [{marks}]" if marks else "")
    yield from (f'{"":14}"{item.in_context}" ({item.author.label})' for item in version.evidence)


def _score(score: Score, verdicts: int) -> str:
    return (
        f"Agrees with people: {score.agreements} of {verdicts}. Refused writes: {score.refused_writes}. "
        f"Recommendations dismissed: {score.dismissed_recommendations} of {score.recommendations}."
    )


def _cost(usage: Usage) -> str:
    return "unknown" if usage.cost_usd is None else f"{usage.cost_usd:.2f} USD"


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value)).decode()
