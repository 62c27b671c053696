import csv
import io
import re
import sys
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook import datasets
from mlbook.datasets import bundled, indicators, load_csv

CLEAN = """id,joined,city,income,balance,repaid
1,2024-01-15,Zürich,52000,1250.75,yes
2,2024-02-03,São Paulo,48500,-310.5,no
3,2023-11-28,Zürich,,980.25,yes
4,2024-03-09,Málaga,73250,15400.1,no
"""
NAMES = ["city=Málaga", "city=São Paulo", "city=Zürich", "income", "balance"]
DATA = [
    [0, 0, 1, 52000, 1250.75],
    [0, 1, 0, 48500, -310.5],
    [0, 0, 1, np.nan, 980.25],
    [1, 0, 0, 73250, 15400.1],
]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def load(content, target="repaid", **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_csv(path, target, **options)

    return load


def assert_is_the_clean_table(table):
    assert table.feature_names == NAMES
    np.testing.assert_array_equal(table.data, DATA)
    assert table.target.tolist() == ["yes", "no", "yes", "no"]
    assert table.left_out == {"id": "an identifier", "joined": "dates or times"}


def with_dates(date):
    return re.sub(r"\d{4}-\d\d-\d\d", date, CLEAN)


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "empty lines": CLEAN.replace("\n", "\n\n"),
    "empty rows": CLEAN + ",,,,,\n,,,,,\n",
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "split accents": unicodedata.normalize("NFD", CLEAN),
    "minus sign": CLEAN.replace("-310", "\u2212310"),
    "exponents": CLEAN.replace("52000", "5.2E+04"),
    **{f"gap as {gap}": CLEAN.replace(",,", f",{gap},") for gap in ["?", "NA", "n/a", "NaN"]},
    **{
        f"date as {date}": with_dates(date)
        for date in ["1/15/24", "15.01.2024", "15-Jan-24", '"Jan 15, 2024"', "2024-01-15T09:30Z"]
    },
}


@pytest.mark.parametrize("form", SAME)
def test_ways_of_saving_give_the_same_table(load, form):
    assert_is_the_clean_table(load(SAME[form]))


GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SETTINGS = {
    "decimal commas": (GERMAN, {"decimal": ",", "sep": ";"}),
    "thousands commas": (CLEAN.replace("52000", '"52,000"'), {"thousands": ","}),
    "thousands spaces": (CLEAN.replace("52000", "52 000"), {"thousands": " "}),
    "thousands points": (
        GERMAN.replace("52000", "52.000").replace("48500", "48.500").replace("73250", "73.250"),
        {"decimal": ",", "thousands": "."},
    ),
    "title": ("Loans,,,,,\n,,,,,\n" + CLEAN, {"skiprows": 2}),
    "bare title": ("Loans of 2024\n" + CLEAN, {"skiprows": 1}),
    "empty first line": ("\n" + CLEAN, {"skiprows": 1}),
    "Windows text": (CLEAN.encode("cp1252"), {"encoding": "cp1252"}),
    "UTF-16": (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
    "dash for a gap": (CLEAN.replace(",,", ",-,"), {"na_values": ["-"]}),
}


@pytest.mark.parametrize("form", SETTINGS)
def test_a_setting_is_taken_but_not_needed(load, form):
    content, options = SETTINGS[form]
    assert_is_the_clean_table(load(content))
    assert_is_the_clean_table(load(content, **options))


def test_what_was_set_aside_is_printed(load):
    table = load(CLEAN + "Total,,,173750,17320.6,\n")
    assert_is_the_clean_table(table)
    assert "totals" in repr(table)


def test_rows_without_a_target_are_left_out_only_when_asked(load):
    content = CLEAN + "5,,Málaga,1,2,\n"
    with pytest.raises(ValueError, match="drop_unlabeled=True"):
        load(content)
    assert_is_the_clean_table(load(content, drop_unlabeled=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *[
            (CLEAN.replace("48500", cell), f"'income'.* row 3 holds '{re.escape(cell)}'")
            for cell in ["48%", "#DIV/0!", "inf", "1e999"]
        ],
        (CLEAN.replace("repaid", "Repaid"), "Did you mean 'Repaid'"),
        (CLEAN.replace("-310.5,", ""), "'balance'.* row 3 holds 'no'"),
        (CLEAN.replace("-310.5", "-310,5"), "Row 3 has 7 cells"),
        (CLEAN.splitlines()[0], "no rows of data"),
        ("id,repaid\n1,no\n2,yes\n", "No column is left.*'id' is left out"),
        ("repaid\nno\nyes\n", "No column is left"),
        ("x,repaid\n1,\n2,?\n", "empty in every row"),
    ],
)
def test_what_could_be_misread_is_refused(load, content, cause):
    with pytest.raises(ValueError, match=cause):
        load(content)


@pytest.mark.parametrize(
    "options",
    [{"sep": ""}, {"decimal": ";"}, {"skiprows": -1}, {"decimal": ",", "thousands": ","}],
)
def test_bad_settings_are_named(load, options):
    with pytest.raises(ValueError, match=f"{list(options)[-1]} must be"):
        load(CLEAN, **options)


def test_drop_and_categorical(load):
    table = load(CLEAN, drop=["city", "income", "balance"], categorical="id")
    assert table.feature_names == ["id=1", "id=2", "id=3", "id=4"]
    assert table.left_out["city"] == "dropped"
    with pytest.raises(ValueError, match="Did you mean 'city'"):
        load(CLEAN, drop=["cty"])


def test_a_dropped_column_may_hold_anything(load):
    assert "income" not in load(CLEAN.replace("48500", "#DIV/0!"), drop="income").feature_names


def test_capitals_differ_only_in_a_column_that_is_named_categorical(load):
    content = "grade,repaid\nab,no\nAB,no\nab,yes\nc,yes\n"
    assert load(content).feature_names == ["grade=c"]
    assert load(content, categorical="grade").feature_names == ["grade=AB", "grade=ab", "grade=c"]


def test_booleans_keep_the_files_words(load):
    table = load("late,paid,repaid\nx,t,Yes\n,f,No\n,,No\n")
    assert (table.feature_names, table.target_names) == (["late=yes", "paid=t"], ["No", "Yes"])
    np.testing.assert_array_equal(table.data, [[1, 1], [0, 0], [0, np.nan]])


def test_a_missing_category_is_a_gap_but_the_code_na_is_not(load):
    table = load("home,zone,repaid\nown,NA,no\nNA,EU,no\nrent,EU,yes\n")
    assert table.feature_names == ["home=rent", "zone=NA"]
    np.testing.assert_array_equal(table.data, [[0, 1], [np.nan, 0], [1, 0]])


def test_free_text_and_row_names_are_left_out(load):
    rows = "".join(f"{n},note {'ab' * n},{n % 3},yes\n" for n in range(30))
    assert list(load(",note,x,repaid\n" + rows).left_out) == ["unnamed 1", "note"]


def test_too_many_indicators_are_refused(load, monkeypatch):
    monkeypatch.setattr(indicators, "MAX_CELLS", 10)
    with pytest.raises(ValueError, match="limit is 10"):
        load(CLEAN)


def test_without_pandas_the_error_says_what_to_install(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="needs pandas"):
        load(CLEAN)


@pytest.mark.parametrize(
    ("name", "target"),
    [("credit", "status"), ("penguins", "species"), ("bike_sharing", "total_rentals")],
)
def test_a_bundled_file_reads_as_its_loader_does(name, target):
    X, y = load_csv(bundled.FOLDER / f"{name}.csv", target, return_X_y=True)
    expected = getattr(datasets, f"load_{name}")()
    np.testing.assert_array_equal(X, expected.data)
    np.testing.assert_array_equal(y, expected.target)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
)
def test_every_float_survives_the_round_trip(load, numbers, sep, decimal):
    text = io.StringIO()
    rows = [[repr(number).replace(".", decimal), "yes"] for number in numbers]
    csv.writer(text, delimiter=sep).writerows([["x", "repaid"], *rows])
    assert load(text.getvalue(), decimal=decimal).column("x").tolist() == numbers
