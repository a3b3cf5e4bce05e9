"""The pipeline summary."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

import strawberry

from domain.common.errors import Invalid
from domain.deals import deal_filters
from domain.deals.deal_filters import SharedField, shared_field
from domain.deals.ordering import EXACT
from domain.deals.values import display, money
from domain.playbooks import playbooks
from domain.playbooks.fields import FieldType, Signal
from persistence.queries.deals.pipeline import Group, signal_counts, stage_groups
from resolvers.core.base import arguments, doc, object_type, resolver
from resolvers.core.context import Info
from resolvers.deals.deal_filters import DealFilter, checked_filter, playbooks_in


@object_type
class MoneyTotal:
    """An exact sum. Currencies are never converted or added together."""

    currency: str = doc("Such as `EUR`.")
    amount: str = doc("A decimal, such as `1200.50`.")
    text: str = doc("For display.")
    count: int = doc("How many deals it sums.")


@object_type
class StageSummary:
    """The deals in one stage."""

    stage: str | None = doc("The option. Null for deals without one.")
    closed: bool = doc("Whether the option is marked closed.")
    count: int = doc("How many deals, with or without an amount.")
    totals: list[MoneyTotal] = doc("By currency.")


@object_type
class SignalSummary:
    """How one field stands across deals."""

    key: str = doc("The field's key.")
    label: str = doc("For display.")
    red: int = doc("Deals on which it is RED.")
    yellow: int = doc("Deals on which it is YELLOW.")
    green: int = doc("Deals on which it is GREEN.")
    unknown: int = doc("Deals that have the field and no signal on it.")


@object_type
class Pipeline:
    """Counts and sums over the deals that pass a filter."""

    count: int = doc("How many deals.")
    totals: list[MoneyTotal] = doc("By currency.")
    stages: list[StageSummary] = doc("Every option in order, then the deals without one, if any.")
    wanted: strawberry.Private[deal_filters.DealFilter]
    playbooks: strawberry.Private[list[playbooks.Playbook]]
    by_playbook: strawberry.Private[Counter[str]]

    @resolver
    async def signals(self, info: Info) -> list[SignalSummary]:
        """For each field that has a rubric or a signal, in display order."""
        context = info.context
        rows = await signal_counts(
            context.backend.store.database, context.config, self.wanted, self.by_playbook
        )
        counted = {(playbook_id, key, signal): count for playbook_id, key, signal, count in rows}
        labels, deals = {}, Counter[str]()
        signals: dict[str, Counter[Signal]] = defaultdict(Counter)
        for playbook in self.playbooks:
            for key, field in playbook.fields.items():
                deals[key] += self.by_playbook[playbook.id]
                signals[key].update({s: counted.get((playbook.id, key, s), 0) for s in Signal})
                if key not in labels and (field.rubric or signals[key].total()):
                    labels[key] = field.label
        return [
            SignalSummary(
                key=key,
                label=label,
                red=signals[key][Signal.RED],
                yellow=signals[key][Signal.YELLOW],
                green=signals[key][Signal.GREEN],
                unknown=max(deals[key] - signals[key].total(), 0),
            )
            for key, label in labels.items()
        ]


def _totals(groups: Sequence[Group]) -> list[MoneyTotal]:
    sums, counts = defaultdict[str, Decimal](Decimal), Counter[str]()
    for group in groups:
        if group.currency:
            sums[group.currency] = EXACT.add(sums[group.currency], group.total)
            counts[group.currency] += group.count
    totals = [money(sums[currency], currency) for currency in sorted(sums)]
    return [
        MoneyTotal(**total, text=display(total) or "", count=counts[total["currency"]]) for total in totals
    ]


def _field(
    among: list[playbooks.Playbook], key: str | None, usual: str, type: FieldType
) -> SharedField | None:
    """Finds the field named `key`, or else the usual one.

    A playbook may lack the usual field, but a field that is asked for by name must be there.
    """
    field = shared_field(
        (p for p in among if (f := p.fields.get(key or usual)) and f.type is type), key or usual
    )
    if key and not field:
        raise Invalid(f"No playbook has a {type} field {key!r:.80}.")
    return field


@strawberry.type
class Query:
    @resolver
    @arguments(
        stage_key="The SELECT field to group by. By default, `stage`.",
        amount_key="The CURRENCY field to add up. By default, `amount`.",
    )
    async def pipeline(
        self,
        info: Info,
        filter: DealFilter | None = None,
        stage_key: str | None = None,
        amount_key: str | None = None,
    ) -> Pipeline:
        """Sums up the deals that the caller may read."""
        context = info.context
        wanted, among = await checked_filter(context, filter), await playbooks_in(context, filter)
        stage = _field(among, stage_key, "stage", FieldType.SELECT)
        amount = _field(among, amount_key, "amount", FieldType.CURRENCY)
        groups = await stage_groups(context.backend.store.database, context.config, wanted, stage, amount)

        options = stage.definition.options if stage else ()
        by_stage: dict[str | None, list[Group]] = {option: [] for option in options}
        by_playbook = Counter[str]()
        for group in groups:
            by_stage.setdefault(str(group.stage) if group.stage in options else None, []).append(group)
            by_playbook[group.playbook_id] += group.count
        return Pipeline(
            count=by_playbook.total(),
            totals=_totals(groups),
            stages=[
                StageSummary(
                    stage=option,
                    closed=stage is not None and option in stage.definition.closed_options,
                    count=sum(group.count for group in own),
                    totals=_totals(own),
                )
                for option, own in by_stage.items()
            ],
            wanted=wanted,
            playbooks=among,
            by_playbook=by_playbook,
        )
