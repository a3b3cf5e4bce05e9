"""The SDK's client for each provider of the Messages API. Slow to import."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from types import ModuleType
from typing import Any

import anthropic
import httpx2

from app.settings import Provider, Settings
from domain.common.errors import Invalid
from domain.common.threads import in_thread

Client = anthropic.AsyncAnthropic | anthropic.AsyncAnthropicBedrockMantle | anthropic.AsyncAnthropicVertex

CONNECT_SECONDS = 10

_ANTHROPIC_URL = "https://api.anthropic.com"
_FOUNDRY_SCOPE = "https://ai.azure.com/.default"


def make_client(settings: Settings, stall_seconds: float) -> Client:
    """Makes the provider's client, or raises Invalid if a setting or a package is missing. It sends nothing."""
    if settings.self_hosted_model and settings.provider is not Provider.ANTHROPIC:
        raise Invalid("Set DEALWRIGHT_SELF_HOSTED_MODEL or DEALWRIGHT_PROVIDER, not both.")
    options = {
        "max_retries": 0,
        "timeout": httpx2.Timeout(stall_seconds, connect=min(stall_seconds, CONNECT_SECONDS)),
        "open_telemetry": False,
        "http_client": anthropic.DefaultAsyncHttpxClient(
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=settings.model_concurrency),
            follow_redirects=False,  # customers' mail goes to the configured address and no other
        ),
    }
    client = _CLIENTS[settings.provider](settings, options)
    # The SDK always fills these from ANTHROPIC_CUSTOM_HEADERS, which could replace the key.
    client._custom_headers = {}
    if settings.provider is Provider.ANTHROPIC and settings.anthropic_workspace_id:
        client._custom_headers = {"anthropic-workspace-id": settings.anthropic_workspace_id}
    return client


def key_of(settings: Settings) -> str | None:
    """Returns the key for the chosen provider. One provider's key never goes to another."""
    key = settings.anthropic_api_key if settings.provider is Provider.ANTHROPIC else settings.provider_key
    return key.get_secret_value() if key else None


def provider_model_id(provider: Provider, model_id: str) -> str:
    """Returns a model's id as the provider spells it."""
    needs_prefix = provider is Provider.BEDROCK and model_id.startswith("claude-")
    return f"anthropic.{model_id}" if needs_prefix else model_id


def _anthropic(settings: Settings, options: dict[str, Any]) -> Client:
    key, url = key_of(settings), settings.anthropic_base_url
    if settings.self_hosted_model:
        if url is None:
            raise Invalid("DEALWRIGHT_SELF_HOSTED_MODEL needs ANTHROPIC_BASE_URL, the address of its server.")
        key = key or "none"  # given no key, the SDK would look for other credentials
    if key is None:
        raise Invalid("DEALWRIGHT_ENGINE=anthropic needs ANTHROPIC_API_KEY.")
    return anthropic.AsyncAnthropic(api_key=key, base_url=url or _ANTHROPIC_URL, **options)


def _bedrock(settings: Settings, options: dict[str, Any]) -> Client:
    region, key = _required(settings, "provider_region"), key_of(settings)
    if key is None:
        _from_extra(settings, "boto3")
    return anthropic.AsyncAnthropicBedrockMantle(
        aws_region=region, api_key=key, base_url=settings.provider_url, **options
    )


def _vertex(settings: Settings, options: dict[str, Any]) -> Client:
    region, project = _required(settings, "provider_region"), _required(settings, "provider_project")
    if (key := key_of(settings)) is None:
        _from_extra(settings, "google.auth")
    return anthropic.AsyncAnthropicVertex(
        region=region, project_id=project, access_token=key, base_url=settings.provider_url, **options
    )


def _foundry(settings: Settings, options: dict[str, Any]) -> Client:
    url, key = _required(settings, "provider_url"), key_of(settings)
    tokens = None if key else _entra_tokens(_from_extra(settings, "azure.identity"))
    return anthropic.AsyncAnthropicFoundry(
        base_url=url, api_key=key, azure_ad_token_provider=tokens, **options
    )


def _entra_tokens(identity: ModuleType) -> Callable[[], Awaitable[str]]:
    token = identity.get_bearer_token_provider(identity.DefaultAzureCredential(), _FOUNDRY_SCOPE)
    return lambda: in_thread(token)  # renewing one blocks


def _required(settings: Settings, name: str) -> str:
    value: str | None = getattr(settings, name)
    if value is None:
        raise Invalid(f"DEALWRIGHT_PROVIDER={settings.provider} needs DEALWRIGHT_{name.upper()}.")
    return value


def _from_extra(settings: Settings, module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise Invalid(
            f"DEALWRIGHT_PROVIDER={settings.provider} needs DEALWRIGHT_PROVIDER_KEY, or for the cloud's own "
            f"credentials, Dealwright installed with its extra: pipx install '.[{settings.provider}]'."
        ) from None


_CLIENTS = {
    Provider.ANTHROPIC: _anthropic,
    Provider.BEDROCK: _bedrock,
    Provider.VERTEX: _vertex,
    Provider.FOUNDRY: _foundry,
}
