"""Score the held-out predictions, and judge them against the baseline's."""

from typing import Any

import numpy as np

from mlbook.arrays import Indices, Labels, Vector
from mlbook.audit.features import rank
from mlbook.audit.held_out import HeldOut
from mlbook.audit.report import Finding, Report
from mlbook.audit.uncertainty import r2_interval, ratio_interval, share_interval
from mlbook.validation import encode_labels

OUTNUMBERED = 6
"""A class is rare if the commonest one has more than this many times its rows."""


def score_classes(held: HeldOut, y: Labels, units: list[Indices], method: str) -> Report:
    """Report accuracy and, where a class is rare, its precision and recall."""
    right, baseline_right = held.predicted == held.truth, held.baseline == held.truth
    score = share_interval(right, np.ones_like(right), units)
    gains = 1.0 * right - baseline_right
    classes, codes = encode_labels(y)
    counts = np.bincount(codes)
    rare: dict[str, Any] = {}
    if counts.max() <= OUTNUMBERED * counts.min():
        findings = _against_baseline("accuracy", gains, np.ones(len(gains)), units)
    else:
        label, rows = classes.item(counts.argmin()), int(counts.min())
        message = (
            f"Class {label!r} has only {rows:,} of {len(y):,} rows ({rows / len(y):.1%}), so "
            "accuracy says little about it. Judge by its precision and recall."
        )
        evidence = {"class": label, "rows": rows, "share": rows / len(y)}
        # Each class counts equally, or finding the rare rows would earn the model nothing.
        tested = rank(held.truth)
        weights = 1 / np.bincount(tested)[tested]
        findings = [
            Finding("imbalance", None, message, evidence),
            *_against_baseline("balanced accuracy", gains * weights, weights, units),
        ]
        rare = {
            "rare_class": label,
            "precision": share_interval(right, held.predicted == label, units),
            "recall": share_interval(right, held.truth == label, units),
        }
    return Report("accuracy", score, float(baseline_right.mean()), method, findings, **rare)


def score_numbers(held: HeldOut, units: list[Indices], method: str) -> Report:
    """Report R²."""
    unit = np.ptp(held.truth)  # R² has no units, so choose ones whose squares fit a float.
    if not unit:
        raise ValueError("y has one value in all the tested rows, so there is nothing to score.")
    errors, baseline_errors, spread = (
        ((held.truth - guess) / unit) ** 2
        for guess in (held.predicted, held.baseline, held.truth.mean())
    )
    score = r2_interval(errors, held.truth / unit, units)
    baseline = float(1 - baseline_errors.sum() / spread.sum())
    findings = _against_baseline("R²", baseline_errors - errors, spread, units)
    return Report("R²", score, baseline, method, findings)


def _against_baseline(
    metric: str, gains: Vector, weights: Vector, units: list[Indices]
) -> list[Finding]:
    """Compare row by row, since a row that is hard for the model is often hard for both."""
    gain = ratio_interval(gains, weights, units[:2])  # A gain that varies by era is still a gain.
    if gain.low > 0:
        return []
    message = (
        f"The model is not clearly better than ignoring the features: its gain in {metric} is "
        f"{gain:z.3f}. It needs better features, more rows or other settings."
    )
    return [Finding("no_better_than_baseline", None, message, {"metric": metric, "gain": gain})]
