"""The GraphQL schema, a module per topic."""
