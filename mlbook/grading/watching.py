"""Watch which rows of a table reach a model's `fit`, and which it is then asked about.

A score's size proves nothing about how it was got, so "Find the flaw" is graded on this. It sees
any model with the usual methods: ours, scikit-learn's or the reader's own.
"""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from mlbook.arrays import Labels, Matrix
from mlbook.grading.calls import Slip
from mlbook.grading.origins import Origins

ASKING = {"predict", "predict_proba", "decision_function", "score"}
WATCHED = ASKING | {"fit", "transform", "fit_transform"}
LOST = (
    "The check can't tell which rows your model gets. You may select, scale or transform "
    "them, but not round them or blend one row with another."
)


@dataclass
class Trial:
    """A model that was fitted on the rows `train`, and then asked about the rows `test`."""

    model: Any
    settings: str
    """How the model printed at the time, which is the same for its copies."""
    train: Labels
    test: Labels
    columns: set[int]
    predicted: Labels

    @property
    def is_held_out(self) -> bool:
        return not np.isin(self.test, self.train).any()


Score = Callable[[Trial], Any]


def watch(function: Callable[..., Any], X: Matrix, *rest: Any) -> tuple[Any, list[Trial]]:
    """Return `function(X, *rest)` and its trials. No two cells of `X` may be equal.

    Examples:
        >>> from mlbook.dummy import DummyRegressor
        >>> def evaluate(X, y):
        ...     return DummyRegressor().fit(X[:2], y[:2]).predict(X[1:])
        >>> _, [trial] = watch(evaluate, np.array([[5.0], [6.0], [7.0]]), np.zeros(3))
        >>> trial.train.tolist(), trial.test.tolist(), trial.is_held_out
        ([0, 1], [1, 2], False)
    """
    watcher = _Watcher(Origins(X))
    before = sys.getprofile(), threading.getprofile()
    threading.setprofile(watcher)
    sys.setprofile(watcher)
    try:
        answer = function(watcher.origins.table, *rest)
    finally:
        sys.setprofile(before[0])
        threading.setprofile(before[1])
    if watcher.has_lost_rows:
        raise Slip(LOST, None)
    if not watcher.trials:
        raise Slip("No model was fitted on rows of the table and then asked about any.", None)
    return answer, watcher.trials


def sources(answer: float, trials: list[Trial], score: Score) -> list[list[Trial]]:
    """Return each choice of held-out trials whose `score` is the answer, alone or on average.

    An analysis may look at other scores on the way, such as the training score, and only what
    it reports counts. An answer that has no such source is refused.
    """
    held_out = [trial for trial in trials if trial.is_held_out]
    groups = [held_out, *_by_settings(held_out), *([trial] for trial in held_out)]
    if found := [group for group in groups if group and _sums_up(answer, group, score)]:
        return found
    if not held_out or any(_sums_up(answer, [trial], score) for trial in trials):
        raise AssertionError("The model is scored on rows that it was fitted on.")
    raise AssertionError(
        f"You return {answer:.3g}, which is not the score that the task asks for "
        "on the rows that you held out."
    )


def reported(answer: float, trials: list[Trial], score: Score) -> list[Trial]:
    """Return the trials behind the answer: a model's folds, or its final test."""
    folds = _by_settings([trial for trial in trials if trial.is_held_out])
    for group in sources(answer, trials, score):
        if len(group) > 1 or any(group[0] is each[-1] for each in folds):
            return group
    raise AssertionError("You return the score of one fold among several. Take their mean.")


def _by_settings(trials: list[Trial]) -> list[list[Trial]]:
    groups: dict[Any, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(trial.settings, []).append(trial)
    return list(groups.values())


def _sums_up(answer: float, trials: list[Trial], score: Score) -> bool:
    scores, sizes = [float(score(each)) for each in trials], [len(each.test) for each in trials]
    averages = np.mean(scores), np.median(scores), np.average(scores, weights=sizes)
    return any(_is_about(answer, float(average)) for average in averages)


def _is_about(answer: float, value: float) -> bool:
    """Tell whether `answer` is `value`, perhaps rounded to two digits or more."""
    rounded = [round(value, digits) for digits in range(7)]
    close = [each for each in rounded if abs(each - value) <= 0.02 * abs(value)]
    return bool(np.isclose(answer, [value, *close], rtol=1e-9, atol=1e-12).any())


class _Watcher:
    """A profile function, which Python calls as each function starts and ends."""

    def __init__(self, origins: Origins) -> None:
        self.origins, self.has_lost_rows = origins, False
        self.trials: list[Trial] = []
        self._fitted: dict[int, tuple[Any, Labels]] = {}
        self._open: dict[int, tuple[FrameType, Any, Any]] = {}
        self._first_thread = threading.get_ident()

    def __call__(self, frame: FrameType, event: str, returned: Any) -> None:
        code = frame.f_code
        if code.co_name not in WATCHED or code.co_argcount < 2 or code.co_varnames[0] != "self":
            return
        thread = threading.get_ident()
        # What a model does inside its own methods, as a forest or a search does, is its affair.
        if event == "call" and self._open.keys().isdisjoint([thread, self._first_thread]):
            self._open[thread] = frame, frame.f_locals["self"], frame.f_locals[code.co_varnames[1]]
        elif event == "return" and thread in self._open and self._open[thread][0] is frame:
            # A call that failed has its own error on the way.
            with suppress(Exception):
                self._record(code.co_name, *self._open[thread][1:], returned)
            del self._open[thread]

    def _record(self, method: str, model: Any, data: Any, returned: Any) -> None:
        if (origin := self.origins.of(data)) is None:
            self.has_lost_rows = True
        elif method == "fit":
            self._fitted[id(model)] = model, origin[0]  # Holding the model keeps its id its own.
        elif method not in ASKING:
            self.origins.note_rows(returned, *origin)
        elif id(model) in self._fitted:
            predicted = np.array(returned if method == "predict" else model.predict(data))
            self.trials.append(
                Trial(model, repr(model), self._fitted[id(model)][1], *origin, predicted)
            )
