"""Say in words what a fitted `TableEncoder` does with each column."""

from collections import defaultdict
from typing import Any

from mlbook.preprocessing.by_column import ColumnTransformer
from mlbook.preprocessing.dates import DateParts
from mlbook.preprocessing.one_hot import OneHotEncoder
from mlbook.preprocessing.roles import Role
from mlbook.preprocessing.target import TargetEncoder


def summarize(roles: dict[str, Role], steps: ColumnTransformer) -> str:
    """Return a heading, and a line for each column."""
    used = [name for name, role in roles.items() if role.kind != "left out"]
    done = defaultdict(list)
    for _, step, (at,) in steps.transformers_:
        done[used[at]].append(_describe(step, roles[used[at]]))
    n_features = max(place.stop for place in steps.output_indices_.values())
    lines = [f"TableEncoder: {_count(len(roles), 'column')} became {_count(n_features, 'feature')}"]
    width = max(map(len, roles))
    for name, role in roles.items():
        told = role.reason + "".join(done[name]) if name in done else f"left out: {role.reason}"
        lines.append(f"  {name:{width}}  {told}")
    return "\n".join(lines)


def _describe(step: Any, role: Role) -> str:
    if isinstance(step, TargetEncoder):
        return ", and the mean target of each"
    n_features = len(names := step.get_feature_names_out(["x"]))
    if isinstance(step, OneHotEncoder):
        (rare,) = step.infrequent_categories_
        pooled = "" if rare is None else f" (one for {_count(len(rare), 'rare value')})"
        return f", as {_count(n_features, 'indicator')}{pooled}"
    marked = names[-1].startswith("missingindicator")
    if isinstance(step, DateParts):
        parts = dict.fromkeys(it.removesuffix(" sin").removesuffix(" cos") for it in step.parts_)
        return f", as {', '.join(['time', *parts])}" + "; gaps filled and marked" * marked
    gaps = f"; gaps filled with {step.statistics_[0]:.6g} and marked" * marked
    if role.vocabulary is None:
        return gaps
    zero, one = role.vocabulary.labels
    return (
        ", as 1 and 0" if role.kind == "boolean" else f", as 1 for {one!r} and 0 for {zero!r}"
    ) + gaps


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
