"""Reads a mailbox, with one message in memory at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from app.formats.mail import read_mail
from app.formats.reading import MOST_BYTES, guarded
from domain.imports.imports import ReadOptions, ReadOutcome

# Not every program escapes a sentence that starts with "From ", so the line must also look like an envelope.
_ENVELOPE = re.compile(
    rb"From \S* +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d"
    rb"[-+:\w ()]{0,40}\s*$"
    rb"|From (?:\S{1,200}@\S{1,200}|-|MAILER-DAEMON)\s*$"
)
_FIRST_HEADER = re.compile(
    rb"(?:return-path|received|delivered-to|message-id|mime-version|content-type|x-[\w-]+): |from: .*@", re.I
)
_ESCAPED = re.compile(rb"^>(>*From )", re.M)


def read_mbox(filename: str, lines: Iterable[bytes], options: ReadOptions) -> Iterator[ReadOutcome]:
    for count, (line_number, data) in enumerate(_messages(lines), 1):
        location = f"{filename}, message {count} (line {line_number})"
        yield from guarded(location, read_mail(location, data, options))


def _messages(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    message, first = bytearray(), 1
    for number, (line, following) in enumerate(pairwise(chain(lines, [b""])), 1):
        if (
            line.startswith(b"From ")
            and message
            and (_ENVELOPE.match(line) or _FIRST_HEADER.match(following))
        ):
            yield first, _unescaped(message)
            message, first = bytearray(), number
        if len(message) <= MOST_BYTES:  # past that it is refused anyway
            message += line
    yield first, _unescaped(message)


def _unescaped(message: bytearray) -> bytes:
    is_whole = len(message) <= MOST_BYTES  # one that was cut must stay too large to pass
    return _ESCAPED.sub(rb"\1", bytes(message)) if is_whole and b">From " in message else bytes(message)
