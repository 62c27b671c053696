"""Share a forest's trees among batches and threads. Small trees share each NumPy call that way."""

from collections.abc import Callable
from math import ceil
from threading import Lock

import numpy as np

from mlbook.ensemble.members import passes_a_tenth
from mlbook.parallel import count_threads, run_all
from mlbook.tree.fast.dividing import CELLS
from mlbook.tree.fast.piles import Seeds
from mlbook.tree.nodes import Tree
from mlbook.tree.task import Task

ROWS = 2**19
"""About how many rows a batch has, over all its trees. By then the calls cost next to nothing."""

SHARES = 2**21
"""The most rows times classes in a batch, since a level counts every class in every pile."""


def in_batches(
    grow: Callable[[Seeds], list[Tree]], seeds: Seeds, task: Task, n_jobs: int | None, verbose: int
) -> list[Tree]:
    """Return `grow(seeds)`, computed a batch of seeds at a time."""
    # Threads take turns between NumPy calls, so one with too little to fill a sweep only hinders.
    cells = len(seeds) * len(task.rows) * task.rules.max_features * task.table.share_sorted
    threads = min(count_threads(n_jobs), max(1, int(cells / CELLS)))
    batch_rows = ROWS if task.classes is None else min(ROWS, SHARES / len(task.classes))
    n_batches = threads * ceil(len(seeds) * len(task.rows) / batch_rows / threads)
    finished, lock = 0, Lock()

    def grow_batch(batch: Seeds) -> list[Tree]:
        nonlocal finished
        trees = grow(batch)
        with lock:
            finished += len(trees)
            if verbose and passes_a_tenth(finished - len(trees), finished, len(seeds)):
                print(f"grew {finished} of {len(seeds)} trees")
        return trees

    batches = np.array_split(seeds, min(n_batches, len(seeds)))
    return [tree for trees in run_all(grow_batch, batches, threads) for tree in trees]
