"""Every node of a grown tree is compared with a search that tries each cut in turn."""

from itertools import pairwise

import numpy as np
import pytest

from mlbook.ensemble import RandomForestClassifier, RandomForestRegressor
from mlbook.ensemble.bagging import Bootstrap
from mlbook.tree import DecisionTreeClassifier, DecisionTreeRegressor, entropy, gini
from mlbook.tree.fast import columns, counting, dividing, sweep
from mlbook.tree.fast.drawing import feature_order
from mlbook.tree.fast.piles import seeds_below
from mlbook.tree.task import Labeled, Task, draw_seeds

IMPURITY = {"entropy": entropy, "gini": gini, "squared_error": np.var}
TASKS = [("entropy", 2), ("entropy", 5), ("gini", 2), ("gini", 5), ("squared_error", None)]


@pytest.fixture(autouse=True, params=["every cell", "unusual cells", "histograms"])
def each_kind_of_sweep(request, monkeypatch):
    monkeypatch.setattr(columns, "MOST_UNUSUAL", 2 if request.param == "unusual cells" else 0)
    monkeypatch.setattr(dividing, "BINS", 1e9 if request.param == "histograms" else 0)


def examples(seed, n_classes, n_rows=45):
    """Mix continuous, tied, constant and repeated columns; every third table is all ties."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.integers(k, size=n_rows) for k in (2, 1000, 1, 4, 9)])
    X = np.column_stack([X, -X[:, 3]]) % (3 if seed % 3 == 0 else 1000)
    y = rng.integers(n_classes, size=n_rows) if n_classes else rng.normal(size=n_rows).round(1)
    return X.astype(float), y


def best_questions(X, y, counts, impurity, min_samples_leaf):
    costs = {}
    for feature, column in enumerate(X.T):
        for low, high in pairwise(np.unique(column)):
            sides = [column <= low, column > low]
            if min(side.sum() for side in sides) >= min_samples_leaf:
                piles = [y[side].repeat(counts[side]) for side in sides]
                costs[feature, (low + high) / 2] = sum(len(pile) * impurity(pile) for pile in piles)
    return [question for question, cost in costs.items() if cost < min(costs.values()) + 1e-9]


def check_every_node(tree, X, y, counts, criterion, min_samples_leaf, *, first_wins=True):
    impurity, stack = IMPURITY[criterion], [(0, np.flatnonzero(counts))]
    while stack:
        node, rows = stack.pop()
        pile = y[rows].repeat(counts[rows])
        assert tree.n_node_samples[node] == len(rows)
        assert tree.weighted_n_node_samples[node] == len(pile)
        assert tree.impurity[node] == pytest.approx(impurity(pile))
        if criterion == "squared_error":
            assert tree.value[node, 0, 0] == pytest.approx(pile.mean())
        else:
            shares = [np.mean(pile == label) for label in np.unique(y)]
            assert tree.value[node, 0] == pytest.approx(shares)
        best = best_questions(X[rows], y[rows], counts[rows], impurity, min_samples_leaf)
        if not best or np.ptp(pile) == 0:
            assert tree.is_leaf[node]
            continue
        question = tree.feature[node], tree.threshold[node]
        assert question in (best[:1] if first_wins else best)
        left = X[rows, question[0]] <= question[1]
        stack += [(tree.children_left[node], rows[left]), (tree.children_right[node], rows[~left])]


@pytest.mark.parametrize(("criterion", "n_classes"), TASKS)
@pytest.mark.parametrize("min_samples_leaf", [1, 4])
@pytest.mark.parametrize("seed", range(3))
def test_a_tree_asks_the_first_of_the_best_questions(criterion, n_classes, min_samples_leaf, seed):
    X, y = examples(seed, n_classes)
    kind = DecisionTreeClassifier if n_classes else DecisionTreeRegressor
    model = kind(criterion=criterion, min_samples_leaf=min_samples_leaf).fit(X, y)
    check_every_node(model.tree_, X, y, np.ones(len(y), int), criterion, min_samples_leaf)


@pytest.mark.parametrize(("criterion", "n_classes"), TASKS)
@pytest.mark.parametrize("min_samples_leaf", [1, 3])
@pytest.mark.parametrize("seed", [1])
def test_a_forest_counts_a_row_as_often_as_it_was_drawn(
    criterion, n_classes, min_samples_leaf, seed
):
    X, y = examples(seed, n_classes)
    kind = RandomForestClassifier if n_classes else RandomForestRegressor
    settings = {"criterion": criterion, "min_samples_leaf": min_samples_leaf}
    forest = kind(3, max_features=None, random_state=seed, **settings).fit(X, y)
    seeds = draw_seeds(np.random.default_rng(seed), 3).tolist()
    for member, own in zip(forest.estimators_, seeds, strict=True):
        counts = Bootstrap(len(y)).sample(own)
        check_every_node(member.tree_, X, y, counts, **settings, first_wins=False)


@pytest.mark.parametrize(("criterion", "n_classes"), TASKS)
@pytest.mark.parametrize("max_features", [None, 2])
@pytest.mark.parametrize("seed", [1])
def test_the_size_of_a_block_does_not_matter(monkeypatch, criterion, n_classes, max_features, seed):
    X, y = examples(seed, n_classes, n_rows=400)
    kind = DecisionTreeClassifier if n_classes else DecisionTreeRegressor
    model = kind(criterion=criterion, max_features=max_features, random_state=0)
    whole = model.fit(X, y).tree_
    monkeypatch.setattr(dividing, "CELLS", 64)
    monkeypatch.setattr(dividing, "WHOLE_ROWS", 200)
    np.testing.assert_equal(vars(model.fit(X, y).tree_), vars(whole))


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize("class_weight", [None, "balanced_subsample"])
@pytest.mark.parametrize("n_classes", [2, 40])
def test_both_ways_of_counting_classes_agree(monkeypatch, criterion, class_weight, n_classes):
    X, y = examples(1, n_classes, n_rows=200)
    forest = RandomForestClassifier(2, criterion=criterion, class_weight=class_weight)
    grown = []
    for cost in (0, 1000):
        monkeypatch.setattr(counting, "CLASS_COST", cost)
        grown.append(
            [vars(it.tree_) for it in forest.set_params(random_state=0).fit(X, y).estimators_]
        )
    np.testing.assert_equal(*grown)


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize(("n_rows", "class_weight"), [(300, None), (300, {0: 1e9}), (8000, None)])
def test_skipping_cuts_inside_one_class_changes_no_tree(
    monkeypatch, criterion, n_rows, class_weight
):
    rng = np.random.default_rng(0)
    X = rng.integers(-n_rows, n_rows, size=(n_rows, 2)) * (rng.random((n_rows, 2)) < 0.4)
    X[0], y = 0, np.zeros(n_rows, dtype=int)
    y[: 1 if n_rows > 300 else 30] = 1  # One row among thousands leaves gains within rounding.
    model = DecisionTreeClassifier(criterion=criterion, class_weight=class_weight, max_depth=8)
    skipping = model.fit(X, y).tree_
    monkeypatch.setattr(sweep, "inside_one_class", lambda is_cut, _: np.zeros_like(is_cut))
    np.testing.assert_equal(vars(model.fit(X, y).tree_), vars(skipping))


@pytest.mark.parametrize("n_rows", [8_000, 100_000])
def test_one_odd_row_among_very_many_gets_the_same_tree_from_any_batch(monkeypatch, n_rows):
    # Neighboring cuts then differ by next to nothing, and which sweep is used depends on the batch.
    X = np.minimum(np.arange(n_rows) - n_rows // 2, 20).clip(0)[:, None]
    y = np.arange(n_rows) == n_rows // 2 + 10
    model = DecisionTreeClassifier(criterion="gini")
    grown = model.fit(X, y).tree_
    monkeypatch.setattr(dividing, "BINS", 0)
    np.testing.assert_equal(vars(model.fit(X, y).tree_), vars(grown))
    assert model.score(X, y) == 1


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize("n_classes", [2, 12])
@pytest.mark.parametrize("max_features", [None, 2])
def test_a_forest_on_few_values_grows_as_if_every_cell_were_sorted(
    monkeypatch, criterion, n_classes, max_features
):
    X, y = examples(3, n_classes, n_rows=300)
    forest = RandomForestClassifier(
        3, criterion=criterion, max_features=max_features, random_state=0
    )
    grown = [vars(member.tree_) for member in forest.fit(X, y).estimators_]
    monkeypatch.setattr(columns, "MOST_UNUSUAL", 0)
    monkeypatch.setattr(dividing, "BINS", 0)
    np.testing.assert_equal([vars(member.tree_) for member in forest.fit(X, y).estimators_], grown)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("copies", [127, 128, 300])
def test_a_row_may_have_more_copies_than_a_byte_can_count(n_classes, copies):
    X, y = examples(1, n_classes, n_rows=400)
    counts = np.zeros(400, dtype=np.intp)
    counts[:20], counts[np.argmax(y)] = 2, copies
    task = Task(DecisionTreeClassifier(), X, Labeled(np.arange(n_classes), y))
    check_every_node(task.grow([counts], None)[0], X, y, counts, "entropy", 1)


@pytest.mark.parametrize("max_features", [None, 1, 12])
def test_wide_tables_of_indicators_and_counts_grow_as_if_no_cell_were_skipped(
    monkeypatch, max_features
):
    rng = np.random.default_rng(0)
    X = (rng.random((60, 150)) < 0.04) * rng.integers(-1, 3, size=(60, 150))
    X[:, ::2], y = X[:, ::2] != 0, rng.integers(2, size=80)
    X = np.vstack([X, X[:20]])  # Equal rows of different classes offer no question.
    forest = RandomForestClassifier(2, max_features=max_features, random_state=0)
    grown = [vars(member.tree_) for member in forest.fit(X, y).estimators_]
    monkeypatch.setattr(columns, "MOST_UNUSUAL", 2)
    monkeypatch.setattr(dividing, "CELLS", 16)
    monkeypatch.setattr(dividing, "WHOLE_ROWS", 20)
    np.testing.assert_equal([vars(member.tree_) for member in forest.fit(X, y).estimators_], grown)


@pytest.mark.parametrize("min_samples_leaf", [1, 3])
@pytest.mark.parametrize("seed", range(4))
def test_a_pile_chooses_from_its_first_draw_that_offers_a_question(min_samples_leaf, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(30, 20)) * (rng.random((30, 20)) < 0.06), rng.normal(size=30)
    model = DecisionTreeRegressor(max_features=3, min_samples_leaf=min_samples_leaf)
    tree = model.set_params(random_state=seed).fit(X, y).tree_
    stack = [(0, np.arange(30), draw_seeds(np.random.default_rng(seed), 1))]
    while stack:
        node, rows, own = stack.pop()
        order, ones = feature_order(own, 20, 20)[0], np.ones(len(rows), int)
        for draw in np.split(order, range(3, 20, 3)):
            if best := best_questions(X[rows][:, draw], y[rows], ones, np.var, min_samples_leaf):
                assert (tree.feature[node], tree.threshold[node]) == (draw[best[0][0]], best[0][1])
                yes = X[rows, tree.feature[node]] <= tree.threshold[node]
                left, right = seeds_below(own)[:, None]
                stack.append((tree.children_left[node], rows[yes], left))
                stack.append((tree.children_right[node], rows[~yes], right))
                break
        assert tree.is_leaf[node] == (not best)
