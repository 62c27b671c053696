"""Every kind of fault, and every setting in which to plant it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from benchmarks.audit_cases import Case, Random, as_classes, linear, patients, with_gaps
from mlbook.audit import Finding

Change = Callable[[Case, Random], Case]


def unchanged(case: Case, rng: Random) -> Case:
    return case


class Setting(NamedTuple):
    """How to draw a table whose target is a quantity, and what to do to it after the fault."""

    draw: Callable[[Random], Case] = linear
    finish: Change = unchanged
    positives: float = 0.35


class Fault(NamedTuple):
    """How to plant a fault, and the finding that counts. It must name every planted column."""

    plant: Change
    kind: str = "leak"
    target: str = "classes"  # Or "quantity", or "either".


def skewed(rng: Random) -> Case:
    case = linear(rng, rows=1500)
    return replace(case, y=np.exp(case.y / case.y.std()))


def more_leaks(case: Case, rng: Random) -> Case:
    """Add leaks behind which the planted fault might hide."""
    return case.add(copy=case.y, echo=case.y + rng.normal(0, 0.05 * case.y.std(), len(case.y)))


def as_indicators(case: Case, rng: Random) -> Case:
    """Add an honest category, then one-hot encode each column that has few values."""
    case = case.add(region=np.digitize(case.X[:, 0], [-1, 0, 1]))
    style = rng.choice(["{}={}", "{}_{}", "{} {}"])  # The last gives no hint of a family.
    columns: dict[str, Any] = {}
    for name, values in zip(case.names, case.X.T, strict=True):
        if len(distinct := np.unique(values)) <= 6:
            columns |= {style.format(name, value): values == value for value in distinct}
        else:
            columns[name] = values
    return replace(case, X=case.X[:, :0], names=[]).add(**columns)


def blank_cells(case: Case, rng: Random) -> Case:
    """Blank a tenth of every column but the IDs. Copies of a row get the same gaps."""
    is_id = np.array(case.names) == "id"
    _, kinds = np.unique(case.X[:, 0], return_inverse=True)
    return replace(
        case, X=case.X * np.where(is_id, 1, with_gaps(np.ones(case.X.shape), rng, 0.1)[kinds])
    )


SETTINGS = {
    "Plain": Setting(),
    "Rare": Setting(skewed, positives=0.01),
    "Few": Setting(partial(linear, columns=1)),
    "Many": Setting(finish=more_leaks),
    "Coded": Setting(finish=as_indicators),
    "Gaps": Setting(finish=blank_cells),
    "Groups": Setting(patients),
    "Time": Setting(lambda rng: replace(linear(rng, memory=0.7), ordered=True)),
}


def copied_label(case: Case, rng: Random, wrong: float) -> Case:
    """Copy the label, but swap it between the classes in a share of the positives."""
    copy, count = case.y.copy(), round(wrong * case.y.sum())
    for label in (0, 1):
        copy[rng.choice(np.flatnonzero(case.y == label), count, replace=False)] = 1 - label
    return case.add(planted=copy)


def amount(case: Case, rng: Random) -> Case:
    return case.add(planted=case.y * rng.uniform(10, 500, len(case.y)))


def filled_in_later(case: Case, rng: Random) -> Case:
    values = np.where(case.y, rng.normal(size=len(case.y)), np.nan)
    return case.add(planted=with_gaps(values, rng, 0.4))


def status(case: Case, rng: Random) -> Case:
    return case.add(planted=rng.permutation(6)[3 * case.y + rng.integers(3, size=len(case.y))])


def row_number(case: Case, rng: Random) -> Case:
    """Sort the table by its target, and number the rows. In time order, number them as if so."""
    order = np.argsort(case.y, kind="stable")
    if case.ordered:
        return case.add(planted=order.argsort())
    return case.take(order).add(planted=np.arange(len(order)))


def noisy_copies(case: Case, rng: Random, noise: float, count: int = 1) -> Case:
    copies = case.y + rng.normal(0, noise * case.y.std(), (count, len(case.y)))
    return case.add(**{f"planted{at}": 7.0**at * copy for at, copy in enumerate(copies)})


def bands(case: Case, rng: Random) -> Case:
    return case.add(planted=np.digitize(case.y, np.quantile(case.y, [0.3, 0.6, 0.85])))


def two_parts(case: Case, rng: Random) -> Case:
    part = rng.normal(0, case.y.std(), len(case.y))
    return case.add(planted0=part, planted1=case.y - part)


def two_factors(case: Case, rng: Random) -> Case:
    factor = rng.lognormal(size=len(case.y))
    return case.add(planted0=factor, planted1=case.y / factor)


def repeats(case: Case, rng: Random, share: float) -> Case:
    """Enter some rows again, under fresh IDs and in groups of their own."""
    total = len(case.y)
    case = case.take(np.append(np.arange(total), rng.permutation(total)[: round(share * total)]))
    ids = np.arange(len(case.y))
    if case.groups is not None:
        case = replace(case, groups=np.where(ids < total, case.groups, ids))
    return case.add(id=ids)


def shuffled_target(case: Case, rng: Random) -> Case:
    return replace(case, y=rng.permutation(case.y))


def later(case: Case, rng: Random) -> Any:
    """Mark the rows after a change, which comes 40% to 80% of the way through."""
    return np.arange(len(case.y)) > rng.uniform(0.4, 0.8) * len(case.y)


def moved_feature(case: Case, rng: Random, by: float) -> Case:
    moved = rng.normal(size=len(case.y)) + by * later(case, rng)
    return replace(case.add(planted=moved), ordered=True)


def moved_target(case: Case, rng: Random) -> Case:
    return replace(case, y=case.y + 2 * case.y.std() * later(case, rng), ordered=True)


def changed_rule(case: Case, rng: Random) -> Case:
    """Reverse the later targets, which leaves every column's own distribution as it was."""
    y, after = case.y.copy(), np.flatnonzero(later(case, rng))
    rising = after[np.argsort(y[after])]
    y[rising] = y[rising[::-1]]
    return replace(case, y=y, ordered=True)


