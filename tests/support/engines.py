"""Settings for an engine in the test's own process."""

from pydantic import SecretStr

from app.settings import Settings


def engine_settings(model, key=None, **settings):
    """For the test server `model`. They are not validated, so that nothing is read from the environment."""
    usual = {
        "anthropic_api_key": SecretStr(key or model.api_key),
        "anthropic_base_url": model.url,
        "model_concurrency": 4,
        "model_backoff_seconds": 0.001,
    }
    return Settings.model_construct(**usual | settings)
