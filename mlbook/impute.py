"""Fill the gaps in a table."""

from mlbook.preprocessing.imputer import SimpleImputer

__all__ = ["SimpleImputer"]
