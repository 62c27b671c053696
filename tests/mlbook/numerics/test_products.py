import numpy as np
import pytest

from mlbook.numerics.products import products_of_columns


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(0, 3), (7, 1), (1994, 20), (5003, 20), (700, 56), (700, 57)])
def test_pieces_add_up_to_the_whole_product(shape, order):
    X = np.random.default_rng(0).integers(-9, 10, size=shape).astype(float, order=order)
    np.testing.assert_array_equal(products_of_columns(X), np.einsum("ni,nj->ij", X, X))
