"""Frames of numbers become arrays without a Python object for each cell."""

import itertools

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal

from mlbook.validation import as_matrix, as_table

PLAIN, GAPPY = [1, 0, 1], [1, None, 0]
PANDAS = [pd.Series(PLAIN, dtype=it) for it in ("float32", "uint8", "int64", "bool", "Int8")]
PANDAS += [pd.Series(GAPPY, dtype=it) for it in ("Float64", "Int64", "boolean", "category")]
PANDAS += [pd.Series([True, None, False], dtype="category")]
POLARS = [
    pl.Series(cells).cast(it)
    for it in (pl.Float32, pl.Float64, pl.Int8, pl.UInt64, pl.Boolean, pl.Decimal(9, 2))
    for cells in (PLAIN, GAPPY)
]


@pytest.mark.parametrize(("make", "columns"), [(pd.DataFrame, PANDAS), (pl.DataFrame, POLARS)])
def test_every_mix_of_types(make, columns):
    for pair in itertools.product(columns, repeat=2):
        frame = make(dict(zip("ab", pair, strict=True)))
        expected = [[np.nan if pd.isna(it) else float(it) for it in cells] for cells in pair]
        assert as_table(frame).dtype != object
        assert_array_equal(as_matrix(frame, allow_missing=True).T, expected)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_bad_cells_beside_booleans_are_still_named(make):
    for cells, cause in [([1.5, None], "missing"), ([None, "2"], "non-numeric")]:
        with pytest.raises(ValueError, match=f'{cause} .*row 1, column "b"'):
            as_matrix(make({"a": [True, False], "b": cells}))
    assert as_table(make({"a": [2**60 + 1]})).item() == 2**60 + 1
