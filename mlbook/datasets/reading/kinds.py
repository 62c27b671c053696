"""Decide what kind of values each column holds: numbers, dates, booleans or text."""

import re

import numpy as np

from mlbook.arrays import Mask
from mlbook.datasets.dataset import refuse_name
from mlbook.datasets.reading.cells import GUARD, Cells, tidy
from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.dates import DATES, match_date
from mlbook.datasets.reading.doubts import settle_doubts
from mlbook.datasets.reading.header import kind_of
from mlbook.datasets.reading.layout import Table
from mlbook.datasets.reading.numerals import CODE, POINT, is_measure, match_number
from mlbook.datasets.reading.settings import Settings
from mlbook.datasets.reading.shapes import Shapes
from mlbook.datasets.reading.values import read_values
from mlbook.datasets.reading.words import (
    BOOLEANS,
    EMPTY,
    TEXT,
    TICKS,
    Words,
    read_booleans,
    read_text,
    read_verbatim,
)
from mlbook.parallel import count_threads, run_all

SAMPLE = 500
FEW = 5
LONG, MOST_THREADS = 50_000, 4
"""Shorter columns are mostly Python's work, which threads can't share. Each thread takes memory."""
BOUND = re.compile(r"[<>≤≥]=? ?[\d.,]+|[\d.,]+ ?(\+|[a-z ]*more)|\d+ ?[-\u2013] ?\d+")


def read_columns(table: Table, settings: Settings) -> dict[str, Column]:
    """Read each column by itself, and then settle what it could not show by itself."""
    for name in settings.categorical:
        if name not in table.places:
            refuse_name(name, list(table.places))
    threads = min(count_threads(-1), MOST_THREADS) if len(table.rows) > LONG else 1
    columns = run_all(lambda name: _read_column(table, name, settings), table.places, threads)
    return settle_doubts(dict(zip(table.places, columns, strict=True)), table, settings)


def _read_column(table: Table, name: str, settings: Settings) -> Column:
    cells, before = table.cells(name), settings.read_before(name)
    if settings.is_verbatim(name):
        return read_verbatim(Words(cells, settings.na_values))
    held_values = before.startswith((POINT, DATES))
    held_words = before in (TEXT, BOOLEANS, TICKS)
    if held_words or not (held_values or _may_hold_values(cells, settings.na_values)):
        return _read_words(cells, name, settings)

    shapes = Shapes(cells, settings.na_values)
    if not held_values and _holds_codes(shapes):
        return _read_words(cells, name, settings)
    if held_values or shapes.filled:
        column = read_values(shapes, name, name in table.stored, settings)
    else:
        column = Column(np.full(len(cells), np.nan), EMPTY)
    for reading in filter(None, [column, column.rival]):
        reading.note_gaps(shapes.gap_marks)
    if column.strays is None or not column.strays.any():
        return column

    kind = DATES if column.read_as.startswith(DATES) else POINT
    stray = table.describe(name, int(column.strays.argmax()))
    share = 1 - column.strays.sum() / shapes.is_filled.sum()
    if held_values or (share >= 0.5 and _are_slips(column, column.strays, cells, share)):
        column.problem = f"holds {kind}, but {stray}. {_cure(name, column.strays, settings)}"
        return column
    words = _read_words(cells, name, settings)
    if share >= 0.2:
        words.notes.append(f"kept as text, though it holds {kind}, since {stray}.")
    return words


def _may_hold_values(cells: Cells, na_values: list[str]) -> bool:
    """Judge by a sample, which spares a column of names the search for numbers and dates."""
    sample = cells.take(slice(None, None, len(cells) // SAMPLE + 1))
    shapes = Shapes(sample, na_values)
    values = {
        shape
        for shape in shapes.filled
        if match_number(shape, ".") or match_number(shape, ",") or match_date(shape)
    }
    return shapes.count(values) >= 0.1 * shapes.count(shapes.filled)


def _holds_codes(shapes: Shapes) -> bool:
    """Tell whether a number would lose something, such as a leading zero, or is marked as text."""
    has_fractions = any(re.fullmatch(r"-?[09]*[.,][09]+", shape) for shape in shapes.filled)
    is_guarded = any(GUARD.match(f"\0{shape}") for shape in shapes.filled)
    return is_guarded or (not has_fractions and any(map(CODE.fullmatch, shapes.filled)))


def _are_slips(column: Column, strays: Mask, cells: Cells, share: float) -> bool:
    """Tell slips among numbers from labels such as "3+", or tickets of which some are numbers."""
    codes, texts = cells.take(np.flatnonzero(strays)).distinct()
    texts = [tidy(text) for text in texts[:SAMPLE]]
    if is_measure(column.unit) and all(re.search(r"\d", text) for text in texts):
        return False  # As in 1 year, 2 years.
    if len(texts) > FEW:
        return share > 0.9 or all(kind_of(text) != "word" for text in texts)
    levels = np.unique(column.values[~np.isnan(column.values)])
    is_scale = column.read_as.startswith(POINT) and len(levels) <= 12 and not (levels % 1).any()
    are_labels = all(map(BOUND.fullmatch, texts)) or np.bincount(codes).min() > 2
    return not (is_scale and are_labels)


def _cure(name: str, strays: Mask, settings: Settings) -> str:
    cure = (
        "Correct the cell, or pass na_values=[...] if it means unknown, or "
        f"categorical=[{name!r}] to keep the column as text."
    )
    if settings.decimal or settings.dayfirst is not None:
        cure += " Check decimal=, thousands= and dayfirst= too."
    if strays[0]:
        cure += " If that row holds the column names, pass skiprows= the number of lines above it."
    return cure


def _read_words(cells: Cells, name: str, settings: Settings) -> Column:
    words, before = Words(cells, settings.na_values), settings.read_before(name)
    if before != TEXT and (booleans := read_booleans(words, before)):
        return booleans
    column = read_text(words, na_is_a_code=settings.na_was_a_code(name))
    if before in (BOOLEANS, TICKS):
        column.problem = (
            f"held yes or no in the first table, but here it holds {sorted(set(words.texts))[:8]}. "
            f"Correct it, or pass na_values=[...] or categorical=[{name!r}]."
        )
    return column
