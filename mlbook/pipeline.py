"""Chain steps into one model, so that each learns from the training rows alone."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial, wraps
from typing import Any, ClassVar, Self

from mlbook.arrays import Column, Labels, Matrix, Table
from mlbook.base import BaseEstimator
from mlbook.validation import column_names, naming_columns

__all__ = ["Pipeline", "make_pipeline"]

SKIPPED = (None, "passthrough")


def _if_last_step_has(name: str) -> Callable[[Callable[..., Any]], Any]:
    """Hide a method unless the last step has `name`, since tools choose methods by `hasattr`."""

    def decorate(method: Callable[..., Any]) -> property:
        @wraps(method)
        def bind(pipeline: "Pipeline") -> Any:
            last = pipeline.steps[-1][1]
            if not (hasattr(last, name) or (last in SKIPPED and name.endswith("transform"))):
                raise AttributeError(f"The pipeline's last step, {last!r}, has no {name}.")
            return method.__get__(pipeline)

        return property(bind)

    return decorate


class NamedSteps(BaseEstimator):
    """A model with a setting that lists steps, each in a tuple that starts with its name."""

    _steps_setting: ClassVar[str] = "steps"

    def set_params(self, **params: Any) -> Self:
        """Change settings by name; a step's own name replaces that step."""
        setting = self._steps_setting
        entries = params.pop(setting, getattr(self, setting))
        setattr(self, setting, entries)
        if params.keys() & self._named_steps().keys():
            entries = [(name, params.pop(name, step), *rest) for name, step, *rest in entries]
            setattr(self, setting, entries)
        return super().set_params(**params)

    def _named_steps(self) -> dict[str, Any]:
        entries = getattr(self, self._steps_setting)
        are_named = isinstance(entries, list | tuple) and all(
            isinstance(entry, list | tuple) and len(entry) > 1 and isinstance(entry[0], str)
            for entry in entries
        )
        return {name: step for name, step, *_ in entries} if are_named else {}

    def _inner_models(self) -> dict[str, Any]:
        return super()._inner_models() | self._named_steps()


class Pipeline(NamedSteps):
    """A model that passes the rows through each step in turn. Steps may be scikit-learn's.

    `pipeline[-1]`, `pipeline["name"]` and `pipeline[:-1]` pick out steps, and a step's settings
    are called `name__setting`.

    Args:
        steps: Pairs of a name and a step. All but the last must transform; `"passthrough"` in a
            step's place skips it. The steps themselves are fitted, not copies.

    Examples:
        >>> from mlbook.linear_model import LinearRegression
        >>> from mlbook.preprocessing import PolynomialFeatures
        >>> curve = Pipeline([("powers", PolynomialFeatures()), ("line", LinearRegression())])
        >>> curve.fit([[0], [1], [2]], [0, 1, 4]).predict([[3]]).round(6)
        array([9.])
    """

    def __init__(self, steps: list[tuple[str, Any]]) -> None:
        self.steps = steps

    def fit(self, X: Table, y: Column = None) -> Self:
        """Fit each step on what the steps before it make of `X`."""
        self._fit_last(lambda step, X, y: step in SKIPPED or step.fit(X, y), X, y)
        return self

    @_if_last_step_has("transform")
    def fit_transform(self, X: Table, y: Column = None) -> Matrix:
        """Fit every step, and return what the last makes."""
        return self._fit_last(fit_transform, X, y)

    @_if_last_step_has("fit_predict")
    def fit_predict(self, X: Table, y: Column = None) -> Labels:
        """Fit every step, and return the last one's clusters."""
        return self._fit_last(lambda step, X, y: step.fit_predict(X, y), X, y)

    @_if_last_step_has("predict")
    def predict(self, X: Table) -> Labels:
        """Transform `X`, and return the last step's predictions."""
        return self._ask_last("predict", X)

    @_if_last_step_has("predict_proba")
    def predict_proba(self, X: Table) -> Matrix:
        """Transform `X`, and return the last step's probabilities."""
        return self._ask_last("predict_proba", X)

    @_if_last_step_has("decision_function")
    def decision_function(self, X: Table) -> Matrix:
        """Transform `X`, and return the last step's class scores."""
        return self._ask_last("decision_function", X)

    @_if_last_step_has("score_samples")
    def score_samples(self, X: Table) -> Matrix:
        """Transform `X`, and return the last step's log densities."""
        return self._ask_last("score_samples", X)

    @_if_last_step_has("score")
    def score(self, X: Table, y: Column = None) -> float:
        """Transform `X`, and return the last step's score."""
        return self._ask_last("score", X, y)

    @_if_last_step_has("transform")
    def transform(self, X: Table) -> Matrix:
        """Pass `X` through every step."""
        return self._ask_last("transform", X)

    @_if_last_step_has("inverse_transform")
    def inverse_transform(self, X: Table) -> Matrix:
        """Undo every step, last first."""
        for step in reversed(_active(self.steps)):
            X = step.inverse_transform(X)
        return X

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return the names of the features made. If the last step predicts, ask `pipeline[:-1]`."""
        for step in _active(self.steps):
            if not hasattr(step, "get_feature_names_out"):
                raise AttributeError(f"{step!r} names no features. Try pipeline[:-1] instead.")
            input_features = step.get_feature_names_out(input_features)
        return input_features

    @property
    def named_steps(self) -> dict[str, Any]:
        """The steps by name."""
        return dict(self.steps)

    @property
    def classes_(self) -> Labels:
        """The last step's class labels."""
        return self[-1].classes_

    def __getitem__(self, key: int | str | slice) -> Any:
        if isinstance(key, slice):
            return type(self)(self.steps[key])
        return self.named_steps[key] if isinstance(key, str) else self.steps[key][1]

    def __len__(self) -> int:
        return len(self.steps)

    def _fit_last(self, fit: Callable[[Any, Table, Column], Any], X: Table, y: Column) -> Any:
        """Fit the steps before the last in turn, and then call `fit` on the last."""
        self._check_steps()
        features = X
        for at, (_, step) in enumerate(self.steps):
            with naming_columns(partial(self._names_before, at, X)):
                is_last = at == len(self) - 1
                features = (fit if is_last else fit_transform)(step, features, y)
        return features

    def _ask_last(self, method: str, X: Table, *more: Column) -> Any:
        """Transform `X` by the steps before the last, and then call a method of the last."""
        features = X
        for at, (_, step) in enumerate(self.steps):
            if step not in SKIPPED:
                with naming_columns(partial(self._names_before, at, X)):
                    is_last = at == len(self) - 1
                    features = (
                        getattr(step, method)(features, *more)
                        if is_last
                        else step.transform(features)
                    )
        return features

    def _check_steps(self) -> None:
        if not self._named_steps() or any(len(pair) != 2 for pair in self.steps):
            raise ValueError(
                "steps must be a list of (name, step) pairs. make_pipeline adds the names."
            )
        check_step_names([name for name, _ in self.steps], ["steps"])
        cure = "Give transformers first, then one model, each as its own step."
        for at, (name, step) in enumerate(self.steps, start=1):
            if step not in SKIPPED:
                check_step(name, step, ("fit", "transform") if at < len(self) else ("fit",), cure)

    def _names_before(self, at: int, X: Table) -> Sequence[str | int] | None:
        """Return the names of the features that reach a step; in an array, the columns' numbers."""
        try:
            if not _active(self.steps[:at]):
                return column_names(X) or []
            names = self[:at].get_feature_names_out()
        except (AttributeError, ValueError):
            return None
        numbers = {} if column_names(X) else {f"x{it}": it for it in range(self.n_features_in_)}
        return [numbers.get(name, name) for name in names]

    @property
    def n_features_in_(self) -> int:  # type: ignore[override]
        """The number of columns that the first step was fitted on."""
        return _active(self.steps)[0].n_features_in_

    @property
    def feature_names_in_(self) -> Labels:  # type: ignore[override]
        """The names of those columns, if they had any."""
        return _active(self.steps)[0].feature_names_in_

    @property
    def _estimator_type(self) -> str | None:  # type: ignore[override]
        last = self[-1]
        if isinstance(last, BaseEstimator) or not hasattr(last, "__sklearn_tags__"):
            return getattr(last, "_estimator_type", None)
        return last.__sklearn_tags__().estimator_type

    def __sklearn_is_fitted__(self) -> bool:
        return all(_is_fitted(step) for step in _active(self.steps)[-1:])


