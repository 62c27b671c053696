import numpy as np
import pandas as pd
import pytest

from mlbook.preprocessing.roles import choose_role

rng = np.random.default_rng(0)
COUNT = np.arange(1, 301)
SCATTERED = rng.choice(np.arange(20_000, 90_000), 300, replace=False)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        *((name, COUNT) for name in ("PID", "Order", "record", "patient", "serial", "Zeile", "X")),
        *((name, SCATTERED) for name in ("PID", "Order", "patient", "loanId", "invoice no")),
        ("loan", rng.permutation(COUNT + 5000)[:200]),
        ("loan", np.append(COUNT, [np.nan, 7])),
        ("loan", COUNT[:10]),
        ("loan", rng.integers(10**10, 10**11, 300)),
        ("loan", [str(10**18 + it) for it in range(300)]),
        ("loan", [f"L-{it}" for it in COUNT]),
        ("loan", [f"{it:05}" for it in SCATTERED // 7]),
        ("loan", [f"Loan file number {it}" for it in COUNT]),
        ("id", [4, 9, 2]),
        ("patient", COUNT.repeat(5)),
        ("customer_id", [f"C{it}" for it in COUNT.repeat(3)]),
        ("country", ["Peru", " PERU"]),
        ("country", ["Per\u00fa", "Peru\u0301"]),
        ("note", [None, None]),
        ("rate", [0.1] * 5),
    ],
)
def test_identifiers_and_constants_are_left_out(name, cells):
    assert choose_role(name, pd.Series(cells)).kind == "left out"


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        *((name, SCATTERED, "number") for name in ("income", "Preis", "paid", "order_total")),
        ("spend per customer", SCATTERED, "number"),
        ("Preis", np.sort(SCATTERED), "number"),
        ("price", COUNT + 500, "number"),
        ("Jahr", np.arange(1950, 2020), "number"),
        ("seen", rng.integers(15 * 10**8, 17 * 10**8, 300), "number"),
        ("rooms", [1, 2, 3, 4], "number"),
        ("wage", ["$1,200", "?", " 950 "], "number"),
        ("wait", pd.to_timedelta([1, 5], unit="h"), "number"),
        ("color", ["red", "green", "blue"], "category"),
        ("zip", ["01234", "90210"] * 2, "category"),
        ("children", ["1", "2", "3+"], "category"),
        ("grade", pd.Categorical([1, 2, 3]), "category"),
        ("store_id", COUNT % 7, "category"),
        ("store_id", np.arange(3000) % 70, "many"),
        ("smoker", [True, None, False], "boolean"),
        ("sold", ["2024-01-05", "", "2024-03-01T10:00:00+02:00"], "date"),
        ("sold", pd.period_range("2024-01", periods=3, freq="M"), "date"),
        ("review", [f"Table {it} was very {('cold', 'hot')[it % 2]}" for it in COUNT], "text"),
    ],
)
def test_honest_features_are_kept(name, cells, kind):
    assert choose_role(name, pd.Series(cells)).kind == kind


def test_measurements_that_happen_not_to_repeat_are_kept():
    for rows, spread in np.random.default_rng(1).integers([5, 3], [60, 300], (3000, 2)):
        assert choose_role("w", rng.normal(900, spread, rows).round()).reason != "an identifier"


@pytest.mark.parametrize(
    ("cells", "slip"),
    [(SCATTERED, "12o"), (SCATTERED, "1,5"), (pd.date_range("2024", periods=300), "2024-02-30")],
)
def test_a_slip_does_not_turn_a_column_into_identifiers(cells, slip):
    with pytest.raises(ValueError, match=f'row 300, column "w".* {slip!r}'):
        choose_role("w", pd.Series([*map(str, cells), slip]))
