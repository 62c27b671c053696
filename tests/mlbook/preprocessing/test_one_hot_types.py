"""Each column keeps its own type, whatever stands beside it."""

from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

from mlbook.preprocessing import OneHotEncoder

TABLES = {
    "lists": lambda columns: [list(row) for row in zip(*columns.values(), strict=True)],
    "tuples": lambda columns: tuple(zip(*columns.values(), strict=True)),
    "pandas": lambda columns: pd.DataFrame(
        {k: pd.array(v) if None in v else v for k, v in columns.items()}
    ),
    "pandas categories": lambda columns: pd.DataFrame(
        {k: pd.Categorical(pd.array(v)) for k, v in columns.items()}
    ),
    "polars": pl.DataFrame,
}
COLUMNS = {
    "small": [1, 2, 3],
    "id": [2**60, 2**60 + 1, 2**60 + 2],
    "gappy": [2**60, 2**60 + 1, None],
    "fraction": [0.5, 1.0, 2.5],
    "flag": [False, True, True],
    "word": ["a", "b", None],
    "day": [date(2024, 1, day) for day in (1, 2, 3)],
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seed", range(20))
def test_a_column_is_encoded_as_if_it_stood_alone(table, seed):
    rng = np.random.default_rng(seed)
    names = rng.choice(list(COLUMNS), rng.integers(2, 4), replace=False).tolist()
    columns = {name: [COLUMNS[name][at] for at in rng.permutation(9) % 3] for name in names}
    encoder = OneHotEncoder()
    indicators = encoder.fit_transform(TABLES[table](columns))
    expected = {
        f"{name}_{'nan' if value is None else value}": [cell == value for cell in columns[name]]
        for name in names
        for value in COLUMNS[name]
    }
    assert encoder.get_feature_names_out(names).tolist() == list(expected)
    np.testing.assert_array_equal(indicators.T, list(expected.values()))
    np.testing.assert_array_equal(encoder.transform(TABLES["lists"](columns)), indicators)


@pytest.mark.parametrize("series", [pd.Series, pl.Series])
def test_a_lone_series_is_no_table(series):
    with pytest.raises(ValueError, match="rows and columns"):
        OneHotEncoder().fit(series([1, 2]))
