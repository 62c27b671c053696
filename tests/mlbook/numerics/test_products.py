import tracemalloc

import numpy as np
import pytest

from mlbook.linear_model import LinearRegression
from mlbook.numerics.products import products_of_columns


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(0, 3), (7, 1), (1994, 20), (5003, 20), (700, 56), (700, 57)])
def test_pieces_add_up_to_the_whole_product(shape, order):
    X = np.random.default_rng(0).integers(-9, 10, size=shape).astype(float, order=order)
    np.testing.assert_array_equal(products_of_columns(X), np.einsum("ni,nj->ij", X, X))


def test_a_prediction_does_not_copy_a_slice_of_columns():
    table = np.random.default_rng(0).normal(size=(5000, 31))
    X, y = table[:, :-1], table[:, -1]
    model = LinearRegression().fit(X, y)
    tracemalloc.start()
    model.predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 10
