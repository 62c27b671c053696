"""What the caller has told us about the file."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mlbook.datasets.reading.cells import tidy
from mlbook.validation import check_choice, check_integer

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class Settings:
    """The settings of `read_table`, checked. None means that the file must show it."""

    like: pd.DataFrame | None
    sheet: str | int | None
    dayfirst: bool | None
    sep: str | None
    decimal: str | None
    thousands: str | None
    skiprows: int | None
    encoding: str | None
    na_values: list[str]
    categorical: list[str]

    def __post_init__(self) -> None:
        if self.like is not None and "read_as" not in getattr(self.like, "attrs", {}):
            raise ValueError("like must be a table that read_table returned.")
        if self.sep is not None and not (isinstance(self.sep, str) and self.sep):
            raise ValueError(f'sep must be a mark such as ";", but is {self.sep!r}.')
        if self.skiprows is not None:
            check_integer("skiprows", self.skiprows, at_least=0)
        check_choice("dayfirst", self.dayfirst, (None, True, False))
        check_choice("decimal", self.decimal, (None, ".", ","))
        marks = [mark for mark in ",. '\u2019" if mark != self.decimal]
        check_choice("thousands", self.thousands, (None, *marks))
        if self.decimal is None and self.thousands in (".", ","):
            self.decimal = "," if self.thousands == "." else "."
        self.na_values = list(dict.fromkeys([*self.first.get("na_values", []), *self.na_values]))

    @property
    def first(self) -> dict[Any, Any]:
        """Return what was noted about the first table, which is nothing without `like`."""
        return {} if self.like is None else self.like.attrs

    def is_verbatim(self, name: str) -> bool:
        """Tell whether a column was named in `categorical`, for this table or the first."""
        return name in self.categorical or name in self.first.get("categorical", ())

    def na_was_a_code(self, name: str) -> bool | None:
        """Tell whether NA was a value or a gap in the first table. None if it didn't occur."""
        if name in self.first.get("na_codes", ()):
            return True
        return False if "NA" in self.first.get("gaps", {}).get(name, ()) else None

    def read_before(self, name: str) -> str:
        """Return how the column of this name was read in `like`, or "" if it wasn't."""
        return self.first.get("read_as", {}).get(name, "")


def as_texts(values: Collection[str]) -> list[str]:
    """Take a lone value for a list of one."""
    many = isinstance(values, Collection) and not isinstance(values, str)
    return [tidy(str(value)) for value in (values if many else [values])]
