"""The categories of a raw column: matching them however they are written, and noticing new ones."""

import unicodedata
import warnings
from datetime import date
from typing import Any

import numpy as np

from mlbook.arrays import Indices
from mlbook.preprocessing.cells import Cells, to_days, to_number

TRUTH = {"yes": True, "true": True, "y": True, "t": True}
TRUTH |= {"no": False, "false": False, "n": False, "f": False}
MOST_TURNOVER = 0.02


class UnseenCategoryWarning(UserWarning):
    """New rows hold more categories that `fit` never saw than chance explains.

    Examples:
        >>> import warnings
        >>> with warnings.catch_warnings(action="ignore", category=UnseenCategoryWarning):
        ...     warnings.warn("These shops are new, as expected.", UnseenCategoryWarning)
    """


def spell(value: Any) -> str:
    """Write a cell as text with single spaces. A gap is "".

    Examples:
        >>> [spell(cell) for cell in (" New  York", 2.0, True, None)]
        ['New York', '2', 'True', '']
    """
    if isinstance(value, float | np.floating) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(unicodedata.normalize("NFC", str(value)).split())


class Vocabulary:
    """Numbers a column's categories from 0, in order. The next two numbers are `gap` and `unseen`.

    Attributes:
        labels: Each category, in its commonest spelling.
        counts: The number of rows that hold it.
        n_rare: How many of these rows would hold a new category, if they came later.
    """

    def __init__(self, cells: Cells, max_categories: int, *, keep_capitals: bool = False) -> None:
        self._key = str if keep_capitals else str.casefold
        values, codes = cells.coded()
        rows = np.bincount(codes, minlength=len(values)).tolist()
        labels: dict[str, str] = {}
        counts: dict[str, int] = {}
        for fewer, label in sorted(zip([-n for n in rows], map(spell, values), strict=True)):
            if key := self._key(label):
                labels.setdefault(key, label)
                counts[key] = counts.get(key, 0) - fewer
        keys = sorted(labels)
        self.labels = [labels[key] for key in keys]
        self.counts = np.array([counts[key] for key in keys], dtype=np.intp)
        self.n_rows = len(codes)
        self.gap, self.unseen = len(keys), len(keys) + 1
        self._codes = {key: at for at, key in enumerate(keys)} | {"": self.gap}
        self.n_rare = int(np.count_nonzero(self.counts == 1))
        if len(keys) > max_categories and self.n_rare < MOST_TURNOVER * self.n_rows:
            passing = self._count_passing(self.look_up(cells))
            self.n_rare = max(self.n_rare, min(passing, int(MOST_TURNOVER * self.n_rows)))

    def look_up(self, cells: Cells) -> Indices:
        """Return the number of each row's category."""
        values, codes = cells.coded()
        found = np.array([self._codes.get(self._key(spell(it)), self.unseen) for it in values])
        unmatched = np.flatnonzero(found == self.unseen).tolist()
        if retyped := {at: meant for at in unmatched if (meant := _meanings(values[at]))}:
            by_meaning = self._by_meaning()
            for at, meant in retyped.items():
                found[at] = next((by_meaning[it] for it in meant if it in by_meaning), self.unseen)
        return found[codes]

    def report_unseen(self, name: str, cells: Cells, found: Indices) -> None:
        """Warn if too many of the rows that were looked up hold a new category."""
        new = found == self.unseen
        n_new = int(np.count_nonzero(new))
        if n_new and is_surprising(n_new, len(found), self.n_rare, self.n_rows):
            values, codes = cells.coded()
            unseen = _commonest([spell(value) for value in values], np.bincount(codes[new]))
            warnings.warn(
                f'Column "{name}" holds values that fit never saw, in {n_new} of {len(found)} '
                f"rows: {unseen}. Fit saw {_commonest(self.labels, self.counts)}. Those rows are "
                "still encoded, but if a category was renamed, give it its old name.",
                UnseenCategoryWarning,
                stacklevel=2,
            )

    def _count_passing(self, codes: Indices) -> int:
        """Count the rows whose category occurs within just one fifth of the table.

        In a table that grew over time, values such as suppliers come and go, many rows at once.
        """
        rows = np.arange(self.n_rows)
        first, last = np.full(self.unseen, self.n_rows), np.zeros(self.unseen, dtype=rows.dtype)
        np.minimum.at(first, codes, rows)
        np.maximum.at(last, codes, rows)
        return int(self.counts[(last - first)[: self.gap] < self.n_rows / 5].sum())

    def _by_meaning(self) -> dict[tuple[str, float], int]:
        """Return the categories by what they stand for. A meaning that two share names neither."""
        codes: dict[tuple[str, float], int] = {}
        for at, label in enumerate(self.labels):
            for meaning in _meanings(label)[:1]:
                codes[meaning] = self.unseen if meaning in codes else at
        return codes


def is_surprising(n_new: int, n_rows: int, n_once: int, n_fitted: int) -> bool:
    """Tell whether `n_new` of `n_rows` rows is too many to hold new categories by chance.

    If `n_once` of the `n_fitted` training rows held a category that no other did, about that share
    of later rows will hold a new one (the Good-Turing estimate). One is added, so it is never 0.

    Examples:
        >>> is_surprising(2, 200, 0, 800), is_surprising(40, 200, 0, 800)
        (False, True)
        >>> is_surprising(1, 1, 0, 800), is_surprising(1, 1, 300, 800)
        (True, False)
    """
    expected = n_rows * (n_once + 1) / n_fitted
    if expected < 0.08:  # So few rows should hold none. A fold of ten expects 0.1 or more.
        return True
    # The share is itself uncertain, which makes the count negative binomial.
    share, fewer = n_rows / (n_rows + n_fitted), np.arange(1, n_new)
    steps = np.log(share * (n_once + fewer) / fewer)
    log_chances = (n_once + 1) * np.log1p(-share) + np.append(0, steps.cumsum())
    return n_new > 3 * expected and bool(1 - np.exp(log_chances).sum() < 1e-5)


def _meanings(value: Any) -> list[tuple[str, float]]:
    """List what a cell may stand for in a file that gave its column another type, best first."""
    if (truth := TRUTH.get(spell(value).casefold())) is not None:
        return [("truth", truth), ("number", truth)]
    if (number := to_number(value)) is None and isinstance(value, str):
        number = to_number(value.replace(",", "."))
    if number is not None and abs(number) < 2**53:  # Longer codes would be rounded together.
        return [("number", number), ("truth", number)]
    days = to_days(value) if isinstance(value, str | date) else None
    return [] if days is None or np.isnan(days) else [("date", days)]


def _commonest(labels: list[str], counts: Indices, most: int = 5) -> str:
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    shown = ", ".join(repr(labels[at]) for at in order[:most])
    return shown + (f" and {len(order) - most} more" if len(order) > most else "")
