"""What a model was fitted on and asked about, and which of these trials an answer reports."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from mlbook.arrays import Labels


@dataclass
class Trial:
    """A model that was fitted on the rows `train`, and then asked about the rows `test`."""

    model: Any
    settings: str
    """How the model printed at the time, which is the same for its copies."""
    train: Labels
    test: Labels
    columns: set[int]
    """The columns that reach the model, or its last step if an earlier one drops some."""
    predicted: Labels
    leaning: Labels
    """The last class's probability or score for each row, or NaN if those were not asked for."""

    @property
    def is_held_out(self) -> bool:
        return not np.isin(self.test, self.train).any()

    def unseen_part(self) -> "Trial":
        """Return the trial without the rows that the model was fitted on."""
        new = ~np.isin(self.test, self.train)
        return replace(self, **{name: getattr(self, name)[new] for name in BY_ROW})


BY_ROW = "test", "predicted", "leaning"
Score = Callable[[Trial], Any]


def sources(answer: float, trials: list[Trial], score: Score) -> list[list[Trial]]:
    """Return each choice of held-out trials whose `score` is the answer, alone or together.

    An analysis may look at other scores on the way, such as the training score, and only what
    it reports counts. An answer that has no such source is refused.
    """
    held_out = [trial for trial in trials if trial.is_held_out]
    groups = [
        held_out,
        *_grouped(held_out, lambda it: it.settings),
        *_grouped(held_out, lambda it: (it.settings, frozenset(it.columns))),
        *_rounds(held_out),
        *([trial] for trial in held_out),
    ]
    if found := [group for group in groups if group and _sums_up(answer, group, score)]:
        return found
    if not held_out or any(_sums_up(answer, [trial], score) for trial in trials):
        raise AssertionError("The model is scored on rows that it was fitted on.")
    raise AssertionError(
        f"You return {answer:.3g}, which is not the score that the task asks for. "
        "Score the model's predictions, as they are, on the rows that you held out."
    )


def reported(answer: float, trials: list[Trial], score: Score) -> list[Trial]:
    """Return the trials behind the answer: a model's folds, or its final test."""
    last_test = {trial.settings: trial.test for trial in trials if trial.is_held_out}
    for group in sources(answer, trials, score):
        if len(group) > 1 or np.array_equal(group[0].test, last_test[group[0].settings]):
            return group
    raise AssertionError("You return the score of one fold among several. Take their mean.")


def winner(
    chosen: list[Trial], trials: list[Trial], score: Score, best: Callable[..., Any] = max
) -> str | None:
    """Return the settings of the `chosen` trials, if they beat other models on the same rows."""
    tests = {trial.test.tobytes() for trial in chosen}
    alike = [trial for trial in trials if trial.is_held_out and trial.test.tobytes() in tests]
    means = {
        group[0].settings: np.mean([score(trial) for trial in group])
        for group in _grouped(alike, lambda it: it.settings)
    }
    has_won = len(means) > 1 and means[chosen[0].settings] == best(means.values())
    return chosen[0].settings if has_won else None


def refuse_picking(winners: list[str | None]) -> None:
    """Refuse an analysis that reports another model for each table, and always the `winner`."""
    if None not in winners and len(set(winners)) > 1:
        raise AssertionError(
            "You report the best of several models. The rows that pick it can't also score it."
        )


def _grouped(trials: list[Trial], key: Callable[[Trial], Hashable]) -> list[list[Trial]]:
    groups: dict[Hashable, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(key(trial), []).append(trial)
    return list(groups.values())


def _rounds(trials: list[Trial]) -> list[list[Trial]]:
    """Tell apart the times that one model went through the same folds."""
    times: dict[Hashable, count[int]] = defaultdict(count)
    return _grouped(trials, lambda it: (it.settings, next(times[it.settings, it.test.tobytes()])))


def _sums_up(answer: float, trials: list[Trial], score: Score) -> bool:
    scores, sizes = [float(score(each)) for each in trials], [len(each.test) for each in trials]
    rows: Any = {name: np.concatenate([getattr(it, name) for it in trials]) for name in BY_ROW}
    pooled = score(replace(trials[0], **rows))
    totals = np.mean(scores), np.median(scores), np.average(scores, weights=sizes), pooled
    return any(_is_about(answer, float(total)) for total in totals)


def _is_about(answer: float, value: float) -> bool:
    """Tell whether `answer` is `value`, perhaps rounded to two digits or more."""
    rounded = [round(value, digits) for digits in range(7)]
    close = [each for each in rounded if abs(each - value) <= 0.02 * abs(value)]
    return bool(np.isclose(answer, [value, *close], rtol=1e-9, atol=1e-12).any())
