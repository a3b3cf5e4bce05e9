"""Sends a file to its reader. Each is imported when first needed, since their libraries are slow to load."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import PureWindowsPath
from typing import BinaryIO
from zoneinfo import ZoneInfo

from app.formats.reading import MOST_BYTES, decode, guarded
from domain.common.errors import Invalid
from domain.common.text import check_size, storable
from domain.imports.imports import ReadOptions, ReadOutcome

_TEXT = {".txt", ".text", ".md", ".markdown", ".vtt", ".srt"}
_CALENDAR = {".ics", ".ical", ".vcs"}
_MBOX = {".mbox", ".mbx"}
EXTENSIONS = frozenset({".eml", ".msg", ".docx", *_TEXT, *_CALENDAR, *_MBOX})

_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_ENVELOPE = re.compile(r"From \S+ .*\d:\d\d.*\n(?:[\w-]+:|\r?\n)")
_HEADERS = re.compile(r"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_TRANSPORT_HEADER = re.compile(r"^(message-id|received|mime-version|return-path|delivered-to):", re.I | re.M)
_SENDER_HEADER = re.compile(r"^from:.*@", re.I | re.M)
_ADVICE = {
    ".pst": "Outlook's .pst format is not read. Convert it to mbox, for example with readpst.",
    ".doc": "Word's old .doc format is not read. Save it as .docx.",
    ".pdf": "PDF is not read. Export the text as .txt or .docx.",
    **dict.fromkeys(
        (".rtf", ".odt", ".pages"), "This kind of document is not read. Save it as .docx or .txt."
    ),
    **dict.fromkeys(
        (".html", ".htm", ".mht"), "A web page is not read. Save a mail as .eml, and other text as .txt."
    ),
    **dict.fromkeys(
        (".xls", ".xlsb", ".xlsm", ".ods", ".numbers"),
        "This kind of spreadsheet is not read. Save it as .xlsx or CSV.",
    ),
    **dict.fromkeys(
        (".7z", ".rar", ".tar", ".tgz", ".gz"),
        "Only .zip archives are read. Unpack this one and import the folder.",
    ),
    **dict.fromkeys(
        (".ost", ".olm"), "This mailbox format is not read. Convert it to mbox, or save its mail as .eml."
    ),
    **dict.fromkeys(
        (".mp3", ".mp4", ".m4a", ".wav", ".mov", ".webm"),
        "This is a recording. Import its transcript, saved as .vtt or .txt.",
    ),
}


def read_events(filename: str, stream: BinaryIO, options: ReadOptions) -> Iterator[ReadOutcome]:
    """Yields everything in a file, in its order. Bad input gives an ImportProblem and never raises."""
    filename = storable(filename)
    return guarded(filename, _read(filename, stream, options))


def _read(filename: str, stream: BinaryIO, options: ReadOptions) -> Iterator[ReadOutcome]:
    path = PureWindowsPath(filename)  # which takes either kind of slash
    extension = path.suffix.lower()
    if extension in _ADVICE:
        raise Invalid(_ADVICE[extension])
    if extension == ".msg":
        from app.formats.outlook import read_msg

        yield from read_msg(filename, _whole(b"", stream), options)
        return
    head = stream.read(16_384) + stream.readline(16_384)
    if head.startswith(_UTF_16):
        head = decode(_whole(head, stream)).encode()
    if b"\r" in head and b"\n" not in head and not head.startswith(b"PK"):  # a classic Mac's line ends
        head = _whole(head, stream).replace(b"\r", b"\n")
    head = head.removeprefix(codecs.BOM_UTF8).lstrip()
    if not head:
        raise Invalid("The file is empty.")
    start = head[:32_768].decode("latin-1")

    if _ENVELOPE.match(start) or (extension in _MBOX and start.startswith("From ")):
        from app.formats.mbox import read_mbox

        lines = chain(BytesIO(head), iter(partial(stream.readline, 1 << 20), b""))
        yield from read_mbox(filename, lines, options)
    elif extension in _CALENDAR or start[:15].upper() == "BEGIN:VCALENDAR":
        from app.formats.calendar import read_calendar

        yield from read_calendar(filename, decode(_whole(head, stream)), options)
    elif extension in {".eml", *_MBOX} or _is_mail(start, extension):
        from app.formats.mail import read_mail

        yield from read_mail(filename, _whole(head, stream), options)
    elif extension == ".json" or (options.pasted and _JSON.match(start)):
        from app.formats.documents import read_json

        yield from read_json(filename, decode(_whole(head, stream)), options)
    elif options.pasted:
        yield from _read_pasted(filename, decode(_whole(head, stream)), options)
    elif extension == ".docx" or (start.startswith("PK\x03\x04") and "word/" in start):
        from app.formats.documents import read_text
        from app.formats.word import word_text

        yield read_text(filename, word_text(_whole(head, stream)), options)
    elif extension in _TEXT or start.startswith("WEBVTT") or (not extension and " --> " in start[:100]):
        from app.formats.documents import read_text

        if start.count("\0") * 20 > len(start):
            raise Invalid("The file holds binary data, not text. Save it as UTF-8 text.")
        yield read_text(filename, decode(_whole(head, stream)), options)
    else:
        raise Invalid(
            "This is not mail, a call, a note or a calendar in a form that is read. "
            "Save mail as .eml or .mbox, a call as .vtt, .srt, .docx or .txt, "
            "a note as .txt, .md or .docx, a calendar as .ics, and deals as .csv or .xlsx."
        )


def _read_pasted(name: str, text: str, options: ReadOptions) -> Iterator[ReadOutcome]:
    from app.formats.documents import read_text
    from app.formats.mail import read_mail
    from app.formats.pasted_mail import pasted_message

    if message := pasted_message(text, ZoneInfo(options.timezone), options.at is not None):
        yield from read_mail(name, message, options)
    else:
        yield read_text(name, text, options)


def _is_mail(start: str, extension: str) -> bool:
    headers = _HEADERS.match(start)
    if not headers:
        return False
    return bool(_TRANSPORT_HEADER.search(headers[0])) or (
        extension not in _TEXT and bool(_SENDER_HEADER.search(headers[0]))
    )


def _whole(head: bytes, stream: BinaryIO) -> bytes:
    data = head + stream.read(MOST_BYTES)
    check_size(len(data), MOST_BYTES, "The file")
    return data
