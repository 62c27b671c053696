"""Try whether one column settles a target that is a quantity."""

from collections.abc import Iterator

import numpy as np

from mlbook.arrays import Vector
from mlbook.audit.class_trial import ClassTrial
from mlbook.audit.features import Feature, percentiles, rank
from mlbook.audit.folds import Folds
from mlbook.audit.formulas import standardize
from mlbook.audit.lookup import fit_sums, look_up_numbers
from mlbook.audit.table import Audited
from mlbook.audit.trial import (
    FEW_VALUES,
    MIN_ROWS,
    Proof,
    beyond_habit,
    rows_and_previous,
    rows_per_fact,
)

SETTLED = 0.96
"""The share of the doubt that must be gone. This allows noise of a fifth of the target's spread."""


class NumberTrial:
    """The experiment for a target that is a quantity."""

    def __init__(self, table: Audited, folds: Folds) -> None:
        y = table.target.values
        self.table, self.folds = table, folds
        self.y, self.places = standardize(y), percentiles(y)
        now, before = (self.y[rows] for rows in rows_and_previous(table))
        by_habit = beyond_habit(1 - np.mean((now - before) ** 2)) if len(now) else 0
        self.needed = max(SETTLED, float(by_habit))
        self.min_rows = MIN_ROWS * min(rows_per_fact(self.places, table), len(y) / 100 + 1)
        # A target that is often 0 holds a question of classes too: is there anything at all?
        distinct, counts = np.unique(y, return_counts=True)
        self.has_few, self.whether = len(distinct) <= FEW_VALUES, None
        if counts.max() >= len(y) / 5:
            usual = distinct[counts.argmax()]
            labels = [f"{usual:g}", f"not {usual:g}"]
            target = Feature(("target",), 1.0 * (y != usual), "category", (), labels)
            self.whether = ClassTrial(table._replace(target=target), folds)

    def settles(self, feature: Feature) -> Proof | None:
        """Try the rows where the column is filled in, then those without its commonest value."""
        values = feature.values
        distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        parts = [values]
        if len(distinct) > FEW_VALUES and counts.max() >= len(values) / 20:
            parts.append(np.where(values == distinct[counts.argmax()], np.nan, values))
        for part in parts:
            for gone, rows in self._try(part, feature.kind != "category"):
                if gone >= self.needed:
                    seen = f"On its own it removes {gone:.1%} of the doubt in {rows:,} test rows."
                    return Proof(seen, {"doubt_removed": gone})
        questions = {"Its value": values} if 1 < len(distinct) <= FEW_VALUES else {}
        for subject, answers in (questions | {"Whether it is filled in": np.isnan(values)}).items():
            if self._is_band(answers.astype(np.float64)):
                seen = f"{subject} tells which band the target lies in."
                return Proof(seen, {"bands": int(rank(answers).max()) + 1})
        return self.whether.settles(feature) if self.whether else None

    def _is_band(self, values: Vector) -> bool:
        """Turn the experiment around: were these values made by cutting up the target?"""
        if self.has_few or np.nanmin(values) == np.nanmax(values):
            return False
        codes, y = rank(values), np.where(np.isnan(values), np.nan, self.y)
        bands = Feature(("band",), codes.astype(np.float64), "category", (), range(codes.max() + 1))
        return ClassTrial(self.table._replace(target=bands), self.folds).is_cut_from(y)

    def _try(self, values: Vector, has_size: bool) -> Iterator[tuple[float, int]]:
        """Try a lookup, which follows any curve, and a line, which reaches beyond its rows."""
        rows, guesses = look_up_numbers(values, self.places, self.folds)
        if len(rows) < self.min_rows or not np.ptp(truth := self.places[rows]):
            return
        # Ranks and absolute errors, so that no outlier or stray cell decides the matter.
        left = np.abs(truth - guesses).mean() / np.abs(truth - np.median(truth)).mean()
        yield float(1 - left**2), len(rows)
        scaled = standardize(values)
        if has_size and abs(np.nanmean(scaled * self.y)) > 0.8 * self.y[rows].std():
            rows, guesses = fit_sums(scaled[:, None], self.y, self.folds)
            if len(rows) and np.ptp(truth := self.y[rows]):
                yield float(1 - np.mean((truth - guesses) ** 2) / truth.var()), len(rows)
