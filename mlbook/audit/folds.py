"""Test the model and a baseline on the same held-out rows, split as the model will be used."""

import warnings
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Column, Indices, Labels, Seed, Table
from mlbook.base import is_classifier
from mlbook.dummy import DummyClassifier, DummyRegressor
from mlbook.model_selection import GroupKFold, KFold, StratifiedKFold, TimeSeriesSplit
from mlbook.model_selection.cross_validation import fit_copy, predict_part, take_parts
from mlbook.model_selection.sampling import encode_groups
from mlbook.validation import as_flat

FOLDS = 5


class HeldOut(NamedTuple):
    """The tested rows, in their original order."""

    rows: Indices
    truth: Labels
    predicted: Labels
    baseline: Labels
    units: Indices  # Rows that are not independent of each other share a number.


def choose_folds(
    model: Any, y: Labels, groups: Column, ordered: bool, random_state: Seed
) -> tuple[list[tuple[Indices, Indices]], str]:
    """Return the training and test rows of each fold, and a description of them."""
    if ordered:
        splits = list(TimeSeriesSplit(FOLDS).split(y))
        if groups is None:
            return splits, f"{FOLDS} periods, each after its training rows"
        codes = encode_groups(groups)
        splits = [(train[~np.isin(codes[train], codes[test])], test) for train, test in splits]
        if min(len(train) for train, _ in splits) < 2:
            raise ValueError(
                "The same groups recur in every period, so no test can be both later and of new "
                "groups. Pass groups to judge the model on new groups, or ordered on later rows."
            )
        return splits, f"{FOLDS} periods, each after its training rows and of new groups"
    if groups is not None:
        count = max(2, min(FOLDS, int(encode_groups(groups).max()) + 1))
        return list(GroupKFold(count).split(y, groups=groups)), f"{count} folds of whole groups"
    splitter = StratifiedKFold if is_classifier(model) else KFold
    with warnings.catch_warnings(action="ignore"):  # A rare class becomes a finding instead.
        splits = list(splitter(FOLDS, shuffle=True, random_state=random_state).split(y, y))
    return splits, f"{FOLDS} shuffled folds"


def hold_out(
    model: Any,
    X: Table,
    y: Labels,
    groups: Column,
    splits: list[tuple[Indices, Indices]],
    ordered: bool,
) -> HeldOut:
    """Predict each test row with a copy of the model, and of a dummy, that did not train on it."""
    dummy = DummyClassifier() if is_classifier(model) else DummyRegressor()
    outputs = [
        [as_flat(predict_part(fit_copy(each, train), test)) for each in (model, dummy)]
        for train, test in take_parts(splits, X, y, groups)
    ]
    tested = np.concatenate([test for _, test in splits])
    order = np.argsort(tested)
    predicted, baseline = (np.concatenate(parts)[order] for parts in zip(*outputs, strict=True))
    rows = tested[order]
    # Neighbors in time are alike, so a run of them counts as one piece of evidence.
    run = max(1, isqrt(len(rows)) // 2) if ordered else 1
    units = np.arange(len(rows)) // run if groups is None else encode_groups(groups)[rows]
    return HeldOut(rows, y[rows], predicted, baseline, units)
