"""What `dealwright doctor` asks of the model API. None of it costs tokens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import anthropic
from anthropic.types import ModelInfo

from app.checks import CheckResult, Level
from app.engines.anthropic.clients import CONNECT_SECONDS, Client, key_of, provider_model_id
from app.engines.anthropic.faults import NOT_THE_API, fault_of_error, fault_of_signing_in
from app.engines.models import price
from app.engines.protocol import EngineFailed
from app.settings import Provider, Settings
from domain.runs.runs import Usage


async def check(client: Client, settings: Settings, in_use: Mapping[str, Sequence[str]]) -> list[CheckResult]:
    """Checks the credentials, and each model in `in_use`, which lists what uses each model's name."""
    users: dict[str, list[str]] = defaultdict(list)
    for name, its_users in in_use.items():
        users[settings.models.resolve(name)] += its_users
    if settings.provider is not Provider.ANTHROPIC:
        results = [await _check_on_cloud(client, settings, id, ", ".join(users[id])) for id in users]
        return results + _check_prices(users)
    try:
        listed = {model.id: model for model in await list_models(client, key_of(settings))}
    except EngineFailed as error:
        remedy = "Check ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL and the network."
        return [CheckResult(Level.FAULT, str(error), remedy)]
    if settings.self_hosted_model:
        return [_check_self_hosted(settings.self_hosted_model, listed)]
    return [
        CheckResult(Level.OK, "The engine is anthropic, and the API accepts its key."),
        *(_check_listed(id, listed.get(id), ", ".join(users[id])) for id in users),
        *_check_prices(id for id in users if id in listed),
    ]


async def list_models(client: Client, key: str | None) -> list[ModelInfo]:
    """Lists the models that the key can use, each with its `lifecycle` and `retires_at`."""
    assert isinstance(client, anthropic.AsyncAnthropic)
    try:
        return [model async for model in client.models.list(limit=1000, timeout=CONNECT_SECONDS)]
    except anthropic.APIError as error:
        raise EngineFailed(fault_of_error(error, key).cause) from None
    except (AttributeError, TypeError, ValueError):  # how the SDK meets a 200 that is no listing
        raise EngineFailed(NOT_THE_API) from None


async def _check_on_cloud(client: Client, settings: Settings, model_id: str, users: str) -> CheckResult:
    """Counts the tokens of one word, since these providers list no models."""
    try:
        await client.messages.count_tokens(
            model=provider_model_id(settings.provider, model_id),
            messages=[{"role": "user", "content": "Hello"}],
            timeout=CONNECT_SECONDS,
        )
    except anthropic.APIError as error:
        fault = fault_of_error(error, key_of(settings))
    except Exception as error:
        fault = fault_of_signing_in(error)
    else:
        return CheckResult(Level.OK, f"The provider {settings.provider} accepts calls to {model_id}.")
    remedy = f"Check the DEALWRIGHT_PROVIDER settings, and the model of {users}."
    return CheckResult(Level.FAULT, f"{model_id}: {fault.cause}", remedy)


def _check_self_hosted(name: str, listed: Mapping[str, ModelInfo]) -> CheckResult:
    if name in listed:
        return CheckResult(Level.OK, f"The self-hosted model {name} is available.")
    # Only a warning, since a server of one model may answer to any name.
    text = f"The server does not list the model {name}. It lists: {', '.join(map(str, listed)):.300}."
    return CheckResult(Level.WARNING, text, "Check DEALWRIGHT_SELF_HOSTED_MODEL.")


def _check_prices(model_ids: Iterable[str]) -> list[CheckResult]:
    remedy = "Upgrade the genai-prices package, or allow for that in the budget."
    return [
        CheckResult(
            Level.WARNING, f"The price of {id} is unknown, so the budget counts it at a high one.", remedy
        )
        for id in model_ids
        if price(id, Usage()) is None
    ]


def _check_listed(model_id: str, listed: ModelInfo | None, users: str) -> CheckResult:
    remedy = f"Choose another for {users}, or point its alias elsewhere with DEALWRIGHT_MODEL_ALIASES."
    if listed is None:
        return CheckResult(Level.FAULT, f"The API does not list the model {model_id} for this key.", remedy)
    if listed.lifecycle == "retired":
        return CheckResult(Level.FAULT, f"The model {model_id} is retired.", remedy)
    if listed.lifecycle == "deprecated":
        ending = f" It retires on {listed.retires_at:%Y-%m-%d}." if listed.retires_at else ""
        return CheckResult(Level.WARNING, f"The model {model_id} is deprecated.{ending}", remedy)
    return CheckResult(Level.OK, f"The model {model_id} is available.")
