"""Tell the quotes that wrap a cell from those that are part of it: inches, ditto marks, slips."""

import re

import numpy as np

from mlbook.datasets.reading.cells import Bytes, Integers

QUOTE = ord('"')


def pair_quotes(text: Bytes, sep: int) -> tuple[Integers, Integers, Integers]:
    """Return where quotes open, where they close, and where one is a whole cell by itself."""
    edges = [sep, ord("\n")]
    every: Integers = np.flatnonzero(text == QUOTE)
    quotes = every
    may_adjoin = np.isin(np.arange(256), [*edges, QUOTE])
    outsides = np.concatenate([text.take(quotes[::2] - 1), text.take(quotes[1::2] + 1)])
    if len(quotes) % 2 or not may_adjoin[outsides].all():
        quotes = _wrapping(text, quotes, sep)
    opens, closes = quotes[::2], quotes[1::2]

    line_ends = np.flatnonzero(text == ord("\n"))
    quotes_before = np.searchsorted(quotes, line_ends)
    multiline = np.unique(quotes_before[quotes_before % 2 == 1] // 2)
    multiline = multiline[text[opens[multiline] - 1] != QUOTE]
    firsts, lasts = np.searchsorted(line_ends, [opens[multiline], closes[multiline]])
    is_real = np.ones(len(opens), dtype=bool)
    for at, start, end in zip(multiline, line_ends[firsts - 1], line_ends[lasts], strict=True):
        lines = text[start + 1 : end].tobytes().split(b"\n")
        is_ditto = text[opens[at] + 1] in edges and text[closes[at] - 1] in edges
        is_real[at] = not _are_rows(lines, bytes([sep]), is_ditto)
    opens, closes = opens[is_real], closes[is_real]

    stray = every[:0] if 2 * len(opens) == len(every) else np.setdiff1d(every, [opens, closes])
    return opens, closes, stray[np.isin(text[stray - 1], edges) & np.isin(text[stray + 1], edges)]


def _wrapping(text: Bytes, quotes: Integers, sep: int) -> Integers:
    """Keep the quotes of the cells that both begin and end with one."""
    edge = re.escape(bytes([sep])) + rb"\n"
    cell = re.compile(rb'[%b] *"(?:[^"]|"")*+" *(?=[%b])' % (edge, edge))
    bounds = [bound for match in cell.finditer(text.tobytes()) for bound in match.span()]
    return quotes[np.searchsorted(bounds, quotes, side="right") % 2 == 1]


def _are_rows(lines: list[bytes], sep: bytes, is_ditto: bool) -> bool:
    """Tell whether the lines that a pair of quotes would join are each a row in their own right.

    Rows have equally many cells, and numbers in the same places. The lines of an address don't.
    """
    if len({line.count(sep) for line in lines}) > 1:
        return False
    columns = zip(*(line.split(sep) for line in lines), strict=True)
    return is_ditto or any(
        all(re.fullmatch(rb"[-\d.,/]+", it) for it in cells) for cells in columns
    )
