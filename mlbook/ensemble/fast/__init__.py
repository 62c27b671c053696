"""The tricks that make `mlbook.ensemble.boosting` quick. `grower` puts them together.

Boosting grows hundreds of trees on one table, and only the residuals change. So it pays to
prepare the table once. Here are six rows, with two features and a residual.

    >>> import numpy as np
    >>> X = np.array([[3.5, 0], [1.2, 0], [9.0, 7], [1.2, 7], [6.1, 0], [8.4, 7]])
    >>> residuals = np.array([-1, -3, 3, -2, 1, 2])

**Bins** (`binning`). Each column is sorted once, and each value is replaced by the number of its
bin. Here every value has its own. In a column of thousands, a bin holds about a 64th of them.

    >>> from mlbook.ensemble.fast.binning import bin_columns
    >>> columns = bin_columns(X)
    >>> [column.bin_of_row.tolist() for column in columns]
    [[1, 0, 4, 0, 2, 3], [0, 0, 1, 1, 0, 1]]

**Histograms** (`histogram`). One pass adds up a node's residuals by bin, with no sorting. A running
total then says what lies left of every cut: five for the first feature, and two for the second.

    >>> from mlbook.ensemble.fast.histogram import Histograms
    >>> histograms = Histograms(columns)
    >>> parent = histograms.totals(residuals, np.arange(6))
    >>> parent.tolist()
    [-5, -6, -5, -3, 0, -3, 0]

**Subtraction** (`grower`). After a split, only the smaller child is added up. The larger one has
what is left of the parent's totals.

    >>> smaller = histograms.totals(residuals, np.array([2, 5]))
    >>> (parent - smaller).tolist(), histograms.totals(residuals, np.array([0, 1, 3, 4])).tolist()
    ([-5, -6, -5, -5, -5, -3, -5], [-5, -6, -5, -5, -5, -3, -5])

**Pairs** (`histogram`). In a long table two features share one code, so one pass serves both. The
sums by code form a square, whose rows add up to one histogram and whose columns to the other.
Features with few bins, such as indicators, are paired again and again.

    >>> from mlbook.ensemble.fast.histogram import Bundle
    >>> pair = Bundle(features=np.array([0, 1]), width=5, folds=1)
    >>> pair.fold(columns).tolist()  # five times the first bin, plus the second
    [[5, 0, 21, 1, 10, 16]]
    >>> pair.unfold(np.bincount(pair.fold(columns)[0], residuals, 25)).tolist()
    [-5.0, -1.0, 1.0, 2.0, 3.0, -3.0, 3.0, 0.0, 0.0, 0.0]

Additions to one sum must wait for each other. So where most rows share a code, as in columns of
mostly zeros, the pass goes along the rows, and not down the columns.

**Sum and count at once** (`cuts`). A gain needs the number of rows too. So each residual becomes a
large whole number with a 1 in its last digits, and one addition follows both.

**Rough, then exact** (`cuts`). The totals go through `mlbook.tree.impurity.squared_error_gain`.
If the two bins around the best cut hold several values, every cut inside them is tried next. A
node too small for bins to show its shape is sorted, and tries every cut of every feature. Bins are
the one trick that can change a tree: a better cut may hide inside some other bin.

    >>> from mlbook.ensemble.fast.cuts import Cutter, as_amounts
    >>> amounts = as_amounts(residuals, weights=None)
    >>> totals = histograms.totals(amounts[0], np.arange(6))[None]
    >>> cut = Cutter(X, columns, histograms, amounts, 1).by_bins(np.ones(6, dtype=bool), totals)
    >>> cut.feature, float(cut.low), float(cut.high), cut.left.tolist()
    (0, 3.5, 6.1, [True, True, False, True, False, False])

**Fewer logarithms** (`logarithms`). The log loss of two classes is a sum of logarithms, which are
slow. Multiplying sixteen rows' terms first leaves one logarithm for them all.

**Masks** (`small_trees`). A large node holds its rows as a mask like that one, a byte for each row
of the table, so a split moves no row numbers around. A new tree also knows each row's leaf, and
predicts for the training rows without asking them anything.
"""
