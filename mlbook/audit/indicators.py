"""Join the indicators that one-hot encoding made back into the column that they came from."""

from itertools import groupby, takewhile

import numpy as np

from mlbook.audit.features import Feature

MIN_OVERLAP = 5
"""Unrelated flags can miss each other by luck, unless they should share this many rows."""


def join_indicators(features: list[Feature]) -> list[Feature]:
    """Know a family by its cells: adjacent columns of 0 and 1, no two of them 1 in one row."""
    names, joined = [it.name for it in features], []
    for is_indicator, adjacent in groupby(features, _is_indicator):
        rest = list(adjacent)
        while rest:
            size = _family_size(rest) if is_indicator else 0
            joined.append(_join(rest[:size], names) if size else rest[0])
            rest = rest[max(size, 1) :]
    return joined


def _is_indicator(feature: Feature) -> bool:
    values = feature.values
    return feature.kind == "number" and bool(
        ((values == 0) | (values == 1) | np.isnan(values)).all()
    )


def _family_size(indicators: list[Feature]) -> int:
    """Return how many of the first indicators belong together."""
    taken, stem = indicators[0].values == 1, indicators[0].name
    size, overlap = 1, 0.0
    for indicator in indicators[1:]:
        ones, shared = indicator.values == 1, _stem([stem, indicator.name])
        must_share = "=" in stem or (size > 1 and bool(stem))
        if (taken & ones).any() or (must_share and not shared) or (taken.all() and not shared):
            break
        overlap += taken.mean() * ones.sum()
        taken, stem, size = taken | ones, shared, size + 1
    return size if "=" in stem or taken.all() or overlap >= MIN_OVERLAP else 1


def _stem(names: list[str]) -> str:
    """Return "home=" for `home=own` and `home=rent`, and "home_" for `home_own` and `home_rent`."""
    mark = "=" if "=" in names[0] else "_"
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    shared = "".join(letters[0] for letters in alike)
    return shared[: (shared.find if mark == "=" else shared.rfind)(mark) + 1]


def _join(family: list[Feature], all_names: list[str]) -> Feature:
    names = [it.name for it in family]
    stem = _stem(names)
    # A stem that other columns have too, as in x_1 and x_2, is not the name of this family.
    is_named = len(stem) > 1 and sum(name.startswith(stem) for name in all_names) == len(names)
    if len(family) == 1 and not (is_named and stem.endswith("=")):
        return family[0]
    return Feature(
        (stem[:-1],) if is_named else tuple(names),
        np.asarray(sum(code * it.values for code, it in enumerate(family, start=1))),
        "category",
        tuple(it.columns[0] for it in family),
        ["none of its values", *(name.removeprefix(stem) if is_named else name for name in names)],
    )
