import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest

from mlbook.datasets import read_table, write_table

FORMULAS = ["=1+1", "+a", "-5", "@x", "\t=2", "\r=3", "'=4", " =5", "a;=6", "#REF!"]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize(
    "columns",
    [
        {
            "town": ["Köln", 'a "b", c', "two\nlines"],
            "zip": ["01067", "10115", None],
            "change": [-1.125, 0.1 + 0.2, np.nan],
            "n": [-1, 2, 70],
            "day": pd.to_datetime(["2026-04-03 00:00", "1850-01-02 03:04", None]).as_unit("us"),
            "paid": pd.array([True, None, False]),
        },
        {"=name": FORMULAS, "\t-x": range(-3, 7)},
        {"code": ["-5", "3", "4"]},
        {"x": [np.nan, 1.5, np.nan]},
        {"s": ["a", None], "x": [1.5, np.nan]},
    ],
    ids=["mixed", "formulas", "signed text", "gaps", "empty row"],
)
def test_what_is_written_is_read_back(tmp_path, suffix, columns):
    table = pd.DataFrame(columns).fillna(np.nan)
    write_table(table.set_axis(table.index + 5), tmp_path / f"out.{suffix}")
    back = read_table(tmp_path / f"out.{suffix}")
    if suffix == "xlsx":  # XML has only one kind of line end.
        table = table.replace("\r=3", "\n=3")
    pd.testing.assert_frame_equal(back, table.rename(columns=str.strip), check_exact=True)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_no_text_in_a_csv_file_starts_a_formula(tmp_path, dtype):
    write_table(pd.DataFrame({"=a": pd.Series(FORMULAS, dtype=dtype), "n": -2}), tmp_path / "o.csv")
    assert (tmp_path / "o.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "o.csv").open(encoding="utf-8-sig", newline="") as file:
        texts, numbers = zip(*csv.reader(file), strict=True)
    assert not any(text.startswith(tuple("=+-@\t\r ")) for text in texts)
    assert set(numbers[1:]) == {"-2"}


def test_a_workbook_stores_text_as_text_and_numbers_as_numbers(tmp_path):
    write_table(pd.DataFrame({"=a": FORMULAS, "n": -2}), tmp_path / "o.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "o.xlsx").active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert (sheet["A2"].value, sheet["B2"].value) == ("=1+1", -2)


@pytest.mark.parametrize(
    ("name", "text"), [("o.xlsx", "\x07"), ("o.csv", "\ud800")], ids=["xlsx", "csv"]
)
def test_a_failed_write_leaves_the_old_file(tmp_path, name, text):
    (tmp_path / name).write_text("old")
    with pytest.raises(ValueError, match=r"control character|surrogates"):
        write_table(pd.DataFrame({"a": ["fine", text]}, dtype=object), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
