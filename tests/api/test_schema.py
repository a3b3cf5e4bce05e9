"""The schema is the API's reference, so it must explain itself."""

from graphql import is_introspection_type, is_specified_scalar_type

from resolvers.schema import graphql_schema

TYPES = [
    type
    for type in graphql_schema.type_map.values()
    if not is_introspection_type(type) and not is_specified_scalar_type(type)
]


def test_every_type_field_and_input_field_is_described():
    described = {type.name: type.description for type in TYPES}
    for type in TYPES:
        described |= {f"{type.name}.{n}": f.description for n, f in getattr(type, "fields", {}).items()}
    # A dataclass with no docstring of its own gets its signature as one.
    assert [name for name, text in described.items() if not text or text.startswith(f"{name}(")] == []
    assert "Deal.name" in described and "CreateDealInput.name" in described


def test_ids_are_of_type_id():
    ids = {
        f"{t.name}.{n}": str(f.type) for t in TYPES for n, f in getattr(t, "fields", {}).items() if n == "id"
    }
    assert [name for name, type in ids.items() if type.rstrip("!") != "ID"] == []


def test_every_argument_is_described_unless_it_is_plain():
    arguments = [
        (f"{type.name}.{field_name}({name})", name, argument.description)
        for type in TYPES
        for field_name, field in getattr(type, "fields", {}).items()
        for name, argument in getattr(field, "args", {}).items()
    ]
    plain = ("input", "id", "dealId", "playbookId", "agentId", "path", "status")
    assert arguments and [place for place, name, text in arguments if not text and name not in plain] == []
