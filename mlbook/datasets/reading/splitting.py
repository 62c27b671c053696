"""Cut text into cells, at every separator and line end that is not in quotes.

A CSV parser would hide the two things that we must know: how many cells each row really has, and
whether a stray quote has swallowed some rows.
"""

import csv
import re
from collections import Counter

import numpy as np

from mlbook.arrays import Mask
from mlbook.datasets.reading.cells import MAX_CELLS, SHORT, Bytes, Grid, Integers
from mlbook.datasets.reading.quotes import QUOTE, pair_quotes

NEWLINE, RETURN = ord("\n"), ord("\r")
SEPARATORS = "\t;|,"  # In a tie the comma loses, since it is common inside names and numbers.
NO_SEPARATOR = "\x1f"
BLOCK = 2**18
"""How many bytes are searched at once: few enough to stay in the processor's cache."""
NUMBER = re.compile(r"[^\w,;]*\d([\d.']|\s\d{3})*(,\d+|(,\d{3})+(\.\d+)?)?[^\w,;]*")


def split_text(data: bytes, sep: str | None, skiprows: int) -> Grid:
    """Return the cells of a text in UTF-8. Skipped lines become blank, to keep the row numbers."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    if declared := re.match(rb'"?sep=(.)"?[,;\t]*[\r\n]', data, re.IGNORECASE):
        sep, skiprows = sep or declared[1].decode(), max(skiprows, 1)
    if skiprows:
        *skipped, data = re.split(rb"[\r\n]", data + b"\n", maxsplit=skiprows)
        data = b"\n" * len(skipped) + data
    sep = sep or find_separator(data[:100_000].decode(errors="ignore"))
    mark = sep
    if len(sep.encode()) > 1:
        lines = (re.sub(sep, NO_SEPARATOR, line.strip()) for line in data.decode().splitlines())
        data, mark = "\n".join(lines).encode(), NO_SEPARATOR
    if sep == NO_SEPARATOR:  # Blank lines at the end are no gaps, but a last "" is one.
        data = data.rstrip()
    grid = _cut(data, ord(mark))
    grid.sep = sep.replace(NO_SEPARATOR, "")
    return grid


def find_separator(sample: str) -> str:
    """Return the mark that cuts the most lines into the same number of cells."""
    lines = [line for line in re.split("[\r\n]", sample) if line.strip()][:200]
    if all(map(NUMBER.fullmatch, lines[1:])) and not set(SEPARATORS) & set("".join(lines[:1])):
        return NO_SEPARATOR
    best = max(SEPARATORS, key=lambda sep: _regularity(lines, sep))
    if _regularity(lines, best):
        return best
    # Spaces separate only what is mostly numbers, as "room 12" is one cell.
    words = lines[-1].split()
    has_numbers = 2 * sum(bool(NUMBER.fullmatch(word)) for word in words) > len(words)
    return " " if has_numbers and _regularity(lines, " ") == 2 else NO_SEPARATOR


def _regularity(lines: list[str], sep: str) -> float:
    """Add the share of rows that the mark cuts to the share that it cuts into the usual number."""
    widths = [len(row) for row in csv.reader(lines, delimiter=sep, skipinitialspace=True)]
    cut = [width for width in widths if width > 1]
    if not cut:
        return 0
    # Below a title, a separator cuts most rows. A comma in a column of text cuts just a few.
    if widths[0] == 1 and (len(cut) == 1 or 2 * len(cut) <= len(widths) - widths.index(cut[0])):
        return 0
    return (len(cut) + max(Counter(cut).values())) / len(widths)


def _cut(data: bytes, sep: int) -> Grid:
    # With a line end on either side, every cell lies between two edges.
    text = np.frombuffer(bytearray().join([b"\n", data, b"\n", bytes(SHORT)]), np.uint8)
    returns = np.flatnonzero(text == RETURN if RETURN in data else False)
    text[returns] = NEWLINE
    quoted, ditto_places = None, []
    if QUOTE in data:
        opens, closes, dittos = pair_quotes(text, sep)
        is_mark = np.zeros(len(text), dtype=bool)
        is_mark[opens] = is_mark[closes] = True
        quoted = np.logical_xor.accumulate(is_mark)
        text[returns] = np.where(quoted[returns], RETURN, NEWLINE)
        # Inside quotes, "" closes and opens again. It stands for one quote, so one is kept.
        is_mark[closes[text[closes + 1] == QUOTE]] = False
        ditto_places = [at - np.count_nonzero(is_mark[:at]) for at in dittos[:1]]
        kept = ~is_mark
        text, quoted = text[kept], quoted[kept]
    edges, ends_row = _blank_edges(text, sep, quoted)
    grid = Grid(text.data, edges, np.diff(np.flatnonzero(ends_row)).astype(np.int32))
    for place in ditto_places:
        first = np.searchsorted(edges[grid.firsts], place)
        grid.notes.append(f'Kept a lone " as text (first in row {first}). It may mean "as above".')
    return grid


def _blank_edges(text: Bytes, sep: int, quoted: Mask | None) -> tuple[Integers, Mask]:
    """Set the bytes between cells to 0, and return their places and whether each ended a row."""
    edges, ends_row, count = [], [], 0
    for start in range(0, len(text), BLOCK):
        block = text[start : start + BLOCK]
        is_edge = (block == sep) | (block == NEWLINE)
        if quoted is not None:
            is_edge &= ~quoted[start : start + BLOCK]
        at = np.flatnonzero(is_edge)
        if (count := count + len(at)) > MAX_CELLS:
            raise ValueError(f"The file has more than {MAX_CELLS:,} cells. Save fewer of them.")
        edges.append(at.astype(np.int32) + start)
        ends_row.append(block.take(at) == NEWLINE)
        block *= ~is_edge
    return np.concatenate(edges), np.concatenate(ends_row)
