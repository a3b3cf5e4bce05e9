"""Reads a file twice: once to learn how it writes dates and numbers, and once for its deals."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from app.formats.deals_csv import cells
from app.formats.deals_csv.cells import Ambiguous, Habits, is_blank
from app.formats.deals_csv.headers import ColumnRole, Columns, check_headers, check_targets, columns_of
from app.formats.deals_csv.reports import TOTAL, ReportLayout
from app.formats.deals_csv.table import SEPARATORS, rows_of, unescaped
from domain.common.errors import DomainError, Invalid
from domain.common.text import storable
from domain.imports.deal_rows import DealOptions, DealOutcome, DealRow, Ending, IgnoredColumns
from domain.imports.imports import ImportProblem, Skipped
from domain.people.people import Person
from domain.playbooks.fields import FieldDefinition, FieldType
from domain.playbooks.playbooks import Playbook

_ROWS_ABOVE_HEADER = 30
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d\d", re.I)
_ID_AS_DECIMAL = re.compile(r"\d+\.0")
_HOLDS_DATES = re.compile(r"date|time|created|datum|fecha", re.I)


def read_deals(
    filename: str, stream: BinaryIO, options: DealOptions, playbooks: Sequence[Playbook], currency: str
) -> Iterator[DealOutcome]:
    """New deals follow the first playbook, unless a column names another. Bad input gives a Problem."""
    filename = storable(filename)
    fields = {key: field for playbook in reversed(playbooks) for key, field in playbook.fields.items()}
    check_targets(options.columns, fields)
    try:
        yield from _File(filename, stream, options, playbooks, fields, currency).outcomes()
    except DomainError as refusal:
        yield ImportProblem(filename, refusal.message)


def _find_header(
    stream: BinaryIO, fields: Mapping[str, FieldDefinition], options: DealOptions
) -> tuple[str, int, Columns]:
    """The separator and the row under which most columns are known."""
    best: tuple[int, str, int, Columns] | None = None
    seen: list[str] = []
    for separator in SEPARATORS:
        for number, row in islice(rows_of(stream, separator), _ROWS_ABOVE_HEADER):
            if not row or not any(row):
                continue
            columns = columns_of(row, fields, options.columns)
            known = len(columns.parts) + len(columns.fields)
            if (columns.are_of_deals or (known and options.columns)) and (best is None or known > best[0]):
                best = (known, separator, number, columns)
            if len(row) > len(seen):
                seen = row
    if not seen:
        raise Invalid("The file is empty.")
    if best is None or not best[3].parts.keys() & {ColumnRole.ID, ColumnRole.NAME, ColumnRole.ACCOUNT}:
        raise Invalid(
            f"This is not a file of deals: its columns ({', '.join(seen):.200}) do not give a name or an id, "
            "and a field such as stage or amount. If they do, say which with --map 'HEADER=name'."
        )
    check_headers(best[3].headers, best[3], options.columns)
    return best[1:]


class _File:
    def __init__(
        self,
        name: str,
        stream: BinaryIO,
        options: DealOptions,
        playbooks: Sequence[Playbook],
        fields: Mapping[str, FieldDefinition],
        currency: str,
    ) -> None:
        self.name, self.stream, self.options, self.currency = name, stream, options, currency
        self.playbooks, self.fields = playbooks, fields
        self.separator, self.header_row, self.columns = _find_header(stream, fields, options)
        self.width = max(index for index, header in enumerate(self.columns.headers) if header) + 1
        self.lengths: Counter[int] = Counter()  # of the rows
        self.layout = ReportLayout(self.columns.headers)
        self.empty = self.columns.unused  # less those in which the survey finds something
        self.habits = self._survey()
        self.most_cells = max([len(self.columns.headers), *dict(self.lengths.most_common(1))])
        self.doubts: Counter[tuple[str, str]] = Counter()

    def outcomes(self) -> Iterator[DealOutcome]:
        if not self.lengths:
            raise Invalid("The file has a header but no rows.")
        keys: set[int] = set()  # hashes, as this alone grows with the file
        for number, row in self._body():
            location = f"{self.name}, row {number}"
            try:
                if row is None:
                    raise Invalid("A quotation mark is out of place, and what it encloses cannot be read.")
                if reason := self._not_a_deal(number, row):
                    yield Skipped(location, reason)
                    continue
                deal, problems = self._deal(location, self.layout.with_groups(self._padded(row)))
                if hash(deal.key) in keys:
                    same = "id" if deal.id else "name. Add an id column to tell them apart"
                    raise Invalid(f"This row is left out, as an earlier one has the same {same}.")
            except DomainError as refusal:
                yield ImportProblem(location, refusal.message)
                continue
            keys.add(hash(deal.key))
            yield deal
            yield from problems
        for (header, message), count in self.doubts.items():
            left_out = f"{count:,} {'cell is' if count == 1 else 'cells are'} left out until then."
            yield ImportProblem(f"{self.name}, column {header}", f"{message} {left_out}")
        ignored = (self.columns.headers[index] for index in sorted(self.columns.unused - self.empty))
        if headers := tuple(storable(header) for header in ignored if header):
            yield IgnoredColumns(headers)

    def _body(self) -> Iterator[tuple[int, list[str] | None]]:
        for number, row in islice(rows_of(self.stream, self.separator), self.header_row, None):
            if row is None:
                yield number, None
            elif any(row):
                yield number, row

    def _padded(self, row: list[str]) -> list[str]:
        return row + [""] * (len(self.columns.headers) - len(row))

    def _survey(self) -> dict[int, Habits]:
        """A column that never shows its own habit follows the others, if they agree."""
        columns = self.columns
        kinds = {index: self.fields[key].type for key, index in columns.fields.items()}
        dates = {index for index, kind in kinds.items() if kind is FieldType.DATE}
        dates |= {index for index, header in enumerate(columns.headers) if _HOLDS_DATES.search(header)}
        dates |= {index for part, index in columns.parts.items() if part is ColumnRole.CLOSED_ON}
        numbers = {index for index, kind in kinds.items() if kind in (FieldType.NUMBER, FieldType.CURRENCY)}
        habits = {index: Habits() for index in range(len(columns.headers))}
        for number, row in self._body():
            self.lengths[len(row or ())] += 1
            if row:
                self.layout.see(number, row)
            if row and not any(row[len(columns.headers) :]):
                row = self._padded(row)
                if any(row[index] for index in self.empty):
                    self.empty = frozenset(index for index in self.empty if not row[index])
                for index in dates:
                    habits[index].see_date(row[index])
                for index in numbers:
                    habits[index].see_number(row[index])
        orders = {order for one in habits.values() for order in one.orders}
        marks = {mark for one in habits.values() for mark in one.marks}
        return {
            index: replace(one, orders=one.orders or orders, marks=one.marks or marks)
            for index, one in habits.items()
        }

    def _part(self, row: list[str], part: ColumnRole) -> str:
        index = self.columns.parts.get(part)
        return "" if index is None else unescaped(row[index])

    def _given(self, row: list[str], part: ColumnRole) -> str | None:
        cell = self._part(row, part)
        return None if is_blank(cell) else cell

    def _not_a_deal(self, number: int, row: list[str]) -> str | None:
        # Unless it is this file's habit to leave off a row's empty cells.
        if len(row) == 1 and self.width > 2 and not any(1 < length < self.width for length in self.lengths):
            return "a line of text, not a row"
        filled, row = [cell for cell in row if cell], self._padded(row)
        if row[: self.width] == self.columns.headers[: self.width]:
            return "a repeated header"
        if self.layout.is_footer(number):
            return "a report's footer"
        is_total = TOTAL.fullmatch(filled[0]) or self.layout.continues_totals(number)
        if is_total and not (self._part(row, ColumnRole.ID) and self._part(row, ColumnRole.NAME)):
            return "a row of totals"
        if (
            cells.truth(self._part(row, ColumnRole.DELETED))
            or self._part(row, ColumnRole.STATUS).casefold() == "deleted"
        ):
            return "deleted in the CRM"
        return None

    def _deal(self, location: str, row: list[str]) -> tuple[DealRow, list[ImportProblem]]:
        if any(row[len(self.columns.headers) :]) or len(row) > self.most_cells:
            raise Invalid(
                f"The row has {len(row)} cells under {len(self.columns.headers)} headers. "
                f"A cell that holds {self.separator!r} needs quotation marks around it."
            )
        id, account = self._given(row, ColumnRole.ID), self._given(row, ColumnRole.ACCOUNT)
        if id and _ROUNDED_ID.fullmatch(id):
            raise Invalid(
                f"A spreadsheet has rounded the id to {id}. Import the file as the CRM exported it."
            )
        if id and _ID_AS_DECIMAL.fullmatch(row[self.columns.parts[ColumnRole.ID]]):
            id = id.removesuffix(".0")
        name = self._part(row, ColumnRole.NAME) or None
        if ColumnRole.NAME not in self.columns.parts and self.columns.parts.keys() & {
            ColumnRole.ACCOUNT,
            ColumnRole.PRODUCT,
        }:
            name = " - ".join(filter(None, (account, self._given(row, ColumnRole.PRODUCT)))) or None
        if not id and not name:
            raise Invalid("The row has neither a name nor an id.")
        playbook, ending = self._playbook(row), self._ending(row)
        values, problems = {}, []
        for key, index in self._field_columns(row, ending).items():
            field, cell = playbook.fields.get(key) or self.fields[key], row[index]
            if not cell or (
                field.type is not FieldType.TEXT and is_blank(cell) and cell not in field.options
            ):
                continue
            try:
                values[key] = self._value(field, row, index)
            except Ambiguous as doubt:
                self.doubts[self.columns.headers[index], doubt.message] += 1
            except DomainError as refusal:
                problems.append(
                    ImportProblem(f"{location}, column {self.columns.headers[index]}", refusal.message)
                )
        seller = (
            (self._given(row, ColumnRole.SELLER) or "") if ColumnRole.SELLER in self.columns.parts else None
        )
        deal = DealRow(location, playbook.id, id, name, account, seller, self._contacts(row), values, ending)
        return deal, problems

    def _field_columns(self, row: list[str], ending: Ending | None) -> Mapping[str, int]:
        """Once a deal has closed, the day on which it did stands for the day expected."""
        if ending and "close_date" in self.fields and self._given(row, ColumnRole.CLOSED_ON):
            return {**self.columns.fields, "close_date": self.columns.parts[ColumnRole.CLOSED_ON]}
        return self.columns.fields

    def _playbook(self, row: list[str]) -> Playbook:
        name = self._part(row, ColumnRole.PLAYBOOK)
        if not name or self.options.playbook_id:
            return self.playbooks[0]
        for playbook in self.playbooks:
            if playbook.record.name.casefold() == name.casefold():
                return playbook
        raise Invalid(f"There is no playbook {name!r:.80}. Make it, or choose one with --playbook.")

    def _ending(self, row: list[str]) -> Ending | None:
        status, won = (
            self._part(row, ColumnRole.STATUS).casefold(),
            cells.truth(self._part(row, ColumnRole.WON)),
        )
        if won or status in ("won", "closed won"):
            return Ending.WON
        if status in ("lost", "closed lost") or (
            won is False and cells.truth(self._part(row, ColumnRole.CLOSED))
        ):
            return Ending.LOST
        return None

    def _contacts(self, row: list[str]) -> tuple[Person, ...]:
        named, addressed = self._part(row, ColumnRole.CONTACTS), self._part(row, ColumnRole.CONTACT_EMAIL)
        people = cells.read_people(named) if named else []
        addresses = [one for one in cells.read_people(addressed) if one.email] if addressed else []
        if len(people) == len(addresses) == 1 and not people[0].email:
            return (Person(people[0].name, addresses[0].email),)
        return (*people, *addresses)

    def _value(self, field: FieldDefinition, row: list[str], index: int) -> object:
        """What does not fit the field is passed on as text, for the rule of writes to refuse."""
        cell, habits = unescaped(row[index]), self.habits[index]
        if field.type in (FieldType.TEXT, FieldType.SELECT):
            return cell
        cell = unicodedata.normalize("NFKC", cell)
        if field.type is FieldType.DATE:
            return cells.read_date(cell, habits, self.options.date_order)
        if field.type is FieldType.BOOLEAN:
            return cell if cells.truth(cell) is None else cells.truth(cell)
        is_money = field.type is FieldType.CURRENCY
        number, unit = cells.read_amount(
            cell, habits, self.options.decimal_mark, is_money=is_money, separator=self.separator
        )
        if not is_money:
            return number if unit in ("", "%") else cell
        return {"amount": number, "currency": self._currency(field.key, row, unit)}

    def _currency(self, key: str, row: list[str], unit: str) -> str | None:
        """None leaves the amount in the currency that it had, or else the workspace's."""
        own = self.columns.currency_columns.get(key)
        stated = self._given(row, ColumnRole.CURRENCY) if own is None else row[own]
        stated = self.columns.currencies.get(key) or stated
        code = cells.read_currency(stated, self.currency) if stated else None
        if not unit:
            return code
        try:
            written = cells.read_currency(unit, code or self.currency)
        except Invalid:
            raise Invalid(
                f"{row[self.columns.fields[key]]!r:.80} is not an amount such as 1200.50 or €1,200."
            ) from None
        if code and written != code:
            raise Invalid(f"The amount is in {written}, but its currency is given as {code}.")
        return written
