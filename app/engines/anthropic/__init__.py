"""The engine that asks Claude, or any server that speaks the Messages API."""

from app.engines.protocol import Engine
from app.settings import Settings
from domain.workspaces.writers import EngineInfo, EngineName


def info(settings: Settings) -> EngineInfo:
    return EngineInfo(
        EngineName.ANTHROPIC, uses_model=True, only_model=settings.self_hosted_model, effort=settings.effort
    )


def create(settings: Settings) -> Engine:
    from app.engines.anthropic.engine import AnthropicEngine  # the SDK is slow to import

    return AnthropicEngine(settings)
