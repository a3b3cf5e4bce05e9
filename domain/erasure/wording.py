"""Finding someone's wording where it was copied into other text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from domain.erasure.redaction import Span, Word, plain_words

RUN_WORDS = 5  # fewer in a row are often the same by chance
_SHORTEST_TEXT = 3  # as for a quote

_PASTED_WORDS = 8
_PASTED_LONG_WORDS = 3
_QUOTED = re.compile(r'^[ \t]*>.*$|"[^"\n]*"|“[^“”]*”|«[^«»]*»', re.MULTILINE)


class Wording:
    """Finds any five words in a row of the texts that were added, and the whole of any shorter one."""

    def __init__(self) -> None:
        self._runs: set[tuple[str, ...]] = set()
        self._lengths: set[int] = set()

    def add(
        self, texts: Iterable[str], shortest: int = _SHORTEST_TEXT, without: "Wording | None" = None
    ) -> None:
        for words in map(plain_words, set(texts)):
            if (length := min(len(words), RUN_WORDS)) >= shortest:
                self._lengths.add(length)
                self._runs.update(
                    run for run in _runs(words, length) if not (without and run in without._runs)
                )

    def discard(self, texts: Iterable[str]) -> None:
        """Leaves alone from now on whatever these texts say too."""
        for words in map(plain_words, set(texts) if self._runs else ()):
            for length in self._lengths:
                self._runs.difference_update(_runs(words, length))

    def find(self, _text: str, words: Sequence[Word]) -> Iterator[Span]:
        for first, last in self._stretches(words):
            yield words[first].start, words[last].end

    def find_pasted(self, text: str, words: Sequence[Word]) -> Iterator[Span]:
        """Finds only what is marked as a quotation, or too particular to be a common phrase.

        It is for other people's own passages, since two people may well write the same courtesy.
        """
        for first, last in self._stretches(words):
            start, end = words[first].start, words[last].end
            long_words = sum(len(one.plain) > 5 or one.plain.isdigit() for one in words[first : last + 1])
            is_particular = last - first + 1 >= _PASTED_WORDS and long_words >= _PASTED_LONG_WORDS
            line = text.rfind("\n", 0, start) + 1
            quotation = next((one for one in _QUOTED.finditer(text, line) if one.end() > start), None)
            if is_particular or (quotation and quotation.start() <= start):
                yield start, end

    def _stretches(self, words: Sequence[Word]) -> list[Span]:
        """Gives the indexes of the first and last word of each stretch of overlapping runs."""
        plain = tuple(word.plain for word in words)
        found = sorted(
            (at, at + length - 1)
            for length in self._lengths
            for at, run in enumerate(_runs(plain, length))
            if run in self._runs
        )
        stretches: list[Span] = []
        for first, last in found:
            if stretches and first <= stretches[-1][1]:
                stretches[-1] = stretches[-1][0], max(last, stretches[-1][1])
            else:
                stretches.append((first, last))
        return stretches


def _runs(words: tuple[str, ...], length: int) -> Iterator[tuple[str, ...]]:
    return (words[at : at + length] for at in range(len(words) - length + 1))
