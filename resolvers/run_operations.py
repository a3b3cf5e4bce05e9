"""Reading runs."""

import strawberry

from resolvers.base import resolver
from resolvers.context import Info
from resolvers.runs import Run, run_by_id


@strawberry.type
class Query:
    @resolver
    async def run(self, info: Info, id: strawberry.ID) -> Run | None:
        """A run that the caller may read."""
        return await run_by_id(info.context, id)
