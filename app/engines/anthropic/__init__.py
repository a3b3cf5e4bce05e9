"""The engine that asks Claude, or any server that speaks the Messages API."""

from app.engines.protocol import Engine
from app.settings import Settings
from domain.common.errors import Invalid
from domain.workspaces.writers import EngineInfo, EngineName

INFO = EngineInfo(EngineName.ANTHROPIC, uses_model=True)


def create(settings: Settings) -> Engine:
    if settings.anthropic_api_key is None:
        raise Invalid("DEALWRIGHT_ENGINE=anthropic needs ANTHROPIC_API_KEY.")
    from app.engines.anthropic.engine import AnthropicEngine  # the SDK is slow to import

    return AnthropicEngine(
        settings.anthropic_api_key.get_secret_value(),
        settings.anthropic_base_url,
        settings.model_aliases,
        settings.model_concurrency,
        first_backoff_seconds=settings.model_backoff_seconds,
    )
