"""The schema. `python -m resolvers.schema > schema.graphql` writes it out."""

import pkgutil
from importlib import import_module

import strawberry

import resolvers

_TOPICS = [
    import_module(module.name)
    for module in pkgutil.walk_packages(resolvers.__path__, "resolvers.")
    if not module.name.startswith(("resolvers.schema", "resolvers.execution"))
]


def _root(name: str, description: str) -> type:
    """Builds Query, Mutation or Subscription from the classes of that name in the topics' modules."""
    shares = tuple(getattr(topic, name) for topic in _TOPICS if hasattr(topic, name))
    return strawberry.type(type(name, shares, {}), description=description)


schema = strawberry.Schema(
    _root(
        "Query", "Every request needs a token. What the caller may not see is null, as if it did not exist."
    ),
    _root(
        "Mutation",
        "Each takes one input, and returns expected failures as userErrors. An input names a deal, playbook, agent or "
        "event as `dealId`, `playbookId`, `agentId` or `eventId`, and anything else that it acts on as `id`.",
    ),
    _root("Subscription", "Over graphql-transport-ws or server-sent events."),
)
# Run operations through resolvers.execution, which adds the limits and the masking.
graphql_schema = schema._schema

if __name__ == "__main__":
    print(schema.as_str())
