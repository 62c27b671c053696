"""From a raw table to numbers: decide what each column is, and give it the steps that suit."""

from functools import partial
from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Labels, Matrix, Seed, Table
from mlbook.base import Transformer
from mlbook.model_selection import KFold
from mlbook.preprocessing.by_column import ColumnTransformer
from mlbook.preprocessing.dates import DateParts
from mlbook.preprocessing.encoder import INFREQUENT
from mlbook.preprocessing.imputer import SimpleImputer
from mlbook.preprocessing.names import input_names
from mlbook.preprocessing.one_hot import OneHotEncoder
from mlbook.preprocessing.raw_table import ColumnReader, RawTable
from mlbook.preprocessing.roles import MAX_CATEGORIES, Role, choose_role
from mlbook.preprocessing.summary import summarize
from mlbook.preprocessing.target import TargetEncoder, has_fractions
from mlbook.validation import as_flat, as_vector, check_integer, column_names

RARE_ROWS, RARE_SHARE = 5, 0.01
MAX_NUMBERED_CLASSES = 10


class TableEncoder(Transformer):
    """Turn a raw table into finite numbers, column by column. Print it to see what it did.

    | Column | Features |
    |---|---|
    | Numbers | The same numbers. Gaps get the median, and an indicator that marks them |
    | Booleans, or two categories | One column of 0 and 1. Gaps get the mean, and are marked |
    | Categories | An indicator for each, one for gaps, and one that rare and new values share |
    | Many categories | Indicators for the commonest, and the mean target of each |
    | Dates | The time, and the season, day and hour where the dates cover those cycles |
    | Identifiers, free text, constants | None |

    Columns are found by name, so their order and any extra ones don't matter. Categories match
    whatever their capitals and spaces. New ones cause an `UnseenCategoryWarning` when there are
    more than chance explains. Numbers keep their units, so put a `StandardScaler` after this step
    for neighbors or a penalized line.

    Args:
        max_categories: The most values that a column may have and still get an indicator for each.
        random_state: The seed of the folds that keep a row's own target out of its features.

    Attributes:
        roles_: What each column was taken for, as a `kind` and a `reason`.
        left_out_: The reason for each column that is not used.
        steps_: The fitted `ColumnTransformer` that does the work.

    Examples:
        >>> import pandas as pd
        >>> loans = pd.DataFrame(
        ...     {"id": [7, 8, 9], "income": [30, None, 50], "home": ["own", "rent", "Rent"]}
        ... )
        >>> encoder = TableEncoder().fit(loans)
        >>> print(encoder)
        TableEncoder: 3 columns became 3 features
          id      left out: an identifier
          income  numbers; gaps filled with 40 and marked
          home    2 categories, as 1 for 'Rent' and 0 for 'own'
        >>> encoder.transform(pd.DataFrame({"home": ["RENT"], "income": [None]}))
        array([[40.,  1.,  1.]])
    """

    def __init__(self, *, max_categories: int = MAX_CATEGORIES, random_state: Seed = 0) -> None:
        self.max_categories = max_categories
        self.random_state = random_state

    def fit(self, X: Table, y: Column = None) -> Self:
        """Decide what each column is, and fit its steps."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Table, y: Column = None) -> Matrix:
        """Fit, and return the features of the training rows, none made from its own target."""
        check_integer("max_categories", self.max_categories, at_least=2)
        table = RawTable(X)
        table.require(table.names)
        roles, readers, columns = {}, [], []
        for name in table.names:
            cells = table.cells(name)
            role = roles[name] = choose_role(name, cells, max_categories=self.max_categories)
            if role.kind != "left out":
                readers.append(ColumnReader.like(table, name, cells, role))
                columns.append(readers[-1].read(table, cells))
        left_out = {name: role.reason for name, role in roles.items() if role.kind == "left out"}
        if not readers:
            raise ValueError(f"No column is left to use as a feature. Left out: {left_out}.")

        needs_target = y is not None and any(role.kind == "many" for role in roles.values())
        target, target_type = _prepare_target(y) if needs_target else (None, None)
        steps = [
            (f"{at}.{nth}", step, [at])
            for at, reader in enumerate(readers)
            for nth, step in enumerate(self._steps_for(reader.role, target_type))
        ]
        by_column = ColumnTransformer(steps, verbose_feature_names_out=False)
        features = by_column.fit_transform(np.array(columns).T, target)
        self.roles_, self.left_out_, self.steps_, self._readers = (
            roles,
            left_out,
            by_column,
            readers,
        )
        self._fitted_on(X)
        return features

    def transform(self, X: Table) -> Matrix:
        """Return the features of new rows."""
        self._check_fitted()
        by_name = column_names(X) and hasattr(self, "feature_names_in_")
        table = RawTable(X, None if by_name else list(self.roles_))
        if not by_name:
            self._check_columns(X, table.n_columns)
        table.require([reader.name for reader in self._readers])
        columns = [reader.read(table, table.cells(reader.name)) for reader in self._readers]
        return self.steps_.transform(np.array(columns).T)

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return names such as `"income"`, `"home=rent"` and `"applied: weekday"`."""
        names = dict(zip(self.roles_, input_names(self, input_features), strict=True))
        return self.steps_.get_feature_names_out(
            [_feature_name(names[reader.name], reader.role) for reader in self._readers]
        )

    def _steps_for(self, role: Role, target_type: str | None) -> list[Any]:
        if role.kind == "date":
            return [DateParts()]
        if role.vocabulary is None:
            return [SimpleImputer(strategy="median", add_indicator=True)]
        if len(role.vocabulary.labels) == 2:
            return [SimpleImputer(strategy="mean", add_indicator=True)]
        indicators = OneHotEncoder(
            handle_unknown="infrequent_if_exist",
            min_frequency=min(RARE_ROWS, int(np.ceil(RARE_SHARE * role.vocabulary.n_rows))),
            max_categories=self.max_categories if role.kind == "many" else None,
            feature_name_combiner=partial(_indicator_name, role.vocabulary.labels),
        )
        if role.kind == "category" or target_type is None:
            return [indicators]
        folds = KFold(min(5, role.vocabulary.n_rows), shuffle=True, random_state=self.random_state)
        return [indicators, TargetEncoder(target_type=target_type, cv=folds)]

    def __str__(self) -> str:
        return summarize(self.roles_, self.steps_) if self.__sklearn_is_fitted__() else repr(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def _prepare_target(y: Column) -> tuple[Labels, str]:
    """Return classes as they are, and a quantity in standard deviations from its mean."""
    labels = as_flat(y)
    if isinstance(labels[0], str):
        return labels, "auto"
    numbers = as_vector(labels)
    if not has_fractions(numbers) and len(np.unique(numbers)) <= MAX_NUMBERED_CLASSES:
        return labels, "auto"
    return (numbers - numbers.mean()) / (numbers.std() or 1), "continuous"


def _feature_name(name: str, role: Role) -> str:
    is_pair = role.kind == "category" and role.vocabulary and len(role.vocabulary.labels) == 2
    return f"{name}={role.vocabulary.labels[1]}" if is_pair and role.vocabulary else name


def _indicator_name(labels: list[str], name: str, code: Any) -> str:
    if code == INFREQUENT:
        return f"{name}=(rare)"
    return f"{name}={labels[int(code)] if code < len(labels) else '(missing)'}"
