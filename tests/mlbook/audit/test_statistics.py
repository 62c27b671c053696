import numpy as np
import pytest

from mlbook.audit.change import find_change
from mlbook.audit.lookup import UNSURE, look_up_classes, tally
from mlbook.audit.uncertainty import r2_interval, ratio_interval, share_interval


def test_a_perfect_score_gets_wilsons_interval():
    everything = np.ones(100, dtype=bool)
    interval = share_interval(everything, everything, [np.arange(100)])
    assert interval == pytest.approx((1, 100 / (100 + 1.96**2), 1))
    assert share_interval(everything, everything, [np.arange(100) // 10]).low < 0.75


@pytest.mark.parametrize("copies", [1, 10])
def test_intervals_cover_the_truth_without_being_vacuous(copies):
    rng, units = np.random.default_rng(0), np.arange(40).repeat(copies)
    ones = np.ones(len(units), dtype=bool)
    shares = [share_interval((rng.random(40) < 0.8)[units], ones, [units]) for _ in range(500)]
    means = [ratio_interval(rng.normal(0.8, 1, 40)[units], ones, [units]) for _ in range(500)]
    draws = rng.normal(size=(500, 2, 40))[..., units]
    fits = [r2_interval(noise**2, 2 * signal + noise, [units]) for signal, noise in draws]
    for intervals in (shares, means, fits):
        assert 0.95 < np.mean([low < 0.8 < high for _, low, high in intervals]) < 1


@pytest.mark.parametrize("seed", range(20))
def test_the_lookup_agrees_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    values = np.where(rng.random(120) < 0.1, np.nan, rng.integers(3 + 5 * seed, size=120))
    codes = np.where(rng.random(120) < 0.1, 2, values > np.nanmedian(values)).astype(np.intp)
    train, test = np.arange(90), np.arange(90, 120)

    def sure_class(value):
        counts = np.bincount(codes[train][values[train] == value])
        return counts.argmax() if counts.max() >= 0.9 * counts.sum() else UNSURE

    known = np.unique(values[train][~np.isnan(values[train])])
    rows, answers = look_up_classes(values, codes, [(train, test)])
    assert rows.tolist() == [row for row in test if not np.isnan(values[row])]
    for value, answer in zip(values[rows], answers, strict=True):
        below = sure_class(known[known <= value].max(initial=known[0]))
        above = sure_class(known[known >= value].min(initial=known[-1]))
        assert answer == (below if below == above else UNSURE)


@pytest.mark.parametrize("share", [0.01, 0.5])
def test_doubt_runs_from_all_for_noise_to_none_for_a_copy_however_rare_the_class(share):
    truth, noise = (np.random.default_rng(0).random((2, 20_000)) < share).astype(np.intp)
    useless, perfect = tally(noise, truth, 2), tally(truth, truth, 2)
    assert useless.doubt_left() == pytest.approx(useless.doubt(), rel=0.01)
    assert perfect.doubt_left() == pytest.approx([0, 0], abs=1e-6)


@pytest.mark.parametrize("memory", [0, 0.9, 0.97])
def test_a_steady_series_seldom_changes_and_a_step_usually_does(memory):
    series = np.random.default_rng(0).normal(size=(800, 200))
    for row in range(1, 800):
        series[row] = memory * series[row - 1] + (1 - memory**2) ** 0.5 * series[row]
    assert np.mean([find_change(it, 0.01) is not None for it in series.T]) <= 0.025
    moved = series.T + 3 * (np.arange(800) >= 500)
    assert np.mean([find_change(it, 0.01) is not None for it in moved]) > 0.85
