"""Read a table as people save it. `steps.py` is the place to start."""

from mlbook.datasets.reading.steps import read_table

__all__ = ["read_table"]
