"""Read booleans and text. Both look only at a column's distinct values."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

import numpy as np

from mlbook.datasets.reading.cells import GUARD, Cells, Integers, tidy
from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.shapes import NO_VALUE

TEXT, BOOLEANS, TICKS, EMPTY = "text", "booleans", "ticks", "empty"
TRUE = {"yes", "true", "ja", "wahr", "oui", "vrai", "sí", "sì", "si", "sim", "verdadero", "vero"}
TRUE |= {"waar", "y", "t", "j"}
FALSE = {"no", "false", "nein", "falsch", "non", "faux", "não", "falso"}  # codespell:ignore
FALSE |= {"nee", "onwaar", "n", "f", "✗", "✘", "❌", "☐"}
TICK = {"x", "✓", "✔", "✔\ufe0f", "✅", "☑", "☒", "√"}
# "None" and "-" may be real answers, and "Nan" is a name, so fewer marks are gaps among words.
NO_TEXT = {"?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"}


class Words:
    """A column as its distinct texts, and a code for each cell."""

    def __init__(self, cells: Cells, na_values: Collection[str]) -> None:
        self.codes, texts = cells.distinct()
        self.texts = _trim(texts)
        if na_values:
            self.texts = ["" if tidy(text) in na_values else text for text in self.texts]
        self.counts = np.bincount(self.codes)


def read_booleans(words: Words, read_before: str) -> Column | None:
    """Read yes and no, or ticks and blanks. Return None if the column holds anything else."""
    import pandas as pd

    if len(words.texts) > 50:
        return None
    keys = [text.lower() for text in words.texts]
    said = set(keys) - (NO_VALUE - {"none"})
    if not said <= TRUE | FALSE | TICK:
        return None
    has_both = bool(said & FALSE and said - FALSE)
    if read_before not in (BOOLEANS, TICKS) and not has_both:
        # Alone, F may be female and X a size. A tick shows itself by the blanks around it.
        is_ticked = said <= TICK and (set(keys) != said or said != {"x"})
        if not said or not (is_ticked or min(map(len, said)) > 1):
            return None
    if "x" in said and said & {"y", "t", "j", "n", "f"}:
        return None
    is_ticks = read_before == TICKS or (bool(said) and said <= TICK and read_before != BOOLEANS)
    is_true = np.array([key in said - FALSE for key in keys])
    is_gap = np.array([key not in said and not (is_ticks and key in ("", "-")) for key in keys])
    values, gaps = is_true[words.codes], is_gap[words.codes]
    spellings = [
        words.texts[np.argmax(words.counts * which)] if which.any() else usual
        for which, usual in [(~is_true & ~is_gap, "" if is_ticks else "no"), (is_true, "yes")]
    ]
    column = Column(
        pd.arrays.BooleanArray(values, gaps) if gaps.any() else values,
        TICKS if is_ticks else BOOLEANS,
        words=spellings,
    )
    column.note_gaps({text for text, gap in zip(words.texts, is_gap, strict=True) if text and gap})
    return column


def read_verbatim(words: Words) -> Column:
    """Keep every cell as it is spelled."""
    return Column(_spread(words.texts, words.codes, {""}), TEXT)


def read_text(words: Words, na_is_a_code: bool | None) -> Column:
    """Keep the cells as text, with gap marks as gaps and one spelling for each value."""
    marks = NO_TEXT.intersection(words.texts)
    if "NA" in marks and na_is_a_code is None:
        na_is_a_code = _are_codes(set(words.texts) - marks - {""})
    if na_is_a_code:
        marks.discard("NA")
    texts, merged = _one_spelling(words.texts, words.counts, marks)
    column = Column(_spread(texts, words.codes, marks | {""}), TEXT, has_na_code=bool(na_is_a_code))
    column.note_gaps(marks)
    if merged:
        examples = ", ".join(f"{old!r} as {new!r}" for old, new in list(merged.items())[:3])
        more = f" and {len(merged) - 3:,} more" * (len(merged) > 3)
        column.notes.append(f"read {examples}{more}. They differ only in capitals or spaces.")
    return column


def _trim(texts: list[str]) -> list[str]:
    """Take off what can't be seen. One long string is far quicker to mend than many short ones."""
    spelled = joined = "\0".join(["", *texts, ""])
    if not joined.isascii():
        joined = unicodedata.normalize("NFC", joined).replace("\u200b", "").replace("\ufeff", "")
        joined = joined.replace("\xa0", " ").replace("\u202f", " ")
    if any(space in joined for space in " \t\n\r"):
        joined = "\0".join(map(str.strip, joined.split("\0")))
    joined = GUARD.sub("\0", joined) if "'" in joined else joined
    return texts if joined == spelled else joined.split("\0")[1:-1]


def _are_codes(values: set[str]) -> bool:
    """Tell whether NA would be at home among these values, as it is beside EU or APAC."""
    has_pair = any(re.fullmatch("[A-Z]{2}", value) for value in values - {"NO", "OK"})
    return has_pair or (bool(values) and all(re.fullmatch("[A-Z]{3,5}", it) for it in values))


def _one_spelling(
    texts: list[str], counts: Integers, marks: set[str]
) -> tuple[list[str], dict[str, str]]:
    """Give values that differ only in capitals or spaces their commonest spelling."""
    joined = "\0".join(texts)
    is_loose = any(space in joined for space in ("  ", "\t", "\n"))
    spaced = " ".join(joined.split()) if is_loose else joined
    if spaced == joined and joined in (joined.lower(), joined.upper()):
        return texts, {}
    keys = spaced.casefold().split("\0")
    if len(set(keys)) == len(keys) or _are_identifiers(texts, counts):
        return texts, {}
    usual: dict[str, str] = {}
    merged = {}
    for at in np.argsort(-counts, kind="stable").tolist():
        if texts[at] not in marks and usual.setdefault(keys[at], texts[at]) != texts[at]:
            merged[texts[at]] = usual[keys[at]]
    return [merged.get(text, text) for text in texts], merged


def _are_identifiers(texts: list[str], counts: Integers) -> bool:
    """Tell whether capitals carry meaning: they fall as in no word (aB3x), or no code repeats."""
    sample = [text for text in texts[:1000] if text]
    jumbled = [
        it for it in sample if " " not in it and re.search(r"[a-z]\d*[A-Z]|[A-Z]{2}[a-z]", it)
    ]
    coded = [it for it in sample if " " not in it and re.search(r"\d", it)]
    return 3 * len(jumbled) > len(sample) or (counts.max() == 1 and 2 * len(coded) > len(sample))


def _spread(texts: list[str], codes: Integers, gaps: set[str]) -> object:
    """Return each cell's text, in pandas' usual type for text."""
    import pandas as pd

    distinct = np.array(texts, dtype=object)
    dtype: Any = pd.Series(["text"]).dtype
    for gap in gaps:
        distinct[distinct == gap] = np.nan
    return pd.Series(pd.array(distinct, dtype=dtype).take(codes), dtype=dtype, copy=False)
