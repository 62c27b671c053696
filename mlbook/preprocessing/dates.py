"""Take dates apart into a trend and the cycles of the calendar."""

from collections.abc import Callable
from typing import Self

import numpy as np

from mlbook.arrays import Column, Labels, Matrix, Table, Vector
from mlbook.base import Transformer
from mlbook.preprocessing.names import input_names
from mlbook.validation import as_matrix

YEAR = 365.2425
THURSDAY = 3  # The first day of 1970, counting from Monday.


def weekday(days: Vector) -> Vector:
    """Return 0 for Monday, up to 6 for Sunday."""
    return (np.floor(days) + THURSDAY) % 7


def day_of_month(days: Vector) -> Vector:
    """Return 0 for the first of a month, up to 30."""
    dates = np.floor(days).astype(np.int64).astype("datetime64[D]")
    return (dates - dates.astype("datetime64[M]")).astype(np.float64)


# A point on a circle puts December beside January, and 23:00 beside midnight.
PARTS: dict[str, Callable[[Vector], Vector]] = {
    "season sin": lambda days: np.sin(2 * np.pi * days / YEAR),
    "season cos": lambda days: np.cos(2 * np.pi * days / YEAR),
    "day of month": lambda days: day_of_month(days) / 30,
    "weekday": lambda days: weekday(days) / 6,
    "weekend": lambda days: (weekday(days) >= 5).astype(np.float64),
    "hour sin": lambda days: np.sin(2 * np.pi * (days % 1)),
    "hour cos": lambda days: np.cos(2 * np.pi * (days % 1)),
}


def choose_parts(days: Vector) -> list[str]:
    """Return the parts that vary, and whose cycle the dates span. A model can learn no other."""
    span, in_month = np.ptp(days), day_of_month(days)
    daily = np.ptp(in_month) > 3  # Otherwise they are the starts or the ends of months.
    wanted = {
        "season": span > 0.9 * YEAR and np.ptp(PARTS["season sin"](days)) > 0.1,
        "day": daily and span >= 58,
        "week": daily and span >= 6,
        "hour": span >= 0.9,
    }
    starts = tuple(start for start, covered in wanted.items() if covered)
    return [it for it, part in PARTS.items() if it.startswith(starts) and np.ptp(part(days)) > 1e-6]


class DateParts(Transformer):
    """Turn one column of days since 1970 into features of about the size of an indicator.

    The first, "time", runs from 0 at the first date of `fit` to 1 at the last. It stops at -1 and
    2, so a line carries a trend on for as long as it has watched it, and no further. The other
    parts stay within the range that `fit` saw. A gap gets each part's mean, and is marked if `fit`
    saw any.
    """

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the range of the dates, and which parts are worth making."""
        days = as_matrix(X, allow_missing=True)[:, 0]
        known = days[~np.isnan(days)]
        self.start_, self.span_ = known.min(), np.ptp(known) or 1.0
        self.parts_ = choose_parts(known)
        parts = self._take_apart(known)
        self.means_ = parts.mean(axis=1)
        self._lowest, self._highest = parts.min(axis=1), parts.max(axis=1)
        self._lowest[0], self._highest[0] = -1, 2
        self._marks_gaps = len(known) < len(days)
        return self._fitted_on(X)

    def transform(self, X: Table) -> Matrix:
        """Return the parts of each date."""
        days = self._new_rows(X, allow_missing=True)[:, 0]
        gaps = np.isnan(days)
        parts = self._take_apart(np.where(gaps, self.start_, days))
        parts = parts.clip(self._lowest[:, None], self._highest[:, None])
        parts[:, gaps] = self.means_[:, None]
        return (np.vstack([parts, gaps]) if self._marks_gaps else parts).T

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return names such as `"sold: weekday"`."""
        (name,) = input_names(self, input_features)
        names = [f"{name}: {part}" for part in ["time", *self.parts_]]
        return np.array(names + [f"missingindicator_{name}"] * self._marks_gaps, dtype=object)

    def _take_apart(self, days: Vector) -> Matrix:
        time = (days - self.start_) / self.span_
        return np.array([time, *(PARTS[part](days) for part in self.parts_)])
