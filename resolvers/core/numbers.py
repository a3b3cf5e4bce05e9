"""Fits counts into GraphQL's Int, which has 32 bits."""

from graphql import GRAPHQL_MAX_INT


def capped(count: int) -> int:
    """Returns the nearest count that an Int can hold. A larger one would fail its field and those around it."""
    return max(0, min(count, GRAPHQL_MAX_INT))
