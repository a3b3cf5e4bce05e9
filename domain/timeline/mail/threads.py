"""Tells a reply's own words from its history by comparing it with the earlier messages of its thread.

Marks and introductions are only conventions, and every mail program has its own. The earlier message is proof.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from domain.people.people import Person
from domain.timeline.events import Event, Passage
from domain.timeline.mail.names import Participants
from domain.timeline.mail.repeats import Repeat, Words, find_repeats
from domain.timeline.mail.replies import Body, may_answer_in_history, split_body
from domain.timeline.mail.signatures import own_words, without_signatures

NEAREST = 3  # how many of the earlier messages are compared. Each of them holds the history before it.
_FEWEST_WORDS = 5  # anyone may write a shorter sentence again
_INTRODUCTION_LINES = 12
_LIST_MARK = re.compile(r"^\W*(?:\d\d?[.)]|[a-z][.)]|o)?\W*$")
_ENDS_A_SENTENCE = re.compile(r"[^\W\d]{4}[.?!]$")


class Mail:
    """A stored message with its whole text. What is worked out from it is kept for the next reply."""

    def __init__(self, event: Event, original: str | None) -> None:
        self.event = event
        self.text = original or "\n\n".join(passage.text for passage in event.passages)
        self.author = next(iter([*(one.author for one in event.passages), *event.participants]), Person())

    @cached_property
    def said(self) -> Words:
        return Words("\n\n".join(passage.text for passage in self.event.passages))

    @cached_property
    def whole(self) -> Words:
        return Words(self.text)


def with_own_words(reply: Mail, earlier: Sequence[Mail], parent: Mail | None) -> Event:
    """Gives the reply without what repeats others' `earlier` messages, and with its inline answers.

    Only the `parent`, which it answers directly, shows what is an inline answer: against an older message,
    the answers of everyone in between would look the same.
    """
    event, author = reply.event, reply.author
    lines, subject = reply.text.split("\n"), event.subject or ""
    body = split_body(lines, subject, Participants(event.participants, author))
    if body.forward or len(event.passages) > 1:
        return event
    history = Words("\n".join(body.history))
    if parent and body.is_doubtful and not any(_first_repeat(history, one) for one in earlier):
        # The name and the date were the sender's own words, such as a proposed meeting.
        body = split_body(lines, subject)
        history = Words("\n".join(body.history))
    elif not body.history and not _repeats_any(body, author, earlier):
        return event

    text = "\n".join(body.own)
    for mail in earlier:
        if not mail.author.is_same(author):
            text = _without_repeats(text, mail)
    text = own_words(text.split("\n"), author)
    answers = list(_inline_answers(history, parent, author, text)) if parent and history else []
    text = "\n\n".join(filter(None, [text, *answers]))
    return replace(event, passages=(Passage(author, text),) if text else ())


def _repeats_any(body: Body, author: Person, earlier: Sequence[Mail]) -> bool:
    words = Words("\n".join(body.own))
    return any(_first_repeat(words, mail) for mail in earlier if not mail.author.is_same(author))


def _first_repeat(words: Words, mail: Mail) -> Repeat | None:
    """Finds the first repeat of what the mail's author said that is too long to be chance."""
    fewest = max(min(_FEWEST_WORDS, len(mail.said)), 3)
    return next((one for one in find_repeats(words, mail.said) if one.length >= fewest), None)


def _without_repeats(text: str, mail: Mail) -> str:
    """Takes out the mail, with its signature and its own history, and keeps what is written in between."""
    words = Words(text)
    first = _first_repeat(words, mail)
    if first is None:
        return text
    start = next((one.start for one in _leading_up_to(first, find_repeats(words, mail.said))), first.start)
    rest = Words(text[words.cut_before(start) :])
    repeats = find_repeats(rest, mail.whole)
    pieces = [_without_introduction(words.slice(0, start), mail.author)]
    pieces += [_above_signature(answer, mail.author) for _, answer in _insertions(rest, repeats, mail.whole)]
    return "\n\n".join(pieces)


def _leading_up_to(first: Repeat, repeats: list[Repeat]) -> list[Repeat]:
    """Lists the short repeats, such as a greeting, that come before the first long one in both texts."""
    return [one for one in repeats if one.end <= first.start and one.source_end <= first.source_start]


def _without_introduction(text: str, author: Person) -> str:
    """Takes off the last lines, if they name the author of the history that follows and are not sentences."""
    lines, named = text.rstrip().split("\n"), Participants([author])
    end = len(lines)
    for index in reversed(range(max(end - _INTRODUCTION_LINES, 0), end)):
        line = lines[index].strip()
        if _ENDS_A_SENTENCE.search(line) and ":" not in line:
            break
        if named.find(line) and not line.endswith(","):
            end = index
            break
    return "\n".join(lines[:end])


def _inline_answers(history: Words, parent: Mail, author: Person, above: str) -> Iterator[str]:
    """Gives what the author typed into the history, under the words `above` it."""
    said, whole = parent.said, parent.whole
    is_announced, has_answered = may_answer_in_history(above), False
    last_words = said.folded[-3:]
    for repeat, inserted in _insertions(history, find_repeats(history, whole), whole):
        before = whole.folded[max(repeat.source_end - 3, 0) : repeat.source_end]
        is_last = before == last_words
        is_among_own_words = not is_last and (
            tuple(before) in said.places or before == said.folded[: len(before)]
        )
        # Under a message, its sender's mail server may have added a signature or an advertisement.
        is_expected = is_announced or (is_last and (has_answered or said.text.endswith(("?", "？"))))
        body = split_body(inserted.split("\n"), "Re:", Participants(parent.event.participants))
        answer = own_words(_above_signature("\n".join(body.own), parent.author).split("\n"), author)
        if answer and (is_among_own_words or is_expected):
            has_answered = True
            yield answer
        if body.history or body.forward:
            return  # an older message starts here, and the parent does not hold it


def _insertions(words: Words, repeats: list[Repeat], source: Words) -> Iterator[tuple[Repeat, str]]:
    """Gives each repeat with the new text that follows it. Sentences that were only altered are not new."""
    for repeat, following in pairwise([*repeats, Repeat(len(words), len(words), len(source))]):
        start, end = repeat.end, following.start
        if start == end:
            continue
        reach = min(following.source_start, repeat.source_end + 2 * (end - start) + 20)
        passed_over = source.folded[repeat.source_end : reach]
        known_words, known_pairs = set(passed_over), set(pairwise(passed_over))
        # Where about as much is missing as is new, even words in another order are the source's.
        is_replaced = len(passed_over) <= end - start + 2
        breaks = [start, *filter(words.breaks_before, range(start + 1, end)), end]
        new = []
        for first, last in pairwise(breaks):
            sentence = words.folded[first:last]
            if not (
                _mostly_in(pairwise(sentence), known_pairs)
                or (is_replaced and _mostly_in(sentence, known_words))
            ):
                new.append(words.slice(first, last))
        lines = "".join(new).split("\n")
        yield repeat, "\n".join("" if _LIST_MARK.match(line) else line.strip() for line in lines)


def _mostly_in(items: Iterable[object], known: Container[object]) -> bool:
    found = [item in known for item in items]
    return 2 * sum(found) > len(found)


def _above_signature(text: str, signer: Person) -> str:
    """Cuts text that stands inside someone's message where their signature starts."""
    lines, named = without_signatures(text.split("\n"), signer), Participants([signer])
    cards = (
        at for at, line in enumerate(lines) if named.find(line) and not line.endswith((".", "?", "!", ","))
    )
    return "\n".join(lines[: next(cards, len(lines))])
