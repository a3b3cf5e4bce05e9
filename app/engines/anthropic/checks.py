"""Checking the models that are in use against those that the API lists."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from anthropic.types import ModelInfo

from app.checks import CheckResult, Level
from app.engines.models import price, resolve_model
from domain.runs.runs import Usage


def check_models(
    in_use: Mapping[str, Sequence[str]], listed: Sequence[ModelInfo], aliases: Mapping[str, str]
) -> Iterator[CheckResult]:
    users: dict[str, list[str]] = defaultdict(list)
    for name, its_users in in_use.items():
        users[resolve_model(name, aliases)] += its_users
    by_id = {model.id: model for model in listed}
    for model_id, its_users in users.items():
        yield from _check_model(model_id, by_id.get(model_id), ", ".join(its_users))


def _check_model(model_id: str, listed: ModelInfo | None, users: str) -> Iterator[CheckResult]:
    remedy = f"Choose another for {users}, or point its alias elsewhere with DEALWRIGHT_MODEL_ALIASES."
    if listed is None:
        yield CheckResult(Level.FAULT, f"The API does not list the model {model_id} for this key.", remedy)
    elif listed.lifecycle == "retired":
        yield CheckResult(Level.FAULT, f"The model {model_id} is retired.", remedy)
    elif listed.lifecycle == "deprecated":
        ending = f" It retires on {listed.retires_at:%Y-%m-%d}." if listed.retires_at else ""
        yield CheckResult(Level.WARNING, f"The model {model_id} is deprecated.{ending}", remedy)
    else:
        yield CheckResult(Level.OK, f"The model {model_id} is available.")
    if listed and price(model_id, Usage()) is None:
        text = f"The price of {model_id} is unknown, so the budget counts it at a high one."
        yield CheckResult(
            Level.WARNING, text, "Upgrade the genai-prices package, or allow for that in the budget."
        )
