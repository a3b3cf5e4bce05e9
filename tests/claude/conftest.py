import pytest

from tests.model_server import ModelServer


@pytest.fixture(scope="module")
def model_server():
    """Their own, so that no late call from the shared Dealwright server lands among their requests."""
    with ModelServer() as running:
        yield running
