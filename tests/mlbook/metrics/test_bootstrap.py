from math import comb

import numpy as np
import pytest

from mlbook.exceptions import UndefinedMetricWarning
from mlbook.metrics import (
    accuracy_score,
    bootstrap_interval,
    mean_absolute_error,
    precision_score,
    recall_score,
    roc_auc_score,
)


def test_accuracy_gets_the_width_that_theory_gives():
    found = bootstrap_interval(["a"] * 400, ["a"] * 320 + ["b"] * 80, random_state=0)
    margin = 1.96 * np.sqrt(0.8 * 0.2 / 400)
    assert found == pytest.approx((0.8, 0.8 - margin, 0.8 + margin), abs=0.006)


def test_the_interval_holds_the_true_value_about_as_often_as_it_says():
    rng, options = np.random.default_rng(0), {"confidence": 0.8, "n_resamples": 100}
    intervals = [
        bootstrap_interval(
            np.zeros(80), rng.random(80), metric=mean_absolute_error, random_state=rng, **options
        )
        for _ in range(150)
    ]
    assert np.mean([low < 0.5 < high for _, low, high in intervals]) == pytest.approx(0.8, abs=0.1)


def test_a_seed_repeats_the_interval():
    pair = [0, 1] * 20, np.arange(40) % 6
    first, second = (
        bootstrap_interval(*pair, metric=roc_auc_score, n_resamples=50, random_state=1)
        for _ in "ab"
    )
    assert first == second


def test_copies_without_the_rare_class_do_not_count_as_zero():
    def score(truth, predicted):
        return 10 + predicted.mean() + 0 * recall_score(truth, truth)

    with pytest.warns(UndefinedMetricWarning, match="can't be trusted"):
        found = bootstrap_interval([1] + [0] * 30, np.arange(31) / 31, metric=score, random_state=0)
    assert 10 < found.low < found.high < 11


@pytest.mark.parametrize(
    "truth", [[1] * 100, [True] * 100, [0, 1] * 50, ["no", "yes"] * 50, [0.0, 1.0, 2.0, 3.0] * 25]
)
@pytest.mark.parametrize("seed", range(4))
def test_a_hundred_right_answers_admit_error(truth, seed):
    estimate, low, high = bootstrap_interval(truth, truth, random_state=seed)
    assert estimate == high == 1
    assert low == pytest.approx(0.025 ** (1 / 100), abs=0.011)  # The exact binomial bound.


@pytest.mark.parametrize(("truth", "predicted"), [([0, 1], [1, 0]), ([1, 1], [0, 0]), ("aa", "bb")])
def test_a_hundred_wrong_answers_admit_success(truth, predicted):
    found = bootstrap_interval(list(truth) * 50, list(predicted) * 50, random_state=0)
    assert found == pytest.approx((0, 0, 0.036), abs=0.011)


@pytest.mark.parametrize("metric", [recall_score, precision_score, roc_auc_score])
@pytest.mark.parametrize("seed", range(3))
def test_a_perfect_score_is_as_sure_as_its_positives_are_many(metric, seed):
    truth = np.arange(500) < 20
    noise = np.random.default_rng(seed).random(500) if metric is roc_auc_score else 0
    found = bootstrap_interval(
        truth, truth + noise, metric=metric, n_resamples=400, random_state=seed
    )
    assert found.high == 1
    assert found.low == pytest.approx(0.025 ** (1 / 20), abs=0.05)


@pytest.mark.parametrize(
    ("truth", "predicted", "metric"),
    [(["a"] * 9, ["a"] * 9, accuracy_score), ([0, 1] * 20, [0.3] * 40, roc_auc_score)],
)
def test_rows_that_can_show_no_spread_are_refused(truth, predicted, metric):
    with pytest.raises(ValueError, match="can't show how far"):
        bootstrap_interval(truth, predicted, metric=metric, n_resamples=50, random_state=0)


def test_coverage_near_the_edge():
    """Weigh the interval for each number of mistakes by that number's binomial chance."""
    truth = np.arange(100) % 2
    intervals = [
        bootstrap_interval(truth, truth ^ (np.arange(100) < wrong), random_state=wrong)
        for wrong in range(16)
    ]
    for accuracy in np.arange(0.9305, 1, 0.001):
        coverage = sum(
            comb(100, wrong) * (1 - accuracy) ** wrong * accuracy ** (100 - wrong)
            for wrong, (_, low, high) in enumerate(intervals)
            if low <= accuracy <= high
        )
        assert coverage > 0.94, accuracy


def test_columns_do_not_broadcast_in_a_metric_of_ones_own():
    truth, predicted = np.random.default_rng(0).normal(size=(2, 50))
    options = {"metric": lambda a, b: np.mean((a - b) ** 2), "n_resamples": 50, "random_state": 0}
    expected = bootstrap_interval(truth, predicted, **options)
    assert bootstrap_interval(truth[:, None], predicted[:, None], **options) == expected
    assert bootstrap_interval(truth, predicted[:, None], **options) == expected


@pytest.mark.parametrize("options", [{"confidence": 95}, {"n_resamples": 10**9}, {"metric": "f1"}])
def test_bad_settings_are_refused_by_name(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        bootstrap_interval([0, 1], [0, 1], **options)
