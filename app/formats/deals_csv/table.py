"""A file as rows of cells, which can be read more than once."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from domain.common.errors import Invalid

SEPARATORS = ",;\t|"

_FORMULA = re.compile(r"'*([=+\-@＝＋－＠]|\d+\.0$)")
_WINDOWS = "windows-1252-where-not-utf-8"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS, _as_windows_text)


def escaped(text: str) -> str:
    """A spreadsheet shows this as text, where it might run `text` as a formula or take it for a number."""
    return f"'{text}" if _FORMULA.match(text) else text


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def rows_of(stream: BinaryIO, separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its number in a spreadsheet. Its cells are trimmed, or None if its quotes do not pair."""
    with _text(stream) as lines:
        reader = csv.reader(
            (line.replace("\0", "") for line in lines),
            delimiter=separator,
            skipinitialspace=True,
            strict=True,
        )
        number = 0
        while True:
            number += 1
            try:
                yield number, [cell.strip() for cell in next(reader)]
            except csv.Error:
                yield number, None
            except StopIteration:
                return


@contextmanager
def _text(stream: BinaryIO) -> Iterator[io.TextIOWrapper]:
    stream.seek(0)
    head = stream.read(65_536)
    stream.seek(0)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Invalid("This is a spreadsheet's own format. Save it as CSV.")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = io.TextIOWrapper(stream, "utf-16", "replace")
    elif head.count(0) * 20 > len(head):
        raise Invalid("The file holds binary data, not text. Save it as CSV in UTF-8.")
    else:
        _check_code_page(head)
        # Where rows end in CR, the program that saved the file put it into the cells too.
        newline = None if b"\r" in head.partition(b"\n")[0] else ""
        text = io.TextIOWrapper(stream, "utf-8-sig", _WINDOWS, newline)
    try:
        yield text
    finally:
        if not stream.closed:
            text.detach()  # or it would close the stream


def _check_code_page(head: bytes) -> None:
    """Any bytes pass for Windows-1252, so Cyrillic or Japanese would otherwise come in as nonsense."""
    lines = [line for line in head.splitlines() if "\ufffd" in line.decode(errors="replace")[:-1]]
    if any(re.search(rb"[\xc0-\xff]{4}|[\x81-\xff]{6}", line) for line in lines):
        raise Invalid("The text is not in UTF-8, UTF-16 or Windows-1252. Save it as CSV in UTF-8.")
