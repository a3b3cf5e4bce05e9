"""Writes the sheets of an Excel workbook out as CSV, so that one reader serves both."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from decimal import Decimal
from tempfile import TemporaryFile
from typing import Any, BinaryIO
from zipfile import ZipFile

import openpyxl

from app.formats.deals_csv.cells import padded_decimals
from app.formats.deals_csv.table import escaped
from app.formats.reading import MOST_BYTES
from domain.common.errors import DomainError, Invalid
from domain.common.text import storable

_MOST_CELLS = 20_000_000  # with the empty ones, which cost a file nothing
_EXACT_DIGITS = 15  # that a spreadsheet keeps of a number
_TOO_LARGE = "The workbook is too large to read. Save it as CSV, which can be of any size."
_CURRENCY = re.compile(r'\[\$([^\]-]+)|"\s?([A-Z]{3}|[A-Z]{1,2}\$)\s?"|(?<!\[)([$€£¥₹])')

# The library warns of styles and extensions that it passes over, none of which bear on a cell's value.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def sheets_of(stream: BinaryIO) -> Iterator[tuple[str, BinaryIO]]:
    """Yields the title of each visible sheet, and its CSV, which can be read until the next is asked for."""
    try:
        with ZipFile(stream) as archive:
            if sum(item.file_size for item in archive.infolist()) > MOST_BYTES:
                raise Invalid(_TOO_LARGE)
        with closing(
            openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        ) as book:
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    with TemporaryFile() as table:
                        _write(sheet, table)
                        yield storable(sheet.title), table
    except DomainError:
        raise
    except Exception as error:  # the library raises many kinds on damaged input
        raise Invalid(
            "This is not an .xlsx workbook, or it is damaged. Save it as CSV, or again as .xlsx."
        ) from error


def _write(sheet: Any, table: BinaryIO) -> None:
    sheet.reset_dimensions()  # some programs state too few rows
    text = io.TextIOWrapper(table, "utf-8", "replace", newline="")
    writer, cells = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL), 0
    for row in sheet.iter_rows():
        cells += len(row) + 1
        if cells > _MOST_CELLS:
            raise Invalid(_TOO_LARGE)
        shown = [_shown(cell) for cell in row]
        while shown and not shown[-1]:
            shown.pop()
        writer.writerow([*shown, ""] if len(shown) == 1 else shown)  # one cell alone would be a line of text
    text.detach()


def _shown(cell: Any) -> str:
    """Writes a cell's value so that it reads only one way, with the unit that its format shows."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, bool) or not isinstance(value, int | float):
        return escaped(str(value))
    if abs(value) >= 10**_EXACT_DIGITS:
        return f"{value:E}"
    number, shape = Decimal(f"{value:.{_EXACT_DIGITS}g}"), cell.number_format or ""
    if "%" in re.sub(r'"[^"]*"|\\.', "", shape):
        return padded_decimals(f"{(number * 100).normalize():f}") + "%"
    currency = _CURRENCY.search(shape)
    unit = f" {''.join(currency.groups(''))}" if currency else ""
    return padded_decimals(f"{number:f}") + unit
