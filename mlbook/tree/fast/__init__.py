"""The tricks that make `mlbook.tree.growth` and `mlbook.tree.prediction` quick.

None of them changes the tree. Here they are on six rows, with two features and a label.

    >>> import numpy as np
    >>> X = np.array([[3.5, 0], [1.2, 0], [9.0, 7], [1.2, 0], [6.1, 0], [8.4, 2]])
    >>> y = np.array([0, 0, 1, 0, 1, 1])

**Ranks** (`columns`). A question depends only on the order of a column's values. So each column
is sorted once, and its values are replaced by small whole numbers.

    >>> from mlbook.tree.fast.columns import rank_columns, rank_unusual_cells
    >>> table = rank_columns(X)
    >>> table.ranks.tolist()
    [[1, 0, 4, 0, 2, 3], [0, 0, 2, 0, 0, 1]]

**Piles end to end** (`piles`). All the piles of a level share one array of row numbers, so one
NumPy call serves them all. At the end, the nodes are put in the order of a `Tree`.

    >>> from mlbook.tree.fast.piles import Draw, Piles
    >>> root = Piles(rows=np.arange(6), tags=y, sizes=np.array([6]))
    >>> level = root.split(X[:, 1] <= 1)
    >>> level.rows.tolist(), level.sizes.tolist()
    ([0, 1, 3, 4, 2, 5], [4, 2])

**Sweeps** (`sweep`). Sort a pile's labels by a feature. Moving the threshold by one place then
moves one row across, so a running total counts the classes for every threshold at once. There is
a line for each feature, and a cut wherever the next value differs.

    >>> from mlbook.tree.fast.counting import Classes
    >>> from mlbook.tree.fast.sweep import FullSweep
    >>> target = Classes(y, n_classes=2, criterion="entropy")
    >>> summary, is_mixed = target.summarize(root)
    >>> sweep = FullSweep(table, root, target.cargo(root), np.array([[0], [1]]), min_samples_leaf=1)
    >>> sweep.tags.tolist()
    [[0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1]]
    >>> sweep.is_cut.astype(int).tolist()
    [[0, 1, 1, 1, 1, 0], [0, 0, 0, 1, 1, 0]]

**Gains from totals** (`counting` for classes, `summing` for numbers). The totals go through the
formulas in `mlbook.tree.impurity`. All of a pile's cuts start from the same impurity, so only what
they leave is counted. A cut inside a run of one class can't be the best, so it is skipped. The cut
after position 2 leaves no entropy, and `choosing` picks it.

    >>> cuts, gains = target.gains(sweep)
    >>> cuts.position.tolist(), abs(gains / 6).round(2).tolist()
    ([1, 2, 4, 9, 10], [0.54, 0.0, 0.81, 0.54, 0.81])

**Counting in place of sorting** (`histogram`). Where a pile has many rows and its columns have few
values, it is quicker to count each class at each rank. Here is a line for each class, with five
ranks for each feature. `dividing` chooses the kind of sweep, and how much goes in each.

    >>> from mlbook.tree.fast.dividing import sweeps
    >>> [histogram] = sweeps(Draw(root), table, target, min_samples_leaf=1)
    >>> passed, rest = histogram.count(cells=y, copies=None)
    >>> passed.tolist()
    [[2, 3, 3, 3, 3, 3, 3, 3, 3, 3], [0, 0, 1, 2, 3, 1, 2, 3, 3, 3]]

**Skipping the usual value** (`columns`, `sweep`). In many tables most cells hold their column's
usual value, such as the 0 of an indicator. Only the other cells are sorted, from either end of the
column toward that value. What a sweep has not passed is the pile's total less what it has. For
the second feature, that is two cells in place of six.

    >>> short = rank_unusual_cells(X[:, 1:], usual=np.array([0.0]))
    >>> [sweep] = sweeps(Draw(root), short, target, min_samples_leaf=1)
    >>> sweep.tags.tolist(), abs(target.gains(sweep)[1] / 6).round(2).tolist()
    ([1, 1], [0.81, 0.54])

**Seeds that pass down** (`drawing`). A pile draws its features from a seed of its own, so many
trees can grow side by side and come out as they would alone.

**Sets of features** (`bits`). A row's unusual features are the bits of a whole number, and so are
the features that its pile has drawn. One "and" finds the cells that a sweep must read. One "or"
over a pile shows which draws have nothing to offer, and those are passed over.

    >>> rank_unusual_cells(X, usual=np.array([1.2, 0])).unusual.features.tolist()
    [[1, 0, 3, 0, 1, 3]]

**Hopeless branches** (`reach`). With `max_leaf_nodes`, a branch stops growing as soon as enough
better questions are known.

**Journeys** (`journeys`). To predict, the nodes are renumbered so that the "no" child comes right
after the "yes" child. A step down is then an addition, for every row and tree at once.

**Shortcuts** (`shortcuts`). A question that many rows meet is quicker to put to a whole column.
Each row then starts its journey further down. Among many even trees, those questions are the top
three levels of each. On mostly-zero columns, each question peels off a few rows, and a tree can be
hundreds of levels deep. There they are the trunk: the one long path that most rows share. Here
the trunk passes nodes 0, 2 and 4, and each row starts at the one where it turns off.

    >>> from mlbook.tree import DecisionTreeRegressor
    >>> from mlbook.tree.fast.shortcuts import Trunks
    >>> tree = DecisionTreeRegressor(max_depth=2).fit(X, [10, 90, 0, 90, 0, 0]).tree_
    >>> trunks = Trunks([tree], numbers=[np.arange(5)])
    >>> trunks.exits(trunks.columns(X), range(1)).tolist()
    [[2, 0, 4, 0, 4, 4]]
"""
