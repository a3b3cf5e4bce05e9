"""Tells a reply's own words from its history by comparing it with the earlier messages of its thread.

Marks and introductions are only conventions, and every mail program has its own. The earlier message is proof.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from domain.common.limits import Limits
from domain.people.people import Person
from domain.timeline.events import Event, Passage
from domain.timeline.mail.names import Participants
from domain.timeline.mail.repeats import Repeat, Words, find_repeats
from domain.timeline.mail.replies import Body, may_answer_in_history, split_body
from domain.timeline.mail.signatures import own_words, without_signatures

_FEWEST_WORDS = 5  # anyone may write a shorter sentence again
_INTRODUCTION_LINES = 12
_QUESTION_MARKS = ("?", "？")
_LIST_MARK = re.compile(r"\W*+(?:\d\d?[.)]|[a-z][.)]|o)?\W*+$")
_ENDS_A_SENTENCE = re.compile(r"[^\W\d]{4}[.?!]$")


class Mail:
    """A stored message with its whole text."""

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

    @cached_property
    def phrases(self) -> set[tuple[str, ...]]:
        return set(self.said.rows(_FEWEST_WORDS))

    @cached_property
    def squeezed(self) -> str:
        return _squeezed(self.text)


def compared_ids(reply: Event) -> list[str]:
    """Lists the messages to compare a reply with: the last two, which hold the history, and the first."""
    return list(dict.fromkeys([*reversed(reply.replies_to[-2:]), *reply.replies_to[:1]]))


def mended_replies(
    replies: Iterable[Event], events: Iterable[Event], originals: Mapping[str, str], limits: Limits
) -> Iterator[tuple[Event, Event]]:
    """Gives each reply that the other events on its deal change, as before and after.

    `events` holds the replies too. Passages that a client gave, with no original text beside them, stay as they are.
    """
    mails = {(event.deal_id, event.external_id): Mail(event, originals.get(event.id)) for event in events}
    for reply in sorted(replies, key=lambda event: (event.occurred_at, len(event.replies_to))):
        found = [mails.get((reply.deal_id, id)) for id in compared_ids(reply)]
        key, original = (reply.deal_id, reply.external_id), originals.get(reply.id)
        # An original that was cut to fit may lack some of the sender's words.
        if (
            not (any(found) and original and reply.external_id)
            or len(original.encode()) > limits.event_bytes - 4
        ):
            continue
        mended = with_own_words(mails[key], [mail for mail in found if mail], parent=found[0])
        if mended.passages != reply.passages:
            mails[key] = Mail(mended, original)
            yield reply, mended


def with_own_words(reply: Mail, earlier: Sequence[Mail], parent: Mail | None) -> Event:
    """Gives the reply without what repeats others' `earlier` messages, and with its inline answers.

    Only the `parent`, which it answers directly, shows what is an inline answer: against an older message,
    the answers of everyone in between would look the same.
    """
    event, author = reply.event, reply.author
    by_others = [mail for mail in earlier if not mail.author.is_same(author)]
    # Most replies are plain, and these two checks cost far less than the comparison.
    if not any(_may_repeat(reply, mail) for mail in by_others) and (not parent or _is_intact(parent, reply)):
        return event
    lines, subject = reply.text.split("\n"), event.subject or ""
    body = split_body(lines, subject, Participants(event.participants, author))
    if body.forward or len(event.passages) > 1:
        return event
    is_misread = parent and _is_misread(body, reply, parent, earlier)
    if is_misread:
        body = split_body(lines, subject)

    text = "\n".join(body.own)
    for mail in by_others:
        text = _without_repeats(text, reply, mail)
    if text == "\n".join(body.own) and not is_misread and not (parent and body.history):
        return event
    text = own_words(text.split("\n"), author)
    answers = list(_inline_answers(body.history, parent, author, text)) if parent and body.history else []
    text = "\n\n".join(filter(None, [text, *answers]))
    return replace(event, passages=(Passage(author, text),) if text else ())


def _may_repeat(reply: Mail, mail: Mail) -> bool:
    """Tells whether a reply's words hold the opening of a mail, or five of its words in a row."""
    opening = tuple(mail.said.folded[:2])
    return opening in reply.said.rows(len(opening)) or not mail.phrases.isdisjoint(reply.phrases)


