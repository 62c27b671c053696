"""Make features of the words in a column of text, which recur even when the texts don't."""

import re
from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Indices, Labels, Matrix, Table
from mlbook.base import Transformer
from mlbook.preprocessing.names import input_names
from mlbook.preprocessing.target import TargetEncoder
from mlbook.validation import as_flat, check_same_length

WORD = re.compile(r"[^\W\d_]{2,}")
FEWEST_ROWS = 5
SMOOTH = 10


def is_wordy(texts: list[str]) -> bool:
    """Tell whether texts are phrases, and so longer than a code or a first and last name.

    Examples:
        >>> is_wordy(["Ann Lee", "Bo Diaz"]), is_wordy(["Late and cold", "Very good soup"])
        (False, True)
    """
    sample = texts[:: len(texts) // 200 + 1]
    lengths = [sum(bool(WORD.search(piece)) for piece in text.split()) for text in sample]
    words_vary = len({tuple(WORD.findall(text)) for text in sample}) > 1
    return words_vary and sum(lengths) >= 2.5 * len(sample)


class WordEncoder(Transformer):
    """Give each of a column's commonest words an indicator, and sum what all its words say of y.

    Args:
        max_words: The most indicators.
        target_type: As for `TargetEncoder`, or None if there is no target.
        cv: The folds that keep a row's own target out of its features.
    """

    def __init__(self, *, max_words: int, target_type: str | None, cv: Any) -> None:
        self.max_words = max_words
        self.target_type = target_type
        self.cv = cv

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the words."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Table, y: Column = None) -> Matrix:
        """Learn the words, and return features that are made from other rows' targets."""
        self._codes: dict[str, int] = {}
        rows, words = self._split(X, learn=True)
        counts = np.bincount(words)
        telling = np.minimum(counts, len(X) - counts)  # A word that is in every row tells nothing.
        order = np.argsort(-telling, kind="stable")[: self.max_words]
        self._common = order[telling[order] >= FEWEST_ROWS]
        self.words_ = np.array(list(self._codes), dtype=object)[self._common]
        self.means_, means = None, None
        if self.target_type is not None:
            check_same_length(X=X, y=y)
            is_tested = (np.isin(rows, test) for _, test in self.cv.split(X))
            folds = [(np.flatnonzero(~it), np.flatnonzero(it)) for it in is_tested if it.any()]
            self.means_ = TargetEncoder(target_type=self.target_type, smooth=SMOOTH, cv=folds)
            means = self.means_.fit_transform(words[:, None], as_flat(y)[rows])
        self._fitted_on(X)
        return self._features(len(X), rows, words, means)

    def transform(self, X: Table) -> Matrix:
        """Return the features of new texts."""
        rows, words = self._split(X, learn=False)
        means = self.means_.transform(words[:, None]) if self.means_ and len(words) else None
        return self._features(len(X), rows, words, means)

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return names such as `"review has cold"`."""
        (name,) = input_names(self, input_features)
        sums: Any = self.means_.get_feature_names_out([f"{name}: words"]) if self.means_ else []
        return np.array([*(f"{name} has {word}" for word in self.words_), *sums], dtype=object)

    def _split(self, X: Table, learn: bool) -> tuple[Indices, Indices]:
        """Return the row and the number of each known word, counted once in a row."""
        texts, codes, known = X[:, 0].tolist(), self._codes, {}
        for text in dict.fromkeys(texts):
            words = dict.fromkeys(WORD.findall(text))
            known[text] = [
                codes.setdefault(word, len(codes)) for word in words if learn or word in codes
            ]
        by_row = [known[text] for text in texts]
        rows = np.repeat(np.arange(len(texts)), [len(row) for row in by_row])
        return rows, np.array([code for row in by_row for code in row], dtype=np.intp)

    def _features(self, n_rows: int, rows: Indices, words: Indices, means: Matrix | None) -> Matrix:
        n_common = len(self._common)
        features = np.zeros((n_rows, len(self.get_feature_names_out())))
        place = np.full(len(self._codes), -1)
        place[self._common] = np.arange(n_common)
        is_common = place[words] >= 0
        features[rows[is_common], place[words[is_common]]] = 1
        if self.means_ and means is not None:
            # Dividing by the root of a text's length makes long and short ones equally noisy.
            effects = (means - self.means_.target_mean_) / np.sqrt(np.bincount(rows))[rows, None]
            for at, effect in enumerate(effects.T, start=n_common):
                features[:, at] = np.bincount(rows, effect, n_rows)
        return features
