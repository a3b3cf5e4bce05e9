"""The engine that needs no model: it finds sentences by the cues in each field's definition."""

from app.engines.local.engine import LocalEngine

__all__ = ["LocalEngine"]
