"""Deals in Excel workbooks. All data is invented."""

from datetime import datetime
from decimal import Decimal
from io import BytesIO

import openpyxl

from tests.formats.test_deals_csv import deals, money, problems, read


def workbook(formats=None, **sheets):
    book, data = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for place, shape in (formats or {}).items():
            sheet[place].number_format = shape
    book.save(data)
    return data.getvalue()


def test_cells_keep_their_values_and_the_units_that_their_formats_show():
    rows = [
        ["Pipeline"],
        [],
        ["Id", "Name", "Amount", "Close date", "Seats", "On track"],
        [12345678901.0, "Zoë, Inc", 1.234, datetime(2027, 3, 4, 17), 0.25, True],
        [7, 2027, 0.1 + 0.2, "25/01/2027"],
        [8, "Rounded", 900],
    ]
    formats = {"C4": "#,##0.00\\ [$€-407]", "E4": "0%", "C5": "[$-409]0.00", "C6": '"£"#,##0'}
    found = deals(workbook(formats, Cover=[["Exported today"]], Deals=rows))
    first = {
        "amount": money("1.234", "EUR"),
        "close_date": "2027-03-04",
        "seats": Decimal(25),
        "on_track": True,
    }
    assert [(deal.id, deal.name, deal.values) for deal in found] == [
        ("12345678901", "Zoë, Inc", first),
        ("7", "2027", {"amount": money("0.3"), "close_date": "2027-01-25"}),
        ("8", "Rounded", {"amount": money("900", "GBP")}),
    ]
    assert found[0].location == "d.csv, sheet Deals, row 4"


def test_a_second_sheet_of_deals_is_reported():
    deal, problem = read(
        workbook(Open=[["Name", "Amount"], ["A", 1]], Sums=[["Account", "Amount"], ["B", 2]])
    )
    assert (deal.name, problem.location) == ("A", "d.csv, sheet Sums")


def test_an_id_that_the_spreadsheet_has_rounded_is_refused():
    (problem,) = problems(workbook(Deals=[["Id", "Name", "Amount"], [1.2345678901234e18, "A", 1]]))
    assert "rounded the id" in problem
