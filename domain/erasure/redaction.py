"""Cutting stretches out of a text, whatever their case, accents or escapes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

# Round brackets, since square ones would start a list in a document's YAML header.
ERASED = "(erased)"
REMOVED = "(removed)"

Span = tuple[int, int]

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese: each character is a word
_LETTER = rf"[^\W_{_UNSPACED}]|[\u0300-\u036f]|\\u[0-9a-fA-F]{{4}}"
_WORD = re.compile(rf"\\[nrt]|&[a-z]{{2,4}};|%[24][0-9A-F]|([{_UNSPACED}]|(?:{_LETTER})+)")
_ESCAPE = re.compile(r"\\+u([0-9a-fA-F]{4})")
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


class Word(NamedTuple):
    plain: str
    start: int
    end: int


Finder = Callable[[str, Sequence[Word]], Iterable[Span]]


def plain(text: str) -> str:
    """Returns the text in lower case, without accents, and with JSON's escapes of letters resolved."""
    if "\\u" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_STROKES)


def words_in(text: str) -> list[Word]:
    return [Word(plain(match[1]), *match.span()) for match in _WORD.finditer(text) if match[1]]


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(word.plain for word in words_in(text))


class Redactor:
    """Replaces what its finders find with a mark. It remembers each text, as a log holds many copies."""

    def __init__(self, mark: str, *finders: Finder) -> None:
        self.mark, self._finders = mark, finders
        self._spans: dict[str, list[Span]] = {}

    def spans(self, text: str) -> list[Span]:
        """Returns the stretches to cut out, in order. Those that touch or overlap are joined."""
        if text not in self._spans:
            words = words_in(text)
            joined: list[Span] = []
            for start, end in sorted(span for find in self._finders for span in find(text, words)):
                if joined and text[joined[-1][1] : start] in ("", " "):
                    joined[-1] = joined[-1][0], max(end, joined[-1][1])
                else:
                    joined.append((start, end))
            self._spans[text] = joined
        return self._spans[text]

    def redacted(self, text: str) -> str:
        kept, at = [], 0
        for start, end in self.spans(text):
            kept.append(text[at:start])
            at = end
        return self.mark.join([*kept, text[at:]])

    def moved(self, text: str, span: Span) -> Span:
        """Returns where a stretch of the text lies once that is redacted. It takes in any mark that it touches."""
        start, end = span
        for cut_start, cut_end in self.spans(text):
            if cut_start < end and start < cut_end:
                start, end = min(start, cut_start), max(end, cut_end)

        def shifted(offset: int) -> int:
            return offset + sum(len(self.mark) - (b - a) for a, b in self.spans(text) if b <= offset)

        return shifted(start), shifted(end)
