"""Hold a file's cells as positions in its bytes, so that a whole column is handled at once.

A Python string for each of five million cells would cost seconds, and ten times the file's size.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Integers: TypeAlias = NDArray[np.integer[Any]]

MAX_CELLS = 50_000_000
SHORT = 64
"""No number or date has more bytes than this."""

FORMULA = r"'*[-=+@\t\r]|\s+[-=+@]"
GUARD = re.compile(f"\0'(?={FORMULA})")
"""The apostrophe at a cell's start that keeps a spreadsheet from running it as a formula."""


def tidy(text: str) -> str:
    """Make texts that look the same be the same, however their spaces and accents were typed."""
    visible = text.replace("\u200b", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


@dataclass
class Cells:
    """A column, in which cell i is `data[starts[i]:ends[i]]`."""

    data: bytes | memoryview
    starts: Integers
    ends: Integers

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, which: Integers | slice) -> "Cells":
        """Return some of the cells."""
        return Cells(self.data, self.starts[which], self.ends[which])

    def texts(self) -> list[str]:
        """Return every cell as a string. This is for a few cells, or the distinct ones."""
        spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [str(self.data[start:end], "utf-8") for start, end in spans]

    def matrix(self) -> Bytes:
        """Return a row of bytes for each cell, cut off at SHORT and padded with zeros."""
        lengths = np.minimum(self.ends - self.starts, SHORT)
        width = max(8, -(-int(lengths.max(initial=0)) // 8) * 8)
        windows = np.ndarray(len(self.data) - width, f"V{width}", self.data, strides=1)
        matrix = windows[self.starts].view(np.uint8).reshape(-1, width)
        matrix *= np.tri(width + 1, width, -1, dtype=np.uint8).take(lengths, axis=0)
        return matrix

    def distinct(self) -> tuple[Integers, list[str]]:
        """Return a code for each cell, and the text that each code stands for."""
        import pandas as pd

        if (self.ends - self.starts).max() > SHORT:
            codes, texts = pd.factorize(np.array(self.texts(), dtype=object))
            return codes, texts.tolist()
        return distinct_rows(self.matrix())


def distinct_rows(matrix: Bytes) -> tuple[Integers, list[str]]:
    """Number the distinct rows of bytes, and return those numbers and the rows as text."""
    import pandas as pd

    # Eight bytes are one integer, which is far quicker to look up than a string.
    first, *others = matrix.view(np.int64).T
    codes = pd.factorize(first, size_hint=1024)[0]
    for eight_bytes in others:
        more, seen = pd.factorize(eight_bytes, size_hint=1024)
        codes = pd.factorize(codes.astype(np.int64) * len(seen) + more, size_hint=1024)[0]
    examples = np.empty(codes.max() + 1, dtype=np.intp)
    examples[codes] = np.arange(len(codes))
    rows = matrix[examples].view(f"S{matrix.shape[1]}").ravel().tolist()
    return codes, b"\0".join(rows).decode(errors="replace").split("\0")


@dataclass
class Grid:
    """All the cells of a file or a sheet. Rows may differ in length.

    Attributes:
        data: The cells in UTF-8, one after the other, then SHORT spare bytes.
        edges: Cell i lies between the bytes at `edges[i]` and `edges[i + 1]`.
        widths: The number of cells in each row.
        sep: The separator, or "" in a workbook and in a file of one column.
        is_sheet: Whether the cells are a workbook's, where none can slip into another column.
        stored: The columns in which a workbook stores true numbers, whose marks are not in doubt.
        notes: What has been left out or changed so far.
    """

    data: bytes | memoryview
    edges: Integers
    widths: Integers
    sep: str = ""
    is_sheet: bool = False
    stored: set[int] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.firsts = (np.cumsum(self.widths) - self.widths).astype(np.int32)

    def row(self, row: int) -> list[str]:
        """Return one row's cells, tidied."""
        edges = self.edges[self.firsts[row] :][: self.widths[row] + 1]
        texts = Cells(self.data, edges[:-1] + 1, edges[1:]).texts()
        return [tidy(GUARD.sub("\0", f"\0{text}")[1:]) for text in texts]

    def column(self, at: int, rows: Integers) -> Cells:
        """Return one column's cells in these rows. A row that is too short gives a blank."""
        widths = self.widths.take(rows)
        cells = self.firsts.take(rows) + np.minimum(at, widths - 1)
        starts = self.edges.take(cells) + 1
        return Cells(self.data, starts, np.where(at < widths, self.edges.take(cells + 1), starts))

    def edges_by_column(self, rows: Integers) -> Integers | None:
        """Return the edges as (columns + 1, rows), or None if the rows differ in length.

        Walking down a column jumps through memory, so it pays to do that just once for all.
        """
        widths = self.widths.take(rows)
        if widths.min() < widths.max():
            return None
        windows = sliding_window_view(self.edges, int(widths[0]) + 1)
        edges = np.empty((windows.shape[1], len(rows)), dtype=np.int32)
        for top in range(0, len(rows), 1024):
            edges[:, top : top + 1024] = windows[self.firsts[rows[top : top + 1024]]].T
        return edges

    def filled_rows(self) -> Integers:
        """Return the rows that hold more than spaces."""
        largest = np.maximum.reduceat(np.frombuffer(self.data, np.uint8), self.edges[self.firsts])
        return np.flatnonzero(largest > ord(" "))
