"""Recognises the people of a message where its text names them."""

import re
from collections.abc import Iterable
from functools import cached_property

from domain.people.people import Person, name_key

_ADDRESS_OR_WORD = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+|[^\W\d_]+")
_LONGEST_LINE = 400


class Participants:
    """The people of a message other than its author."""

    def __init__(self, people: Iterable[Person], author: Person | None = None) -> None:
        self._people, self._author = people, author

    def find(self, line: str) -> Person | None:
        """Gives the first of them whose address, or first and last name in either order, is in the line."""
        words = _words(line[:_LONGEST_LINE])
        for index, word in enumerate(words):
            keys = [word, *(frozenset((word, other)) for other in words[index + 1 : index + 3])]
            if found := next((self._by_key[key] for key in keys if key in self._by_key), None):
                return found
        return None

    def has_initials(self, label: str) -> bool:
        """Tells whether a quote mark such as `SL>` or `Sam>` stands for one of them, and not for the author."""
        label = label.casefold()
        return label in self._labels and label not in _short_names(self._author or Person())

    @cached_property
    def _others(self) -> list[Person]:
        return [one for one in self._people if not (self._author and one.is_same(self._author))]

    @cached_property
    def _by_key(self) -> dict[str | frozenset[str], Person]:
        keys: dict[str | frozenset[str], Person] = {one.email: one for one in self._others if one.email}
        for one in self._others:
            if len(name := _words(name_key(one.name or ""))) > 1:
                keys[frozenset((name[0], name[-1]))] = one
        return keys

    @cached_property
    def _labels(self) -> set[str]:
        return {label for one in self._others for label in _short_names(one)}


def _words(text: str) -> list[str]:
    words = _ADDRESS_OR_WORD.findall(text.casefold())
    return [word if word.isascii() else name_key(word) for word in words]


def _short_names(person: Person) -> set[str]:
    name = _words(name_key(person.name or ""))
    return {name[0], name[0][0] + name[-1][0], "".join(word[0] for word in name)} if name else set()
