"""Cutting a passage into sentences, and a sentence into words that a phrase can match."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.engines.local.quantities import MONTHS, NUMBER_WORDS, WEEKDAYS
from domain.common.caches import sized_cache
from domain.common.limits import MB
from domain.timeline.quotes import FEWEST_WORDS

LONGEST = 600  # characters; speech without punctuation is cut into pieces of this size

# A line that ends in mid-sentence was only wrapped.
_BREAK = re.compile(
    r"(?<!\b[DM]r)(?<!\bMs)(?<!\bMrs)(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bapprox)(?<!\b[A-Z])(?<!\.\.)"
    r"[.!?]{1,3}(?<!\.\.)[\"”’')]?(?=\s)(?!\s{1,3}\d\d?(?:st|nd|rd|th)\b)"
    r"|(?<![^\n]{55}[\w,])\n(?![a-z])|\n(?=[ \t\r]{0,8}(?:\n|[-*•>]|\d\d?[.)] ))"
)
_POSTSCRIPT = re.compile(r"^P\.?S\b", re.M | re.I)
_BULLET = re.compile(r"\s*(?:[-*•]\s+|\d\d?[.)]\s+)?")
_WORD = re.compile(r"[$€£₹%]|\bper cent\b|\d+(?:[.,]\d+)*(?:st|nd|rd|th)?|[^\W\d_][^\W_]*(?:['’][^\W\d_]+)?")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e|ly)$")
_CLAUSE_END = re.compile(r"[,;:—–(]| - ")

_SHORT = {"ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would", "s": "is"}
_WHOLE = {"can't": "can not", "cannot": "can not", "won't": "will not", "let's": "let us"}
_WHOLE |= {"gonna": "going to", "wanna": "want to", "gotta": "got to", "%": "percent", "per cent": "percent"}
_FILLERS = frozenset(("um", "uh", "er", "erm", "uhm", "hmm"))
_IRREGULAR = (
    "be:is,are,was,were,am,been,being have:has,had do:does,did,done go:went,gone get:got,gotten take:took,"
    "taken make:made lose:lost spend:spent pay:paid send:sent tell:told say:said bring:brought build:built "
    "buy:bought choose:chose,chosen give:gave,given hold:held keep:kept leave:left meet:met run:ran see:saw,"
    "seen sell:sold speak:spoke,spoken write:wrote,written come:came fall:fell,fallen find:found sit:sat "
    "break:broke,broken freeze:froze,frozen win:won fight:fought eat:ate,eaten stick:stuck know:knew,known"
)
BASE = {form: entry.split(":")[0] for entry in _IRREGULAR.split() for form in entry.split(":")[1].split(",")}
_KINDS = {
    "<number>": {*NUMBER_WORDS, "hundred", "thousand", "million", "dozen", "half", "hundreds", "thousands"}
    - {"one"},
    "<money>": {"$", "€", "£", "₹", "dollars", "euros", "pounds", "usd", "eur", "gbp", "chf", "grand", "k"},
    "<date>": {*MONTHS, *WEEKDAYS, "q1", "q2", "q3", "q4", "jan", "feb", "aug", "sept", "oct", "nov", "dec"}
    - {"may"},
}
KINDS = (*_KINDS, "<name>", "<outsider>")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set(
    "i we you he she it they me us him them this that these those the a an my our your his her their its there "
    "here what who which when where why how and but so or if as at by for from in of on to with about after "
    "before because since until once while though although also then now yes no not yeah okay ok well just "
    "please let can could will would should may might must do does did have has had be is are was were am been "
    "all any both each every some most many much more other another one nobody nothing everyone everything "
    "someone something anything anyone whatever whoever last next first still only even than very too into "
    "between without over under up out"
)
# These open a sentence with a capital, and are no names.
_NO_NAMES = FUNCTION_WORDS | word_set(
    "right sure thanks thank sorry hi hello dear good great two three second today tomorrow maybe perhaps look "
    "send see given oh legal procurement finance"
)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    words: tuple[frozenset[str], ...]  # for each word, every spelling and kind that matches it
    offsets: tuple[int, ...]  # of each word in the text
    clauses: tuple[int, ...]  # the number of each word's clause
    places: dict[str, list[int]]  # where each spelling and kind occurs


def without_signature(text: str, author: str | None) -> str:
    """Cuts a text at the line where its author signs off, but keeps a postscript."""
    names = (author or "").casefold().split()
    at = 0
    for line in text.splitlines(keepends=True):
        words = line.casefold().replace(",", " ").strip("-–— \r\n").split()
        signed = 0 < len(words) <= len(names) and all(word in names for word in words)
        if signed and at > 0:
            postscript = _POSTSCRIPT.search(text, at)
            return text[:at] + (f"\n{text[postscript.start() :]}" if postscript else "")
        at += len(line)
    return text


def split(text: str) -> Iterator[str]:
    """Yields a text's sentences, each on one line but otherwise as written, so that it can be quoted."""
    text = text.replace("\r\n", "\n")
    start = 0
    for end in [*(match.end() for match in _BREAK.finditer(text)), len(text)]:
        while start < end:
            stop = end if end - start <= LONGEST else text.rfind(" ", start, start + LONGEST) + 1
            stop = stop if stop > start else start + LONGEST
            piece = " ".join(_BULLET.sub("", text[start:stop], count=1).split())
            start = stop
            if piece and not piece.startswith(">"):  # quoted mail is someone else's words
                yield piece


