"""Split the rows as the model will be used: on new rows, on new groups or on later rows."""

import warnings
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from mlbook.arrays import Indices, Seed
from mlbook.audit.table import Audited
from mlbook.model_selection import GroupKFold, KFold, StratifiedKFold

Folds: TypeAlias = list[tuple[Indices, Indices]]
FOLDS = 5


def choose_folds(table: Audited, random_state: Seed) -> tuple[Folds, str]:
    """Return the training and test rows of each fold, and a description of them."""
    y, groups = table.target.values, table.groups
    if groups is not None and not groups.any():
        raise ValueError("All the rows are in one group, so no test can be of a new group.")
    if table.target.kind == "category" and np.bincount(y.astype(np.intp)).max() < FOLDS:
        raise ValueError(
            f"There are too few rows of each of y's {len(table.target.labels)} classes to fill "
            f"{FOLDS} folds. If y is a quantity, use a regressor."
        )
    if table.times is not None:
        return _choose_periods(table, table.times)
    if groups is not None:
        folds = list(GroupKFold(min(FOLDS, int(groups.max()) + 1)).split(y, groups=groups))
        method = f"{len(folds)} folds of whole groups"
    else:
        splitter = StratifiedKFold if table.target.kind == "category" else KFold
        with warnings.catch_warnings(action="ignore"):  # A rare class becomes a finding instead.
            folds = list(splitter(FOLDS, shuffle=True, random_state=random_state).split(y, y))
        method = f"{FOLDS} shuffled folds"
    for train, _ in folds:
        if not _can_learn(table, train):
            raise ValueError(
                f"All the rows that are not {table.target.labels[int(y[train[0]])]!r} fall in one "
                f"of the {method}, so the model can't both learn from them and be tested on them. "
                f"It needs more {'such rows' if groups is None else 'groups with such rows'}."
            )
    return folds, method


def _choose_periods(table: Audited, times: Indices) -> tuple[Folds, str]:
    order, total = table.in_order(), len(times)
    firsts = np.flatnonzero(np.diff(times[order])) + 1  # Only here can the rows be cut.
    if not firsts.size:
        raise ValueError("ordered gives every row the same time, so no row is later than another.")
    wanted = total - total // (FOLDS + 1) * np.arange(1, FOLDS + 1)
    cuts = sorted({int(firsts[np.abs(firsts - cut).argmin()]) for cut in wanted})
    folds = [(order[:start], order[start:end]) for start, end in pairwise([*cuts, total])]
    if table.groups is not None:
        folds = [_part_groups(*fold, table.groups, turn) for turn, fold in enumerate(folds)]
    folds = [(train, test) for train, test in folds if len(train) > 1 and len(test)]
    if not folds:
        raise ValueError(
            "There are too few earlier rows, or too few groups, to train on some and test on "
            "later ones. Check what was passed as ordered and groups."
        )
    if not _can_learn(table, train := folds[-1][0]):
        raise ValueError(
            f"Every training row before the last period is of class "
            f"{table.target.labels[int(table.target.values[train[0]])]!r}, so a model has nothing "
            "to learn from the past. If the rows are sorted by class, not by time, leave out "
            "ordered. If not, wait for more rows of the other classes."
        )
    usable = [fold for fold in folds if _can_learn(table, fold[0])]
    method = f"{len(usable)} periods, each after" if len(usable) > 1 else "1 period, after"
    method += " its training rows" + ("" if table.groups is None else " and of new groups")
    if skipped := len(folds) - len(usable):
        method += f" ({skipped} more had only one class to learn from)"
    return usable, method


def _part_groups(
    train: Indices, test: Indices, groups: Indices, turn: int
) -> tuple[Indices, Indices]:
    """Give half of the groups that are on both sides to each, taking turns from fold to fold."""
    both = np.intersect1d(groups[train], groups[test])
    to_test, to_train = both[turn % 2 :: 2], both[1 - turn % 2 :: 2]
    return train[~np.isin(groups[train], to_test)], test[~np.isin(groups[test], to_train)]


def _can_learn(table: Audited, train: Indices) -> bool:
    return table.target.kind != "category" or bool(np.ptp(table.target.values[train]))