BLATANT = {
    "Copy of the label": Fault(partial(copied_label, wrong=0)),
    "The same, 3% wrong": Fault(partial(copied_label, wrong=0.03)),
    "0 unless positive": Fault(amount),
    "Filled in for 60% of positives": Fault(filled_in_later),
    "Six-valued status": Fault(status),
    "Sorted, with row number": Fault(row_number, target="either"),
    "Two copies, 6% noise": Fault(partial(noisy_copies, noise=0.06, count=2), target="quantity"),
    "The target in four bands": Fault(bands, target="quantity"),
    "Parts of a sum": Fault(two_parts, target="quantity"),
    "Factors of a product": Fault(two_factors, target="quantity"),
    "20% repeated, fresh IDs": Fault(partial(repeats, share=0.2), "duplicates", "either"),
    "A feature moves 1 SD": Fault(partial(moved_feature, by=1), "shift", "either"),
    "The target moves 2 SD": Fault(moved_target, "shift", "quantity"),
    "The target is shuffled": Fault(shuffled_target, "no_better_than_baseline", "either"),
}
SUBTLE = {
    "Copy of the label, 15% wrong": Fault(partial(copied_label, wrong=0.15)),
    "The label plus 20% noise": Fault(partial(noisy_copies, noise=0.2)),
    "The label plus 40% noise": Fault(partial(noisy_copies, noise=0.4)),
    "A quantity plus 30% noise": Fault(partial(noisy_copies, noise=0.3), target="quantity"),
    "A feature moves 0.5 SD": Fault(partial(moved_feature, by=0.5), "shift", "either"),
    "The rule is reversed": Fault(changed_rule, "shift", "quantity"),
}
NO_FAULT = Fault(unchanged, target="either")


def plant(fault: Fault, setting: Setting, seed: int) -> Case:
    """Draw a table in a setting, with a fault in it."""
    rng = np.random.default_rng(seed)
    case = setting.draw(rng)
    if fault.target == "classes" or (fault.target == "either" and seed % 2):
        case = as_classes(case, setting.positives)
    # More leaks would make a shuffled target easy, and repeats unequal, so they come first.
    if setting.finish is more_leaks and fault.kind != "leak":
        return fault.plant(more_leaks(case, rng), rng)
    return setting.finish(fault.plant(case, rng), rng)


def is_found(fault: Fault, case: Case) -> bool:
    named = [it.feature or "" for it in case.audit().findings if it.kind == fault.kind]
    planted = {_column(name) for name in case.names if name.startswith("planted")}
    return bool(named) and planted <= set(map(_column, named))


def false_alarms(case: Case) -> list[Finding]:
    """Return the findings of a leak, duplicates or shift, but for the leaks of the setting."""
    return [
        finding
        for finding in case.audit().findings
        if finding.kind in ("leak", "duplicates", "shift")
        and finding.feature not in ("copy", "echo")
    ]


def _column(name: str) -> str:
    return name.split(" ")[0].split("=")[0].split("_")[0]
