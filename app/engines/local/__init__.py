"""The engine that needs no model: it finds sentences by the cues in each field's definition."""

from app.engines.protocol import Engine
from app.settings import Settings
from domain.workspaces.writers import EngineInfo, EngineName

INFO = EngineInfo(
    EngineName.LOCAL,
    uses_model=False,
    notice="The local engine made these values. It needs no key, and never marks a field green.\n"
    "For Claude's judgement, set DEALWRIGHT_ENGINE=anthropic and ANTHROPIC_API_KEY.",
)


def create(settings: Settings) -> Engine:
    from app.engines.local.engine import LocalEngine  # most commands never need it

    return LocalEngine()
