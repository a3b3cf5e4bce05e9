"""A name means one thing, and a lookup names real columns."""

import ast
import inspect
from collections import defaultdict
from typing import get_args, get_type_hints

from domain.services.ports.store import Reader
from persistence import tables  # noqa: F401 (it fills MAPPED)
from persistence.engine.mapping import MAPPED
from resolvers.schema import graphql_schema
from tests.support.processes import ROOT


def test_no_class_name_is_defined_twice():
    """A GraphQL type may share the name of the record that it shows."""
    places = defaultdict(list)
    for package in ("app", "domain", "persistence", "resolvers"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.parse(path.read_text(encoding="utf-8")).body:
                if isinstance(node, ast.ClassDef) and not (
                    package == "resolvers" and node.name in graphql_schema.type_map
                ):
                    places[node.name].append(str(path.relative_to(ROOT)))
    assert len(places) > 100
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_every_finder_looks_up_by_columns_of_its_table():
    finders = [hint for hint in get_type_hints(Reader).values() if hint.__name__.endswith("Finder")]
    assert finders
    for finder in finders:
        [kind] = get_args(get_type_hints(finder.find)["return"])
        names = set(inspect.signature(finder.find).parameters) - {"self"}
        assert names <= set(MAPPED[kind].table.c.keys()), finder
