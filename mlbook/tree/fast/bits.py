"""Sets of features as the bits of whole numbers, so that one operation handles 64 features.

An array of sets has the shape (words, sets). Feature 70 is bit 6 of word 1.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Indices, Mask

Sets: TypeAlias = NDArray[np.uint64]


def as_sets(members: Mask) -> Sets:
    """Make a set of each row's true columns.

    Examples:
        >>> as_sets(np.array([[True, False, True], [False, True, False]])).tolist()
        [[5, 2]]
    """
    count, width = members.shape
    padded = np.zeros((count, width + -width % 64), dtype=bool)
    padded[:, :width] = members
    words = np.packbits(padded, bitorder="little").view("<u8")
    return np.ascontiguousarray(words.reshape(count, -1).T)


def sets_of(members: Indices, width: int) -> Sets:
    """Make a set of each column's numbers, which are below `width`.

    Examples:
        >>> sets_of(np.array([[0, 1], [2, 1]]), width=3).tolist()
        [[5, 2]]
    """
    count, width = members.shape[1], width + -width % 64
    padded = np.zeros(count * width, dtype=bool)
    padded[members + np.arange(0, len(padded), width)] = True
    return np.packbits(padded, bitorder="little").view("<u8").reshape(count, -1).T


def as_members(sets: Sets, width: int) -> Mask:
    """Undo `as_sets`."""
    octets = np.ascontiguousarray(sets.T, dtype="<u8").view(np.uint8)
    return np.unpackbits(octets, axis=1, count=width, bitorder="little").view(bool)


def list_members(sets: Sets) -> tuple[Indices, Indices]:
    """Return which set each member is in, and the member, in no useful order.

    Examples:
        >>> [part.tolist() for part in list_members(np.array([[5, 0, 2]], dtype=np.uint64))]
        [[0, 2, 0], [0, 1, 2]]
    """
    at = sets.ravel().astype(bool).nonzero()[0]
    words, positions, up_to = sets.take(at), [at], []
    while True:  # Each round takes the lowest bit out of every word.
        less = words - 1
        words &= less
        less ^= words
        up_to.append(less)
        left = words.astype(bool).nonzero()[0]
        if len(left) == 0:
            break
        positions.append(positions[-1].take(left))
        words = words.take(left)
    at, bit = np.concatenate(positions), np.bitwise_count(np.concatenate(up_to)).astype(np.intp)
    if len(sets) > 1:
        word = at // sets.shape[1]
        at -= word * sets.shape[1]
        bit += word * 64
    return at, bit
