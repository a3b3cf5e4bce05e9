"""The one way to run an operation, from any entry point."""

from typing import Any

from resolvers.context import Context
from resolvers.schema import schema


async def run(context: Context, query: str, variables: dict[str, Any] | None = None) -> dict[str, Any]:
    """A query's or mutation's response, with `data`, `errors` or both, under the limits and masked."""
    result = await schema.execute(query, variables, context)
    errors = {"errors": [error.formatted for error in result.errors]} if result.errors else {}
    return {"data": result.data, **errors}
