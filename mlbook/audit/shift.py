"""Find what differs between earlier and later rows: features, the target or the model's errors."""

from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.audit.change import Change, find_change
from mlbook.audit.features import Feature, is_identifier, percentiles
from mlbook.audit.held_out import HeldOut
from mlbook.audit.report import Finding
from mlbook.audit.table import Audited

# The chance of a false alarm that each kind of comparison is allowed in one audit.
TARGET_CHANCE, FEATURES_CHANCE, ERRORS_CHANCE = 0.007, 0.003, 0.002
MAX_CATEGORIES = 20
MAX_FEATURES = 5
ADVICE = "Refit often, and judge by the latest rows."


class Aspect(NamedTuple):
    """One thing about a column that could shift, with a yes-or-no question to show it by."""

    series: Vector
    condition: str
    met: Mask


def find_shifts(table: Audited, held: HeldOut) -> list[Finding]:
    """Compare later rows with earlier ones."""
    order, target = table.in_order(), table.target
    # IDs and dates move on by their nature.
    features = [
        feature
        for feature in table.features_but(table.group_column, table.time_column)
        if feature.kind != "date" and not _is_serial(feature, order)
    ]
    found = []
    if moved := _clearest(_aspects(target, order), TARGET_CHANCE):
        found.append(_finding(None, "The target has shifted", "target", *moved))
    by_feature = [
        _finding(feature.name, f"{feature.name!r} has shifted", "feature", *moved)
        for feature in features
        if (moved := _clearest(_aspects(feature, order), FEATURES_CHANCE / len(features)))
    ]
    found += sorted(by_feature, key=lambda it: it.evidence["p_value"])[:MAX_FEATURES]
    # Later folds train on more rows, so errors that fall are no surprise.
    if (moved := _clearest([_mistakes(held, target)], ERRORS_CHANCE)) and moved[0].rose:
        found.append(_finding(None, "The model has become worse", "errors", *moved))
    return found


def _clearest(aspects: list[Aspect], chance: float) -> tuple[Change, Aspect] | None:
    """Return the change that is hardest to put down to chance, if any is too hard."""
    changes = [
        (change, aspect)
        for aspect in aspects
        if (change := find_change(aspect.series, chance / len(aspects)))
    ]
    return min(changes, key=lambda pair: pair[0].p_value, default=None)


def _is_serial(feature: Feature, order: Indices) -> bool:
    is_rising = np.mean(np.diff(feature.values[order]) > 0) > 0.95
    return is_identifier(feature) and (feature.kind == "category" or bool(is_rising))


def _aspects(feature: Feature, order: Indices) -> list[Aspect]:
    """Return a column's gaps, and its commonest categories or else its level and its spread."""
    values = feature.values[order]
    gaps = np.isnan(values)
    distinct, counts = np.unique(values[~gaps], return_counts=True)
    aspects = [Aspect(1.0 * gaps, "missing", gaps)] if gaps.any() else []
    if feature.kind == "category":
        common = np.argsort(-counts, kind="stable")[:MAX_CATEGORIES]
        for code in distinct[common[1:] if len(common) == 2 else common]:
            met = values == code
            aspects.append(Aspect(1.0 * met, repr(feature.labels[int(code)]), met))
    elif len(distinct) > 1:
        places = np.zeros(len(values))
        places[~gaps] = percentiles(values[~gaps]) - 0.5
        low, middle, high = np.quantile(values[~gaps], [0.25, 0.5, 0.75], method="lower")
        middle = min(middle, distinct[-2])
        aspects.append(Aspect(places, f"above {middle:,.6g}", values > middle))
        if low < high and len(distinct) > 2:
            spread = np.where(gaps, np.abs(places[~gaps]).mean(), np.abs(places))
            outside = (values < low) | (values > high)
            aspects.append(Aspect(spread, f"outside {low:,.6g} to {high:,.6g}", outside))
    return aspects


def _mistakes(held: HeldOut, target: Feature) -> Aspect:
    if target.kind == "category":
        wrong = held.predicted != held.truth
        return Aspect(1.0 * wrong, "wrong", wrong)
    # An exact fit leaves only rounding errors, which may well grow with the target.
    errors = np.maximum(np.abs(held.predicted - held.truth), 1e-9 * np.ptp(held.truth))
    usual = np.median(errors)
    return Aspect(percentiles(errors), f"off by more than {usual:,.3g}", errors > usual)


def _finding(
    feature: str | None, subject: str, what: str, change: Change, aspect: Aspect
) -> Finding:
    before, after = (float(part.mean()) for part in np.split(aspect.met, [change.start]))
    period = f"last {len(aspect.met) - change.start:,} rows"
    message = (
        f"{subject}: it is {aspect.condition} in {after:.0%} of the {period}, against {before:.0%} "
        f"before. {ADVICE}"
    )
    evidence: dict[str, Any] = {"what": what, "p_value": change.p_value, "period": period}
    evidence |= {"condition": aspect.condition, "before": before, "after": after}
    return Finding("shift", feature, message, evidence)
