"""Totals are known by their sums, and honest rows are left alone."""

from pathlib import Path

import numpy as np
import pytest

from mlbook.datasets import read_table


def to_text(rows):
    names = ["name", *(f"x{at}" for at in range(len(rows[0]) - 1))]
    return "".join(",".join(map(str, row)) + "\n" for row in [names, *rows])


def test_a_pivot_table_s_total_is_left_out_and_named():
    table = read_table(Path(__file__).parent / "tables" / "pivot-total.csv")
    assert table["Filiale"].tolist() == ["Köln", "Bonn", "Ulm", "Kiel"]
    assert "Gesamtergebnis" in table.attrs["set_aside"][0]


@pytest.mark.parametrize("is_above", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_subtotals_and_a_grand_total_need_no_telling_label(read, seed, is_above):
    rng = np.random.default_rng(seed)
    groups = [rng.uniform(1, 900, (size, 2)).round(2) for size in rng.integers(2, 7, 4)]
    rows = []
    for group in groups:
        rows += [["shop", *row] for row in group] + [["area", *group.sum(axis=0).round(2)]]
    rows.append(["world", *np.vstack(groups).sum(axis=0).round(2)])
    table = read(to_text(rows[::-1] if is_above else rows))
    assert table["name"].tolist() == ["shop"] * sum(map(len, groups))


@pytest.mark.parametrize(
    "rows",
    [
        [["a", 10], ["b", 20], ["Total", 30]],
        [["a", 10], ["b", 25], ["", 35], ["c", 7], ["d", 19], ["", 26], ["", 61]],
        [["a", 3, 0.5], ["b", 4, 0.7], ["c", 9, 0.9], ["Total", 16, 0.7]],
        [["a", 1.01], ["b", 2.01], ["c", 4.01], ["d", 8.01], ["Summe", 15.05]],
        [["a", 5], ["a total", 5], ["b", 2], ["c", 4], ["b total", 6], ["Grand Total", 11]],
    ],
)
def test_a_label_makes_a_small_sum_a_total(read, rows):
    assert read(to_text(rows))["name"].tolist() == [row[0] for row in rows if len(row[0]) == 1]


@pytest.mark.parametrize(
    "rows",
    [
        [["a", 10], ["b", 20], ["c", 30]],
        [["a", 1, 10, 100], ["b", 2, 20, 200], ["c", 3, 30, 300]],
        [["a", 1, 1.5], ["b", 2, 2.5], ["c", 3, 4.0]],
        [["a", 123, 7], ["b", 123, 7]],
        [["a", x] for x in [1001, 57, 230, 1288, 512, 77, 140, 9, 301]],
        [["a", 1980, 7.1, 1.2999997], ["b", 1981, 7.6, -0.5], ["c", 1982, 9.7, 0.7999997]],
        [["Up", 96], ["Heat", 170], ["Mean Girls", 97]],
        [["Up", 96], ["Heat", 170], ["Total Recall", 113]],
        [["a", 52.17], ["b", -40.02], ["c", 12.15], ["d", 7.5]],
    ],
)
def test_an_honest_table_keeps_its_rows(read, rows):
    assert len(read(to_text(rows))) == len(rows)


def test_a_total_that_does_not_add_up_is_pointed_out(read):
    table = read(to_text([["a", 10], ["b", 25], ["Total", 99]]))
    assert "Kept row 4 ('Total')" in table.attrs["set_aside"][0]


def test_random_small_tables_raise_no_false_alarm(read):
    rng = np.random.default_rng(0)
    for _ in range(200):
        size = rng.integers(3, 9), rng.integers(1, 4)
        numbers = rng.integers(0, rng.choice([3, 10, 100]), size) * rng.choice([1, 5, 0.5])
        assert len(read(to_text([["a", *row] for row in numbers]))) == len(numbers)
