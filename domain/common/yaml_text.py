"""YAML read as a tree of text, so that nothing is guessed: `007` and `2027-03-31` stay as typed."""

import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import Node, ScalarNode
from ruamel.yaml.scanner import Scanner

DEPTH = 20

_ODD_SPACE = re.compile(r"(?:^ *|:)[\t\xa0]", re.M)


class BadYaml(Exception):
    def __init__(self, problem: str, line: int) -> None:
        super().__init__(problem)
        self.problem = problem
        self.line = line


class _Scanner(Scanner):
    """Refuses what lets a short text cost much time or memory."""

    def fetch_more_tokens(self) -> Any:
        if self.flow_level + len(self.indents) > DEPTH:
            raise BadYaml(f"it is nested more than {DEPTH} deep", self.reader.line + 1)
        return super().fetch_more_tokens()

    def fetch_alias(self) -> None:
        raise BadYaml("a value that starts with * must be in quotes", self.reader.line + 1)

    def fetch_anchor(self) -> None:
        raise BadYaml("a value that starts with & must be in quotes", self.reader.line + 1)

    def fetch_tag(self) -> None:
        raise BadYaml("a value that starts with ! must be in quotes", self.reader.line + 1)


def compose(text: str) -> Node | None:
    """Parses a text's one YAML document into nodes, or returns None if it is empty."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Scanner = _Scanner
    try:
        node: Node | None = yaml.compose(text)
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:  # the last three: odd escapes
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        if _ODD_SPACE.search("\n".join(text.split("\n")[max(line - 1, 0) : line + 1])):
            problem = "a tab or no-break space stands on this line or the last, where YAML needs plain spaces"
        raise BadYaml(problem, line + 1) from None
    return node


def scalar_kind(node: ScalarNode) -> str:
    """Returns the type that YAML takes a scalar for: null, bool, int, float, timestamp or str."""
    return str(node.tag).rpartition(":")[2]


def scalar_text(node: ScalarNode) -> str:
    """Returns a scalar's text in a form that can be stored.

    An emoji that was escaped as two halves, as in JSON, is joined. A lone half or a NUL is replaced.
    """
    text: str = node.value
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "\ufffd")