def make_pipeline(*steps: Any) -> Pipeline:
    """Return a pipeline whose steps are named after their classes, in lower case.

    Examples:
        >>> from mlbook.linear_model import Ridge
        >>> from mlbook.preprocessing import StandardScaler
        >>> make_pipeline(StandardScaler(), Ridge()).set_params(ridge__alpha=3)
        Pipeline(steps=[('standardscaler', StandardScaler()), ('ridge', Ridge(alpha=3))])
    """
    return Pipeline(list(zip(name_steps(steps), steps, strict=True)))


def name_steps(steps: Sequence[Any]) -> list[str]:
    """Name steps after their classes, and number those that would share a name."""
    kinds = [step if isinstance(step, str) else type(step).__name__.lower() for step in steps]
    return [
        kind if kinds.count(kind) == 1 else f"{kind}-{kinds[: at + 1].count(kind)}"
        for at, kind in enumerate(kinds)
    ]


def _active(steps: list[tuple[str, Any]]) -> list[Any]:
    return [step for _, step in steps if step not in SKIPPED]


def fit_transform(step: Any, X: Table, y: Column) -> Table:
    """Fit a step, and return its features for the training rows."""
    if step in SKIPPED:
        return X
    if hasattr(step, "fit_transform"):
        return step.fit_transform(X, y)
    return step.fit(X, y).transform(X)


def _is_fitted(step: Any) -> bool:
    if hasattr(step, "__sklearn_is_fitted__"):
        return step.__sklearn_is_fitted__()
    return any(name.endswith("_") for name in vars(step))


def check_step_names(names: list[str], reserved: Collection[str]) -> None:
    """Refuse names that `set_params` could not tell apart."""
    for name, count in Counter(names).items():
        if count > 1 or "__" in name or name in reserved:
            taken = " or ".join(f'"{word}"' for word in reserved)
            raise ValueError(
                f'Rename {name!r}: names must differ, hold no "__" and not be {taken}.'
            )


def check_step(name: str, step: Any, methods: Sequence[str], cure: str) -> None:
    """Refuse a step that lacks one of the methods."""
    if isinstance(step, type):
        raise TypeError(f"{step.__name__} is a class. Write {step.__name__}() to make a step.")
    for method in methods:
        if not hasattr(step, method):
            raise TypeError(f"Step {name!r} has no {method} method. {cure}")
