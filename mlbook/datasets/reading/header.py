"""Find the row that names the columns, and give each column a name of its own."""

import re
from itertools import chain, count, pairwise

from mlbook.datasets.reading.dates import match_date
from mlbook.datasets.reading.numerals import match_number
from mlbook.datasets.reading.shapes import NO_VALUE, shape_of

MAX_TITLE_ROWS = 30


def kind_of(cell: str) -> str:
    """Tell by its shape whether one cell is a "gap", a "date", a "number" or a "word"."""
    if cell.lower() in NO_VALUE:
        return "gap"
    shape = shape_of(cell)
    number = match_number(shape, ".") or match_number(shape, ",")
    # "5 EUR" is a number, but "2024 sales" could be a name.
    if number and not re.fullmatch(" [^A-Z]+| [A-Z][a-z]+", number["unit"] or ""):
        return "number"
    return "date" if match_date(shape) else "word"


def find_header(rows: list[list[str]], numbers: list[int]) -> int:
    """Return the position of the names: a title is narrower than the table, and names are words."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = sorted(filled)[len(filled) * 3 // 4]

    def is_wide(at: int) -> bool:
        # pandas writes no name over its row labels, so a blank in front counts as a name.
        has_labels = not rows[at][0] and any(row[0] for row in rows[at + 1 : at + 2])
        return 2 * (filled[at] + has_labels) > usual and filled[at] > 0

    header = next((at for at in range(len(rows)) if is_wide(at)), 0)
    # A wide title gives way to a row of words over values, if that is fuller or starts afresh.
    for at in range(header + 1, min(len(rows) - 1, MAX_TITLE_ROWS)):
        follows_blank = numbers[at] - numbers[at - 1] > numbers[at + 1] - numbers[at]
        follows_comments = at > 1 and all(row[0].startswith("#") for row in rows[:at])
        is_afresh = (follows_blank or follows_comments) and filled[at] == usual
        is_afresh = is_afresh and "number" not in map(kind_of, chain(*rows[:at]))
        is_likelier = filled[at] > max(filled[:at]) or is_afresh
        if is_likelier and _is_header(rows[at], rows[at + 1 :], rows[header]):
            return at
    return header


def _is_header(row: list[str], below: list[list[str]], rival: list[str]) -> bool:
    if any(kind_of(cell) != "word" for cell in row if cell):
        return False
    if values := _value_kinds(below):
        return any(any(row[at : at + 1]) for at in values)
    return len(rival) < len(row) == len(below[0])


def _value_kinds(rows: list[list[str]]) -> dict[int, str]:
    """Return the kind of each column that holds only numbers or only dates in the first rows."""
    kinds: dict[int, set[str]] = {}
    for row in rows[:5]:
        for at, cell in enumerate(row):
            kinds.setdefault(at, set()).update({kind_of(cell)} - {"gap"})
    return {at: min(seen) for at, seen in kinds.items() if seen in ({"number"}, {"date"})}


def check_names(names: list[str], below: list[list[str]], number: int) -> None:
    """Refuse a first row that is an example like the others. Years and 0, 1, 2 can be names."""
    over_values = {at: kind for at, kind in _value_kinds(below).items() if any(names[at : at + 1])}
    alike = [names[at] for at, kind in over_values.items() if kind_of(names[at]) == kind]
    if not alike or len(alike) < len(over_values):
        return
    if all(map(str.isdecimal, alike)):
        counts_up = len(alike) > 1 and all(int(b) - int(a) == 1 for a, b in pairwise(alike))
        if counts_up or all(1900 <= int(name) <= 2100 for name in alike):
            return
    raise ValueError(
        f"Row {number} should name the columns, but holds {alike[0]!r}. Add a row of names, or "
        f"pass skiprows={number - 1} if these are the names."
    )


def holds_units(rows: list[list[str]]) -> bool:
    """Tell whether the first row has just a unit or a dash over each column of numbers."""
    numeric = [at for at, kind in _value_kinds(rows[1:]).items() if kind == "number"]
    if len(numeric) < 2:
        return False
    marks = {at: cell for at, cell in enumerate(rows[0]) if kind_of(cell) != "gap" or "-" in cell}
    # Over nothing but numbers, plain words may as well be the true names below a title.
    if len(numeric) == len(rows[0]) and all(cell[0].isalnum() for cell in marks.values()):
        return False
    return len(marks) > 1 and all(
        set(cell) == {"-"} or (at in numeric and kind_of(cell) == "word")
        for at, cell in marks.items()
    )


def name_columns(names: dict[int, str], notes: list[str]) -> dict[str, int]:
    """Return each column's place by a unique name, and note the names that had to be made up."""
    taken, places = set(names.values()), {}
    for at, name in names.items():
        unique = name
        if not name or name in places:
            stem = name or f"unnamed {at + 1}"
            choices = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
            unique = next(choice for choice in choices if choice not in taken)
            why = f"repeats the name {name!r}" if name else "has no name"
            notes.append(f"Column {at + 1} {why}, so it is called {unique!r}.")
        taken.add(unique)
        places[unique] = at
    return places
