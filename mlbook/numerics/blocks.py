"""Cut a long table into runs of rows, so that each pass over a run finds it in the cache."""

import sys

import numpy as np

BLOCK = 2**16
"""The numbers in a run: 512 KB, which leaves room for a result in a core's own cache."""

PRODUCT_ROWS = 256
"""However wide the rows are, a matrix product needs about this many to run at full speed."""

if sys.platform == "linux":
    # The C library hands freed memory back to the system unless it has seen a larger block freed.
    # Fetching it afresh for every run of rows makes a model two or three times as slow. This block
    # is never touched and is freed at once, so it takes no memory.
    np.empty(2**24, dtype=np.uint8)


def blocks(count: int, width: int, at_least: int = 1) -> list[slice]:
    """Cut `count` rows of `width` numbers into slices of about `BLOCK` numbers.

    `at_least` keeps wide rows from being taken so few at a time that the calls cost more than
    the work. The slices are of nearly one length, so that none is a stub.

    Examples:
        >>> blocks(10, width=BLOCK // 4)
        [slice(0, 3, None), slice(3, 6, None), slice(6, 10, None)]
    """
    if 0 < count * width <= BLOCK:
        return [slice(0, count)]
    parts = -(-count // max(BLOCK // width, at_least))
    return [slice(at * count // parts, (at + 1) * count // parts) for at in range(parts)]
