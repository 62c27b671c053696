"""New rows get the features that they have inside the first file, or are refused."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mlbook.datasets import load_csv, read_table
from mlbook.preprocessing import TableEncoder

ROUTES = ["like", "alone", "load_csv"]
NOTES = """\
note,shop,a,b
ok,north,1013,17
fine,south,2041,72
ok,north,3054,89
see: letter,south,,
ok,south,4,4
ok,north,70,5
ok,north,8,61
fine,south,9,30
"""


@pytest.fixture
def features(tmp_path):
    """Return the features of the first file's rows and of the second's."""

    def features(route, first, second, **settings):
        paths = tmp_path / "first.csv", tmp_path / "second.csv"
        for path, text in zip(paths, (first, second), strict=True):
            path.write_text(text, encoding="utf-8")
        if route == "load_csv":
            dataset = pickle.loads(pickle.dumps(load_csv(paths[0], **settings)))
            return dataset.data, load_csv(paths[1], like=dataset).data
        table = read_table(paths[0], **settings)
        encoder = pickle.loads(pickle.dumps(TableEncoder().fit(table)))
        new = read_table(paths[1], like=table if route == "like" else None)
        return encoder.transform(table), encoder.transform(new)

    return features


def column(*cells, sep=","):
    return f"v{sep}w\n" + "".join(f"{cell}{sep}{at * 17 + 3}\n" for at, cell in enumerate(cells))


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("first", "second", "settings"),
    [
        (["-999", "1.5", "3"], "-999", {"na_values": ["-999"]}),
        (["tbd", "own", "rent", "free"], "tbd", {"na_values": ["tbd"]}),
        (["$12", "$20", "$35"], "12 USD", {}),
        (["$12", "$20", "$35"], "12", {}),
        (["14%", "20%", "35%"], "0.14", {}),
        (["0.14", "0.2", "0.35"], "14%", {}),
        (["2026-04-03", "2026-01-20", "2026-02-11"], "03.04.2026", {}),
    ],
)
def test_a_cell_means_what_it_meant(features, route, first, second, settings):
    old, new = features(route, column(*first), column(second), **settings)
    assert_array_equal(new, old[:1])


@pytest.mark.parametrize(
    ("cells", "settings"),
    [
        (["none", "brown", "black"], {}),
        (["NA", "US", "Other"], {}),
        (["1.10", "1.1", "alpha", "beta", "gamma"], {}),
        (["12 oz", "large", "small"], {}),
        (["N/A", "own", "rent"], {"categorical": ["v"]}),
    ],
)
def test_a_category_that_needs_its_neighbors_is_kept_or_refused(features, cells, settings):
    files = column(*cells), column(cells[0])
    for route in "like", "load_csv":
        old, new = features(route, *files, **settings)
        assert_array_equal(new, old[:1])
    with pytest.raises(ValueError, match="like=training_table"):
        features("alone", *files, **settings)


@pytest.mark.parametrize("route", ROUTES)
def test_na_stays_a_gap_beside_what_looks_like_codes(features, route):
    old, new = features(route, column("NA", "GOOD", "Other", "bad"), column("NA", "GOOD"))
    assert_array_equal(new, old[:2])


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("then", "now"), [("{} kg", "{} lb"), ("${}", "¥{}"), ("{}%", "{}"), ("{}", "{}%")]
)
def test_another_unit_is_refused(features, route, then, now):
    with pytest.raises(ValueError, match=r'"v" had numbers with .* in fit'):
        features(route, column(*map(then.format, [12, 20, 35])), column(now.format(14)))


@pytest.mark.parametrize("route", ["like", "load_csv"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (column("1,259", "2,5", sep=";"), column("1.259")),
        (column("2248", "3.5"), column("2.248", sep=";")),
        (column("04/03/2026", "04/25/2026"), column("03.04.2026", sep=";")),
    ],
)
def test_a_file_from_another_country_borrows_no_habits(features, route, first, second):
    with pytest.raises(ValueError, match=r"ambiguous.*written in another way"):
        features(route, first, second)


@pytest.mark.parametrize("route", ["like", "load_csv"])
@pytest.mark.parametrize("count", [3, 4])
def test_a_last_row_like_a_sum_or_a_note_is_kept(features, route, count):
    old, new = features(route, NOTES, "".join(NOTES.splitlines(True)[: count + 1]))
    assert_array_equal(new, old[:count])


def test_a_labeled_total_below_new_rows_is_left_out(read):
    new = read("shop,a\nnorth,1013\nsouth,2041\nTotal,3054\n", like=read("shop,a\nn,1\ns,5\n"))
    assert new["shop"].tolist() == ["north", "south"]


@pytest.mark.parametrize("cell", ["-999", "-999,0", "-999.00"])
def test_a_stand_in_is_a_gap_however_many_decimals_it_has(read, cell):
    table = read(column(cell, "4", "7", sep=";"), na_values=[-999])
    assert_array_equal(table["v"], [np.nan, 4, 7])


def test_codes_named_in_categorical_get_indicators(read):
    table = read(column(10, 20, 35, 10), categorical=["v"])
    assert TableEncoder().fit(table).get_feature_names_out()[:3].tolist() == [
        "v=10",
        "v=20",
        "v=35",
    ]


def test_text_stays_text_in_a_fold_that_holds_only_its_numbers(read):
    table = read(column(*["0", "1", "2"] * 30, "3+", "3+"))[["v"]]
    features = TableEncoder().fit(table[:-2]).transform(table)
    assert np.isfinite(features).all()


def test_a_mark_put_in_after_reading_is_a_value(read):
    table = read(column("-999", "1.5", "3"), na_values=["-999"]).fillna(-999)
    assert TableEncoder().fit(table).transform(table)[0, 0] == -999
