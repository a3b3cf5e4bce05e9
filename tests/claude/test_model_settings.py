"""The settings that choose a provider and its models."""

import sys

import pytest

from app.engines.registry import make_engine
from app.settings import load_settings
from domain.common.errors import Invalid
from tests.support.processes import environment

LOOPBACK = "http://127.0.0.1:1"


@pytest.fixture
def loaded(monkeypatch, tmp_path):
    """Loads these settings, and none of the caller's."""
    monkeypatch.chdir(tmp_path)

    def load(variables=None, **settings):
        monkeypatch.setattr("os.environ", environment(engine="anthropic", **settings) | (variables or {}))
        return load_settings()

    return load


def test_one_alias_keeps_the_others(loaded):
    for settings in (loaded(model_aliases='{"opus": "mine"}'), loaded(model_aliases__opus="mine")):
        assert [settings.models.resolve(name) for name in ("opus", "haiku")] == ["mine", "claude-haiku-5-5"]


async def test_a_self_hosted_model_needs_no_key_and_gets_time(loaded):
    settings = loaded({"ANTHROPIC_BASE_URL": LOOPBACK}, self_hosted_model="small", effort="low")
    await (engine := make_engine(settings)).close()
    assert (engine.info.only_model, engine.info.effort) == ("small", "low")
    assert (settings.limits.agent_seconds, settings.model_concurrency) == (3600, 1)
    settings = loaded(self_hosted_model="small", limits__agent_seconds=5, model_concurrency=4)
    assert (settings.limits.agent_seconds, settings.model_concurrency) == (5, 4)


@pytest.mark.parametrize(
    ("variables", "settings", "told"),
    [
        ({"ANTHROPIC_API_KEY": "dummy"}, {"self_hosted_model": "small"}, "needs ANTHROPIC_BASE_URL"),
        ({"ANTHROPIC_API_KEY": "dummy…"}, {}, "setting ANTHROPIC_API_KEY is wrong"),
        ({"ANTHROPIC_WORKSPACE_ID": "a b"}, {}, "setting ANTHROPIC_WORKSPACE_ID is wrong"),
        ({}, {"effort": "most"}, "DEALWRIGHT_EFFORT is wrong"),
        ({}, {"provider": "bedrock", "self_hosted_model": "small"}, "not both"),
        ({}, {"provider": "vertex", "provider_region": "eu"}, "needs DEALWRIGHT_PROVIDER_PROJECT"),
        ({}, {"provider": "bedrock", "provider_region": "eu-west-1"}, r"\[bedrock\]"),
    ],
)
def test_what_is_missing_is_named(loaded, monkeypatch, variables, settings, told):
    monkeypatch.setitem(sys.modules, "boto3", None)
    with pytest.raises(Invalid, match=told):
        make_engine(loaded(variables, provider_url=LOOPBACK, **settings))
