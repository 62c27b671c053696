"""Find the columns that give the target away.

An honest feature moves with the target but leaves doubt. A leak was written from the answer, and
leaves none. So there is one experiment: learn the target from a column alone, or from a sum or
product of columns, on the training rows of the audit's own folds, and see how much of the doubt is
gone on the held-out rows. A column is suspect if it settles the target, or a substantial part of
it, beyond luck and more sharply than a measurement could. Doubt is counted for each class apart,
so a rare one can't hide, and each column is tried alone, so one leak can't hide another. A
measurement does settle classes that are clouds far apart, but then it is blurred and other columns
see the clouds too. A code, a gap, a cut or a lone outlier among the columns has no such excuse.
"""

from collections.abc import Iterator
from functools import cached_property
from math import isqrt, log
from typing import Any

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.audit.clouds import is_cut, separation, stand_out
from mlbook.audit.features import Feature, listed, percentiles, rank
from mlbook.audit.folds import Folds
from mlbook.audit.formulas import find_formulas, standardize
from mlbook.audit.lookup import NO_ROWS, Tally, fit_sums, look_up_classes, look_up_numbers, tally
from mlbook.audit.report import Finding
from mlbook.audit.table import Audited

# The share of the doubt that must be gone. The less a column can owe to measuring, the lower.
SETTLED = 0.9
SETTLED_NUMBER = 0.96
SETTLED_BY_CODE = 0.6
PART_SETTLED_BY_CODE = 0.25
PART_SETTLED_BY_GAPS = 0.05

CERTAIN = 100
"""A part is settled if a row of one class is this many times as likely to be in it as any other."""
FEW_VALUES = 12
"""A column with no more values than this is taken for a code, not a measurement."""
LUCK = 0.01
MIN_ROWS = 15
ADVICE = "Leave it out unless it is known at the moment of prediction."

Proof = tuple[str, dict[str, Any]]  # What was seen, in words and in figures.


def find_leaks(table: Audited, folds: Folds) -> list[Finding]:
    """Name each column that settles the target, alone or in a sum or product with others."""
    features = table.features_but(table.time_column)  # A row's own time is always known.
    trial = trial_for(table, folds)
    proofs = {it.names: proof for it in features if (proof := trial.settles(it))}
    for formula, terms in find_formulas(features, table.target.values, folds):
        if len(terms) > 1:
            names = [term.name for term in terms]
            seen = f"The target is a {formula} of {listed(names)}."
            proofs |= {it.names: (seen, {"formula": formula, "parts": names}) for it in terms}
    return [
        _finding(name, feature, table, *proofs[feature.names])
        for feature in features
        if feature.names in proofs
        for name in feature.names
    ]


def trial_for(table: Audited, folds: Folds) -> "ClassTrial | NumberTrial":
    """Return the experiment that suits the target."""
    return (ClassTrial if table.target.kind == "category" else NumberTrial)(table, folds)


