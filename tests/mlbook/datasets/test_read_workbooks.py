import zipfile
from datetime import datetime

import openpyxl
import pytest

from mlbook.datasets import read_table
from mlbook.datasets.reading import workbook

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "named-wrongly.csv"


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[SHEET]
    parts[SHEET] = parts[SHEET].replace(old, new)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)


def test_formats_and_merged_cells(path):
    day = datetime(2026, 4, 3)
    book = book_of(
        ["Sales"],
        ["area", "zip", "rate", "day", "paid"],
        ["north", 1067, 1.125, day, True],
        [None, 10115, 2, day, False],
    )
    sheet = book.active
    sheet.merge_cells("A1:E1")
    sheet.merge_cells("A3:A4")
    sheet["B3"].number_format = sheet["B4"].number_format = "00000"
    sheet["C3"].number_format = "0%"
    book.save(path)
    table = read_table(path)
    assert table.to_numpy().tolist() == [
        ["north", "01067", 1.125, day, True],
        ["north", "10115", 2, day, False],
    ]
    assert table.attrs["assumed"] == []


def test_a_formula_gives_its_stored_result_or_is_refused(path):
    book_of(["a", "b"], [2, "=A2*3"]).save(path)
    with pytest.raises(ValueError, match="formula without a result in cell B2"):
        read_table(path)
    with zipfile.ZipFile(path) as archive:
        empty = archive.read(SHEET).split(b"</f>")[1].split(b"</c>")[0]
    rewrite(path, empty, b"<v>6</v>")
    assert read_table(path)["b"].tolist() == [6]


def test_the_first_sheet_with_a_table_is_read_and_the_others_are_named(path):
    book = book_of(["About these figures"])
    for title in "Loans", "Rates":
        sheet = book.create_sheet(title)
        sheet.append([title, "n"])
        sheet.append(["a", 1])
    book.save(path)
    table = read_table(path)
    assert "Loans" in table
    assert "Rates" in table.attrs["set_aside"][0]
    assert "Rates" in read_table(path, sheet="Rates")
    assert "Rates" in read_table(path, sheet=2)
    with pytest.raises(ValueError, match=r"no sheet 'x'.*'Loans'"):
        read_table(path, sheet="x")


def test_the_range_that_a_sheet_claims_is_ignored(path):
    book_of(["a", "b"], [1, 2]).save(path)
    rewrite(path, b"A1:B2", b"A1:XFD1048576")
    assert read_table(path).shape == (1, 2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'<row r="2"', b'<row r="2000000000"', "spans more than"),
        (b"<sheetData>", b"<sheetData>" + b" " * 200_000, "unpacks to more than 0.1 MB"),
        (b"</sheetData>", b"", "can't be read as a workbook"),
    ],
    ids=["far row", "too large", "damaged"],
)
def test_a_huge_or_damaged_workbook_is_refused(path, monkeypatch, old, new, cause):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100_000)
    monkeypatch.setattr(workbook, "MAX_ROWS", 1000)
    book_of(["a", "b"], [1, 2]).save(path)
    rewrite(path, old, new)
    with pytest.raises(ValueError, match=cause):
        read_table(path)
