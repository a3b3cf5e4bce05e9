"""Estimates of cost."""

from domain.runs import Usage
from resolvers.base import doc, object_type


@object_type
class CostEstimate:
    """What some work should cost at list prices, if each agent needs one model call."""

    model_calls: int = doc("Zero with the local engine.")
    cost_usd: float | None = doc("Null if a model's price is unknown.")

    @staticmethod
    def of(usage: Usage) -> "CostEstimate":
        return CostEstimate(model_calls=usage.model_calls, cost_usd=usage.cost_usd)
