"""Decide what kind of values each column holds: numbers, dates, booleans or text."""

import re

import numpy as np

from mlbook.datasets.dataset import refuse_name
from mlbook.datasets.reading.cells import Cells, Mask
from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.dates import DATES, from_numbers, match_date, read_dates
from mlbook.datasets.reading.doubts import settle_doubts
from mlbook.datasets.reading.layout import Table
from mlbook.datasets.reading.numerals import CODE, POINT, match_number, read_numbers
from mlbook.datasets.reading.settings import Settings
from mlbook.datasets.reading.shapes import Shapes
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

SAMPLE = 500
FEW = 5
DATE_NAME = re.compile(
    r"(?i:(?<![a-z])(date|fecha|dob)|datum|birthdate)(?![a-z])|[a-z]Date$|_(on|at)$"
)
BOUND = re.compile(r"[<>≤≥]=? ?[\d.,]+|[\d.,]+ ?(\+|[a-z ]*more)|\d+ ?[-\u2013] ?\d+")


def read_columns(table: Table, settings: Settings) -> dict[str, Column]:
    """Read each column by itself, and then settle what it could not show by itself."""
    for name in settings.categorical:
        if name not in table.places:
            refuse_name(name, list(table.places))
    columns = {name: _read_column(table, name, settings) for name in table.places}
    columns = settle_doubts(columns, table, settings)
    for column in columns.values():
        if column.read_as.startswith(POINT):
            is_whole = (column.values == np.round(column.values)) & (np.abs(column.values) < 2**53)
            column.values = column.values.astype(np.int64) if is_whole.all() else column.values
    return columns


def _read_column(table: Table, name: str, settings: Settings) -> Column:
    cells, before = table.cells(name), settings.read_before(name)
    if name in settings.categorical:
        return read_verbatim(Words(cells, settings.na_values))
    must_be_values = before.startswith((POINT, DATES))
    if before in (TEXT, BOOLEANS, TICKS) or not (must_be_values or _may_hold_values(cells)):
        return _read_words(table, name, settings)

    shapes = Shapes(cells, settings.na_values)
    if not shapes.filled and not must_be_values:
        column = Column(np.full(len(cells), np.nan), EMPTY, assumed="NA" in shapes.gap_marks)
    elif not must_be_values and _holds_codes(shapes):
        return _read_words(table, name, settings)
    else:
        column = _read_values(shapes, name, name in table.stored, settings)
    for reading in filter(None, [column, column.rival]):
        reading.notes += [f"took {shapes.gap_marks} for gaps."] * bool(shapes.gap_marks)
    if column.strays is None or not column.strays.any():
        return column

    stray = table.describe(name, int(column.strays.argmax()))
    kind = DATES if column.read_as.startswith(DATES) else POINT
    share = 1 - column.strays.sum() / shapes.is_filled.sum()
    if must_be_values or (share >= 0.5 and _are_slips(column, column.strays, cells, share)):
        column.problem = f"holds {kind}, but {stray}. " + _cure(name, column.strays, settings)
        return column
    words = _read_words(table, name, settings)
    words.notes += [f"kept as text, though it holds {kind}, since {stray}."] * int(share >= 0.5)
    return words


def _may_hold_values(cells: Cells) -> bool:
    """Judge by a sample, which spares a column of names the search for numbers and dates."""
    filled = np.flatnonzero(cells.ends > cells.starts)
    shapes = Shapes(cells.take(filled[:: len(filled) // SAMPLE + 1]), ()) if len(filled) else None
    if shapes is None or not shapes.filled:
        return True
    return any(
        match_number(it, ".") or match_number(it, ",") or match_date(it) for it in shapes.filled
    )


def _holds_codes(shapes: Shapes) -> bool:
    """Tell whether a number would lose something: a leading zero, or digits that don't fit."""
    has_fractions = any(re.fullmatch(r"-?[09]*[.,][09]+", shape) for shape in shapes.filled)
    return not has_fractions and any(map(CODE.fullmatch, shapes.filled))


def _read_values(shapes: Shapes, name: str, is_stored: bool, settings: Settings) -> Column:
    """Read numbers or dates, whichever fits more cells."""
    before = settings.read_before(name)
    numbers = read_numbers(shapes, "." if is_stored else settings.decimal)
    numbers.is_proof &= not is_stored
    is_named = before.startswith(DATES) or bool(DATE_NAME.search(name))
    if before.startswith(POINT) or not (is_named or any(map(match_date, shapes.filled))):
        return numbers
    dates = read_dates(shapes, settings.dayfirst)
    is_date, is_number = ~np.isnat(dates.values), ~np.isnan(numbers.values)
    if is_date.any() and not (is_date & ~is_number).any() and not before.startswith(DATES):
        # Each of these dates is also a number, as 10.2024 is.
        years = dates.values[is_date].astype("M8[Y]").astype(np.int64) + 1970
        is_monthly = (is_date == is_number).all() and years.min() > 1950 and years.max() < 2050
        column = dates if is_monthly and not is_stored else numbers
        column.assumed = column is dates
        return column

    # A count of days is a date only where the column's name or its other cells say so.
    if is_number.any() and (is_named or is_date.any()):
        counted = from_numbers(numbers.values)
        is_counted = ~is_date & ~np.isnat(counted)
        if is_counted.any() and (is_named or is_date.sum() >= is_counted.sum()):
            for reading in filter(None, [dates, dates.rival]):
                reading.values[is_counted] = counted[is_counted]
                reading.strays = shapes.is_filled & np.isnat(reading.values)
                reading.notes.append(
                    f"read numbers such as {numbers.values[is_counted][0]:.0f} as dates."
                )
            is_date |= is_counted
    return (
        dates if before.startswith(DATES) or is_date.sum() >= max(is_number.sum(), 1) else numbers
    )


def _are_slips(column: Column, strays: Mask, cells: Cells, share: float) -> bool:
    """Tell slips among numbers from labels such as "3+", or tickets of which some are numbers."""
    codes, texts = cells.take(np.flatnonzero(strays)).distinct()
    if len(texts) > FEW:
        return share > 0.9 or all(
            match_number(re.sub(r"\d", "9", it), mark) or match_date(re.sub(r"\d", "9", it))
            for it in texts
            for mark in ","
        )
    levels = np.unique(column.values[~strays])
    is_scale = column.read_as.startswith(POINT) and len(levels) <= 12 and not (levels % 1 > 0).any()
    are_labels = (
        all(BOUND.fullmatch(text.strip()) for text in texts) or np.bincount(codes).min() > 2
    )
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


def _read_words(table: Table, name: str, settings: Settings) -> Column:
    words, before = Words(table.cells(name), settings.na_values), settings.read_before(name)
    if before != TEXT and (booleans := read_booleans(words, before)):
        return booleans
    like = settings.like
    had_na = like is not None and name in like and bool(like[name].isin(["NA"]).any())
    column = read_text(words, na_is_a_code=had_na)
    if before in (BOOLEANS, TICKS):
        column.problem = (
            f"held yes or no in the first table, but here it holds {sorted(set(words.texts))[:8]}. "
            f"Correct it, or pass na_values=[...] or categorical=[{name!r}]."
        )
    return column