def _is_intact(parent: Mail, reply: Mail) -> bool:
    """Tells whether a reply holds its parent with nothing typed into it."""
    if reply.squeezed.endswith(parent.squeezed):
        return True
    may_answer_below = parent.said.text.endswith(_QUESTION_MARKS) or may_answer_in_history(reply.said.text)
    return not may_answer_below and _squeezed(parent.said.text) in reply.squeezed


def _squeezed(text: str) -> str:
    return "".join(text.replace(">", "").split())


def _is_misread(body: Body, reply: Mail, parent: Mail, earlier: Sequence[Mail]) -> bool:
    """Tells whether a name and a date, such as a proposed meeting, were taken for the start of history."""
    if not body.is_doubtful or len(parent.said) < _FEWEST_WORDS:
        return False
    history = Words("\n".join(body.history))
    return not any(_first_repeat(history, reply, mail) for mail in earlier)


def _first_repeat(words: Words, reply: Mail, mail: Mail) -> Repeat | None:
    """Finds where some of the reply's words start to repeat what the mail's author said, beyond chance."""
    repeats = find_repeats(words, mail.said)
    if long := next((one for one in repeats if one.length >= _FEWEST_WORDS), None):
        # A greeting may stand apart from it.
        return next(one for one in repeats if one is long or one.source_end <= long.source_start)
    opening = next((one for one in repeats if one.source_start == 0), None)
    return opening if opening and _only_quotes(reply, mail, mail.said.folded[: opening.length]) else None


def _only_quotes(reply: Mail, mail: Mail, opening: list[str]) -> bool:
    """Tells whether an opening as short as "Thank you" stands in the reply only as the start of its history."""

    def count(words: Words) -> int:
        return sum(words.folded[at : at + len(opening)] == opening for at in range(len(words)))

    fewest = max(3, min(_FEWEST_WORDS, len(mail.whole)))
    copies = find_repeats(reply.whole, mail.whole)
    is_copied = any(one.source_start == 0 and one.length >= fewest for one in copies)
    return is_copied and count(reply.whole) <= count(mail.whole)


def _without_repeats(text: str, reply: Mail, mail: Mail) -> str:
    """Takes out the mail, with its signature and its own history, and keeps what is written in between."""
    words = Words(text)
    first = _first_repeat(words, reply, mail)
    if first is None:
        return text
    start = first.start
    rest = Words(text[words.cut_before(start) :])
    repeats = find_repeats(rest, mail.whole)
    pieces = [_without_introduction(words.slice(0, start), mail.author)]
    pieces += [_above_signature(answer, mail.author) for _, answer in _insertions(rest, repeats, mail.whole)]
    return "\n\n".join(pieces)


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


def _inline_answers(lines: Sequence[str], parent: Mail, author: Person, above: str) -> Iterator[str]:
    """Gives what the author typed into the history, under the words `above` it."""
    history, said, whole = Words("\n".join(lines)), parent.said, parent.whole
    is_announced, has_answered = may_answer_in_history(above), False
    last_words = said.folded[-3:]
    for repeat, inserted in _insertions(history, find_repeats(history, whole), whole):
        before = whole.folded[max(repeat.source_end - 3, 0) : repeat.source_end]
        is_last = before == last_words
        is_among_own_words = not is_last and (
            tuple(before) in said.places or before == said.folded[: len(before)]
        )
        # Under a message, its sender's mail server may have added a signature or an advertisement.
        is_expected = is_announced or (is_last and (has_answered or said.text.endswith(_QUESTION_MARKS)))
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