class ClassTrial:
    """The experiment for a target of classes."""

    def __init__(self, table: Audited, folds: Folds) -> None:
        self.table, self.folds = table, folds
        self.codes, self.labels = table.target.values.astype(np.intp), table.target.labels
        self.by_luck = log(len(table.features) / LUCK) * np.array(
            [_rows_per_fact(1.0 * (self.codes == code), table) for code in range(len(self.labels))]
        )
        now, before = (self.codes[rows] for rows in _rows_and_previous(table))
        self.by_habit = _beyond_habit(_share_gone(tally(before, now, len(self.labels))))

    def settles(self, feature: Feature) -> Proof | None:
        """Try the column's values, then whether it is filled in, then its commonest value."""
        values, gaps = feature.values, np.isnan(feature.values)
        distinct, counts = np.unique(values[~gaps], return_counts=True)
        has_few = len(distinct) <= max(FEW_VALUES, len(self.labels))
        if len(distinct) > 1:
            result = self._try(values)
            if has_few or feature.kind != "number" or _is_counter(distinct, counts):
                settled = self._settled(result, SETTLED_BY_CODE if has_few else SETTLED)
                if feature.kind == "category" or len(distinct) == 2:
                    settled |= self._part_settled(result, PART_SETTLED_BY_CODE)
            else:
                settled = self._settled_by_measuring(result, values)
            if settled.any():
                return self._proof("On its own it", result, settled)
        questions = [("Whether it is filled in", gaps, PART_SETTLED_BY_GAPS)] if gaps.any() else []
        if feature.kind == "number" and len(distinct) > 2 and counts.max() >= MIN_ROWS:
            usual = distinct[counts.argmax()]
            questions.append((f"Whether it is {usual:g}", values == usual, PART_SETTLED_BY_CODE))
        for subject, answers, part in questions:
            result = self._try(1.0 * answers)
            settled = self._settled(result, SETTLED_BY_CODE) | self._part_settled(result, part)
            if settled.any():
                return self._proof(subject, result, settled)
        return None

    def _try(self, values: Vector) -> Tally:
        rows, answers = look_up_classes(values, self.codes, self.folds)
        return tally(answers, self.codes[rows], len(self.labels))

    def _settled(self, result: Tally, share: float) -> Mask:
        beyond_luck = result.doubt() - result.doubt_left() > self.by_luck
        return beyond_luck & (_share_gone(result) >= np.maximum(share, self.by_habit))

    def _part_settled(self, result: Tally, share: float) -> Mask:
        others = result.rows.sum() - result.rows
        # Part of a row is added, since no mistakes among a few rows is not yet certainty.
        is_certain = result.right * others >= CERTAIN * (result.wrong + 0.25) * result.rows
        is_certain &= result.right >= 9 * result.wrong
        return is_certain & self._settled(result.yes_only(), share)

    def _settled_by_measuring(self, result: Tally, values: Vector) -> Mask:
        settled = self._settled(result, SETTLED)
        is_whole = settled.any() and settled[result.doubt() > 2 * self.by_luck].all()
        return settled & (
            is_whole
            and (is_cut(values, self.codes) or separation(values, self.codes) >= self._outlying)
        )

    @cached_property
    def _outlying(self) -> float:
        return stand_out(
            np.array([separation(it.values, self.codes) for it in self.table.features])
        )

    def _proof(self, subject: str, result: Tally, settled: Mask) -> Proof:
        code = int(np.where(settled, result.right / (result.rows + 1) ** 1.01, -1).argmax())
        right, wrong, rows = (int(it[code]) for it in (result.right, result.wrong, result.rows))
        label, gone = self.labels[code], float(_share_gone(result)[code])
        seen = (
            f"{subject} picks out {right:,} of the {rows:,} test rows of class {label!r}, and "
            f"{wrong:,} of the {int(result.rows.sum()) - rows:,} others."
        )
        return seen, {"doubt_removed": gone, "class": label, "right": right, "wrong": wrong}


class NumberTrial:
    """The experiment for a target that is a quantity."""

    def __init__(self, table: Audited, folds: Folds) -> None:
        y = table.target.values
        self.folds, self.y, self.places = folds, standardize(y), percentiles(y)
        now, before = (self.y[rows] for rows in _rows_and_previous(table))
        by_habit = _beyond_habit(1 - np.mean((now - before) ** 2)) if len(now) else 0
        self.needed = max(SETTLED_NUMBER, float(by_habit))
        self.min_rows = MIN_ROWS * min(_rows_per_fact(self.places, table), len(y) / 100 + 1)
        # A target that is often 0 holds a question of classes too: is there anything at all?
        distinct, counts = np.unique(y, return_counts=True)
        self.whether = None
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
                    return seen, {"doubt_removed": gone}
        return self.whether.settles(feature) if self.whether else None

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


def _share_gone(result: Tally) -> Vector:
    return (result.doubt() - result.doubt_left()) / np.maximum(result.doubt(), 1e-9)


def _rows_and_previous(table: Audited) -> tuple[Indices, Indices]:
    order = table.in_order() if table.times is not None else NO_ROWS
    return order[1:], order[:-1]


def _beyond_habit(gone: Any) -> Any:
    """In a slow series yesterday's target is an honest feature. A leak must do twice as well."""
    return np.where(gone > 0.5, (1 + gone) / 2, 0)


def _rows_per_fact(y: Vector, table: Audited) -> float:
    """Return how many rows count as one, where a group or a stretch of time shares its target."""
    swings, factors = y - y.mean(), [1.0]
    stretches = None if table.times is None else table.in_order().argsort() // isqrt(len(y))
    for units in (table.groups, stretches):
        if units is not None:
            factors.append(np.sum(np.bincount(units, swings) ** 2) / (swings @ swings))
    return max(factors)


def _is_counter(distinct: Vector, counts: Indices) -> bool:
    """Tell whether sorted values run like 1, 2, 3 and so on, and so were never measured."""
    return bool(counts.max() == 1 and np.median(np.diff(distinct)) == 1)


def _finding(
    name: str, feature: Feature, table: Audited, seen: str, evidence: dict[str, Any]
) -> Finding:
    codes = rank(feature.values)
    steps, counts = np.diff(codes), np.bincount(codes)
    if len(feature.names) > 1:
        seen = f"It is one indicator of a column made of {listed(feature.names)}. {seen}"
    advice = ADVICE
    if steps.all() and abs(np.sign(steps).sum()) == len(steps):
        advice = "It follows the order of the rows, which are sorted by the target. Leave it out."
    elif table.groups is None and np.median(counts) > 1 and counts.max() < len(codes) / FEW_VALUES:
        advice += " If it marks a person or place with several rows, pass groups."
    return Finding("leak", name, f"{name!r} is suspect. {seen} {advice}", evidence)
