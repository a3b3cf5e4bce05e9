"""What a backtest found."""

from dataclasses import asdict
from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from domain.backtests import backtests, judging
from domain.backtests.backtests import Difference, VerdictKind
from domain.deals.values import display
from domain.playbooks.fields import Signal
from domain.runs.runs import RunStatus
from resolvers.core.base import doc, object_type, resolver
from resolvers.core.context import Info
from resolvers.deals.deals import Deal, deal_by_id
from resolvers.runs.runs import Run, run_by_id
from resolvers.timeline.events import Evidence


@object_type
class FieldVersion:
    """A field as one version of the agent left it or proposed it."""

    value: JSON | None = doc("As in `DealField.value`.")
    text: str | None = doc("The value for display.")
    signal: Signal | None = doc("Null means unknown.")
    reason: str | None = doc("The agent's reason.")
    evidence: list[Evidence] = doc("Its checked quotes.")
    written: bool = doc("It wrote the value here, rather than leave it as it stood.")
    proposed: bool = doc("It proposed the value here.")
    agrees: bool | None = doc("With the verdict. Null if there is none.")

    @staticmethod
    def of(version: backtests.FieldVersion) -> "FieldVersion":
        return FieldVersion(
            value=JSON(version.value),
            text=display(version.value),
            signal=version.signal,
            reason=version.reason,
            evidence=[Evidence.of(item) for item in version.evidence],
            written=version.written,
            proposed=version.proposed,
            agrees=version.agrees,
        )


@object_type
class Verdict:
    """What a person later said of the field."""

    kind: VerdictKind = doc("What they did.")
    text: str | None = doc("The value that they gave, approved or rejected, for display.")
    signal: Signal | None = doc("Its signal.")
    at: datetime = doc("When they did it.")

    @staticmethod
    def of(verdict: backtests.Verdict) -> "Verdict":
        return Verdict(kind=verdict.kind, text=display(verdict.value), signal=verdict.signal, at=verdict.at)


@object_type
class FieldComparison:
    """One field in one replay."""

    key: str = doc("The field's key.")
    label: str = doc("The field's label.")
    recorded: FieldVersion = doc("What really happened.")
    draft: FieldVersion = doc("What the draft did.")
    difference: Difference = doc("Between the two.")
    verdict: Verdict | None = doc("Null if nobody has judged it.")

    @staticmethod
    def of(comparison: backtests.Comparison) -> "FieldComparison":
        return FieldComparison(
            key=comparison.key,
            label=comparison.label,
            recorded=FieldVersion.of(comparison.recorded),
            draft=FieldVersion.of(comparison.draft),
            difference=comparison.difference,
            verdict=Verdict.of(comparison.verdict) if comparison.verdict else None,
        )


@object_type
class ReplayRecommendation:
    """A recommendation that one version made."""

    description: str = doc("The action.")
    rationale: str | None = doc("Why.")
    dismissed: bool = doc("A person has dismissed it, or one that says the same.")


@object_type
class ReplayDocument:
    """A document that one version wrote."""

    path: str = doc("Such as `agents/strategist/overview.md`.")
    content: str = doc("Markdown.")


@object_type
class ReplayWork:
    """What one version did besides its fields."""

    refusals: list[str] = doc("Why each refused write was refused.")
    recommendations: list[ReplayRecommendation] = doc("Those that the rules let through.")
    tasks: list[str] = doc("The descriptions of its new tasks.")
    documents: list[ReplayDocument] = doc("Its assessment and drafts.")
    speakers: list[str] = doc("Who it said that unknown speakers are.")

    @staticmethod
    def of(work: backtests.OtherWrites) -> "ReplayWork":
        return ReplayWork(
            refusals=list(work.refusals),
            recommendations=[ReplayRecommendation(**asdict(advice)) for advice in work.recommendations],
            tasks=list(work.tasks),
            documents=[ReplayDocument(**asdict(text)) for text in work.documents],
            speakers=list(work.speakers),
        )


@object_type
class Replay:
    """The draft's run on one deal at one moment."""

    id: strawberry.ID = doc("Unique across all types.")
    status: RunStatus = doc("QUEUED until it ends.")
    at: datetime | None = doc("The moment replayed. Null for the deal as it is now.")
    summary: str | None = doc("The draft's own account of what it did.")
    error: str | None = doc("Why it failed or was skipped.")
    cost_usd: float | None = doc("Null if the model's price is unknown.")
    fields: list[FieldComparison] = doc("The draft's fields, but for those that are empty on both sides.")
    recorded: ReplayWork = doc("What really happened.")
    draft: ReplayWork = doc("What the draft did.")
    record: strawberry.Private[backtests.Replay]

    @resolver
    async def deal(self, info: Info) -> Deal | None:
        """As it is now."""
        return await deal_by_id(info.context, self.record.deal_id)

    @resolver
    async def run(self, info: Info) -> Run | None:
        """The recorded run. Null for the deal as it is now."""
        return await run_by_id(info.context, self.record.point.run_id if self.record.point else None)

    @staticmethod
    def of(replay: backtests.Replay) -> "Replay":
        return Replay(
            id=strawberry.ID(replay.id),
            status=replay.status,
            at=replay.point.at if replay.point else None,
            summary=replay.summary,
            error=replay.error,
            cost_usd=replay.usage.cost_usd,
            fields=[FieldComparison.of(comparison) for comparison in replay.fields],
            recorded=ReplayWork.of(replay.recorded),
            draft=ReplayWork.of(replay.draft),
            record=replay,
        )


@object_type
class BacktestScore:
    """How one version did, over the replays that succeeded."""

    agreements: int = doc("Verdicts that it agrees with.")
    agreement: float | None = doc("Their share, from 0 to 1. Null if there is no verdict.")
    refused_writes: int = doc("Writes that the rules refused.")
    recommendations: int = doc("Recommendations made.")
    dismissed_recommendations: int = doc("Those of them that people have dismissed.")


@object_type
class BacktestSummary:
    """The sums over a backtest's replays so far."""

    failed_replays: int = doc("They are left out of the other figures.")
    skipped_replays: int = doc("The engine had nothing to go on. They are left out too.")
    compared_fields: int = doc("Counted once in each replay.")
    changed_fields: int = doc("Those whose difference is CHANGED.")
    verdicts: int = doc("Those that people later corrected, approved or rejected.")
    recorded: BacktestScore = doc("What really happened.")
    draft: BacktestScore = doc("What the draft did.")

    @staticmethod
    def of(summary: judging.Summary) -> "BacktestSummary":
        sums = asdict(summary)
        recorded, draft = (BacktestScore(**sums.pop(version)) for version in ("recorded", "draft"))
        return BacktestSummary(**sums, recorded=recorded, draft=draft)
