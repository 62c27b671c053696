import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mlbook.tree.fast.columns import rank_columns
from mlbook.tree.fast.piles import Piles


@pytest.mark.parametrize("seed", range(5))
def test_ranks_are_exact_even_for_neighboring_floats(seed):
    rng = np.random.default_rng(seed)
    edges = [0.0, -0.0, 5e-324, -5e-324, 1.7e308, -1.7e308, 0.3, 0.1 + 0.2]
    close = 1 + rng.integers(50, size=300) * 2.0**-52
    X = np.column_stack([rng.normal(size=300), rng.choice(edges, 300), close, -close])
    for column, ranks in zip(X.T, rank_columns(X).ranks, strict=True):
        assert_array_equal(ranks, np.unique(column, return_inverse=True)[1])


def test_reading_a_small_pile_copies_no_whole_column():
    table = rank_columns(np.arange(200_000.0).reshape(-1, 2))
    pile = Piles(np.array([7, 3]), None, np.array([2]))
    tracemalloc.start()
    ranks = table.read(pile, np.array([[0], [1]]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ranks.tolist() == [[7, 3], [7, 3]]
    assert peak < table.ranks.nbytes / 10
