"""Time `audit` beside a plain cross-validation of the same model, in CPU seconds.

Run `python -m benchmarks.audit_speed`.
"""

from collections.abc import Callable
from functools import partial
from time import process_time

import numpy as np

from benchmarks.report import save, significant
from mlbook.audit import audit
from mlbook.linear_model import Ridge
from mlbook.model_selection import cross_val_score
from mlbook.tree import DecisionTreeClassifier

SHAPES = [(1000, 20), (100_000, 20), (1000, 500)]


def seconds(work: Callable[[], object]) -> float:
    """Return the best of three runs."""
    times = []
    for _ in range(3):
        start = process_time()
        work()
        times.append(process_time() - start)
    return significant(min(times), 2)


def main() -> None:
    rng, rows = np.random.default_rng(0), []
    for count, width in SHAPES:
        X = rng.normal(size=(count, width))
        y = X[:, :5].sum(axis=1) + rng.normal(size=count)
        tasks = {"Tree": (DecisionTreeClassifier(max_depth=8), y > 0), "Ridge": (Ridge(), y)}
        for name, (model, target) in tasks.items():
            tools = cross_val_score, audit, partial(audit, ordered=True)
            times = [seconds(partial(tool, model, X, target)) for tool in tools]
            rows.append([f"{name}, {count:,} by {width}", *times])
            print(*rows[-1], flush=True)
    save("audit-speed", ["CPU seconds", "Cross-validation", "Audit", "Audit, ordered"], rows)


if __name__ == "__main__":
    main()
