"""The schema. `python -m resolvers.schema > schema.graphql` writes it out."""

import pkgutil
from collections.abc import AsyncIterator
from importlib import import_module

import strawberry
from graphql import GraphQLError
from strawberry.extensions import ParserCache, SchemaExtension, ValidationCache
from strawberry.types import ExecutionContext

import resolvers
from resolvers.masking import mask

_TOPICS = [
    import_module(f"resolvers.{module.name}")
    for module in pkgutil.iter_modules(resolvers.__path__)
    if module.name not in ("schema", "execution")
]


def _root(name: str, description: str) -> type:
    """Each topic's module may define its share of Query, Mutation and Subscription."""
    shares = tuple(getattr(topic, name) for topic in _TOPICS if hasattr(topic, name))
    return strawberry.type(type(name, shares, {}), description=description)


class _CheckSocketToken(SchemaExtension):
    async def on_execute(self) -> AsyncIterator[None]:
        context = self.execution_context.context
        if context.connection_params is not None:
            await context.check_token()
        yield


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        for error in errors:
            mask(error)


schema = _Schema(
    _root(
        "Query", "Every request needs a token. What the caller may not see is null, as if it did not exist."
    ),
    _root("Mutation", "Each takes one input, and returns expected failures as userErrors."),
    _root("Subscription", "Over graphql-transport-ws or server-sent events."),
    extensions=[ParserCache, ValidationCache, _CheckSocketToken],
)

if __name__ == "__main__":
    print(schema.as_str())
