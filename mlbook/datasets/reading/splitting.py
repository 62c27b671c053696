"""Cut text into cells, at every separator and line end that is not in quotes.

A CSV parser would hide the two things that we must know: how many cells each row really has, and
whether a stray quote has swallowed some rows.
"""

import csv
import re
from collections import Counter

import numpy as np

from mlbook.datasets.reading.cells import MAX_CELLS, SHORT, Grid, Integers
from mlbook.datasets.reading.quotes import QUOTE, pair_quotes

NEWLINE, RETURN = ord("\n"), ord("\r")
SEPARATORS = "\t;|,"  # In a tie the comma loses, since it is common inside names and numbers.
NO_SEPARATOR = "\x1f"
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
    is_edge = text == sep
    is_edge |= text == NEWLINE
    if np.count_nonzero(is_edge) > MAX_CELLS:
        raise ValueError(f"The file has more than {MAX_CELLS:,} cells. Save fewer rows or columns.")
    ditto_places = []
    if QUOTE in data:
        opens, closes, dittos = pair_quotes(text, sep)
        in_quotes = np.zeros(len(text), dtype=bool)
        in_quotes[opens] = in_quotes[closes] = True
        is_edge &= ~np.logical_xor.accumulate(in_quotes)
        text[returns] = np.where(is_edge[returns], NEWLINE, RETURN)
        # Inside quotes, "" closes and opens again. It stands for one quote, so one is kept.
        in_quotes[closes[text[closes + 1] == QUOTE]] = False
        ditto_places = [at - np.count_nonzero(in_quotes[:at]) for at in dittos[:1]]
        kept = ~in_quotes
        text, is_edge = text[kept], is_edge[kept]
    edges: Integers = np.flatnonzero(is_edge)
    del is_edge
    widths = np.diff(np.flatnonzero(text.take(edges) == NEWLINE)).astype(np.int32)
    text.put(edges, 0)
    edges = edges.astype(np.int32)
    grid = Grid(text.tobytes(), edges, widths)
    for place in ditto_places:
        first = np.searchsorted(edges[grid.firsts], place)
        grid.notes.append(f'Kept a lone " as text (first in row {first}). It may mean "as above".')
    return grid
