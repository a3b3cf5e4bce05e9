import pytest

from app.engines.models import DEFAULT_ALIASES, ModelCatalog
from domain.runs.runs import Usage


@pytest.mark.parametrize(
    ("alias", "usage", "dollars"),
    [
        ("sonnet", Usage(1000, 2000, 10_000, 500), 0.002 + 0.005 + 0.001 + 0.005),
        ("opus", Usage(1000, 0, 10_000, 500), 0.004 + 0.002 + 0.01),
        ("eu.anthropic.claude-opus-5-6", Usage(1000), 0.004),
        ("haiku", Usage(50_000, 0, 0, 1000), 0.005 + 0.0005),
        ("haiku", Usage(50_000, 0, 60_000, 1000), 5 * (0.005 + 0.0006 + 0.0005)),
    ],
)
def test_prices(alias, usage, dollars):
    assert ModelCatalog(DEFAULT_ALIASES).price(alias, usage) == pytest.approx(dollars)


def test_known_models():
    names = ["house", "House", "in-house", "claude-opus-5-5", "sonet", "claude-sonnet-99", ""]
    assert [name for name in names if ModelCatalog({"house": "in-house"}).is_known(name)] == names[:4]