def is_quotable(text: str) -> bool:
    return sum(any(map(str.isalnum, word)) for word in text.split(maxsplit=20)) >= FEWEST_WORDS


def parse(text: str, insiders: frozenset[str] = frozenset()) -> Sentence:
    """Cuts a sentence into words. A name that is not among the `insiders` is also an <outsider>."""
    words: list[frozenset[str]] = []
    offsets: list[int] = []
    clauses: list[int] = []
    places: dict[str, list[int]] = {}
    clause = end = 0
    for match in _WORD.finditer(text):
        start = match.start()
        if start - end > 1 and _CLAUSE_END.search(text, end, start):
            clause += 1
        end = match.end()
        for spellings in keys(match[0], not words):
            if "<name>" in spellings and insiders.isdisjoint(spellings):
                spellings |= {"<outsider>"}
            for key in spellings:
                places.setdefault(key, []).append(len(words))
            words.append(spellings)
            offsets.append(start)
            clauses.append(clause)
    return Sentence(text, tuple(words), tuple(offsets), tuple(clauses), places)


def plain_words(text: str) -> list[str]:
    """Lists a text's words in lower case, with contractions written out."""
    return [word for written in _WORD.findall(text) for word in expanded(written)]


def stem(word: str) -> str:
    return _ENDING.sub("", BASE.get(word, word))


def expanded(written: str) -> list[str]:
    """Returns the words that a written word stands for: two for "can't", and none for "um"."""
    word = written.casefold().replace("’", "'")
    if word in _WHOLE:
        return _WHOLE[word].split()
    if word.endswith("n't"):
        return [*word[:-3].split(), "not"]  # a transcript may write "do n't"
    head, _, tail = word.partition("'")
    if tail in _SHORT:
        return [head, _SHORT[tail]]
    return [] if word in _FILLERS else [word]


@sized_cache(16 * MB)
def keys(written: str, first: bool) -> tuple[frozenset[str], ...]:
    """Returns every spelling and kind that matches a written word, for each word that it expands to."""
    result: list[frozenset[str]] = []
    for word in expanded(written):
        found = {word, BASE.get(word, word), *_bases(word)}
        found.update(kind for kind, members in _KINDS.items() if word in members)
        if word[0].isdigit():
            is_date = word[-1].isalpha() or re.fullmatch(r"20[2-4]\d", word)
            found.add("<date>" if is_date else "<number>")
        elif written == "May" and not first:
            found.add("<date>")
        elif not result and "<date>" not in found and _is_name(written, word, first):
            found.add("<name>")
        result.append(frozenset(found))
    return tuple(result)


def _is_name(written: str, word: str, first: bool) -> bool:
    capitalised = written[0].isupper() and not written.isupper() and word not in _NO_NAMES
    return capitalised and not (first and (word in BASE or word.endswith(("ing", "ly", "ed"))))


def _bases(word: str) -> Iterator[str]:
    """Yields the words that this one could be an inflection of. A guess that is no word matches nothing."""
    for suffix in ("s", "es", "ed", "ing"):
        if word.endswith(suffix) and len(stem := word.removesuffix(suffix)) >= 2:
            if len(stem) > 2 and stem not in ("not", "new", "the"):
                yield stem
            if suffix != "s":
                yield stem[:-1] + "y" if stem[-1] == "i" else stem + "e"
                if stem[-1] == stem[-2]:
                    yield stem[:-1]
