"""Time `read_table` beside `pandas.read_csv`. Usage: python -m benchmarks.reading

pandas is told the separator, the marks and the encoding, and leaves dates and yes or no as text.
`read_table` is told nothing.
"""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import report
from benchmarks.timing import Job, race
from mlbook.datasets import read_table

ROWS = 600_000
COLUMNS = ["File", "MB", "Ratio", "Our ms", "pandas' ms", "Our MB", "pandas' MB"]
GERMAN: dict[str, Any] = {"sep": ";", "decimal": ",", "encoding": "cp1252"}


def loans(rng: np.random.Generator) -> pd.DataFrame:
    """Make a table with dates, text of few and of many values, and many distinct numbers."""
    return pd.DataFrame(
        {
            "id": np.arange(ROWS),
            "day": np.datetime64("2015-01-01") + rng.integers(0, 3000, ROWS).astype("m8[D]"),
            "town": rng.choice(["Köln", "Bonn", "Nîmes", "São Paulo"], ROWS),
            "customer": [f"C{number:07d}" for number in rng.integers(0, 10**7, ROWS)],
            "income": rng.lognormal(9, 1, ROWS).round(2),
            "balance": rng.normal(0, 5000, ROWS).round(2),
            "rate": rng.random(ROWS).round(4),
            "score": rng.normal(size=ROWS).round(6),
            "age": rng.integers(18, 90, ROWS),
            "late": rng.choice(["yes", "no"], ROWS),
        }
    )


def write_files(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Write each file in turn, and yield its name and the settings for pandas."""
    rng = np.random.default_rng(0)
    table = loans(rng)
    table.to_csv(path, index=False)
    yield "Mixed columns", {}

    swap = str.maketrans(",.", ".,")
    table["income"] = [f"{income:,.2f}".translate(swap) for income in table["income"]]
    table.to_csv(path, index=False, date_format="%d.%m.%Y", lineterminator="\r\n", **GERMAN)
    yield "Mixed columns, German", GERMAN | {"thousands": ".", "dtype": {"day": str}}

    short = rng.normal(50, 30, size=(ROWS * 8 // 15, 20)).round(3)
    pd.DataFrame(short).add_prefix("x").to_csv(path, index=False)
    yield "Only numbers of 5 digits", {}

    pd.DataFrame(rng.normal(size=(ROWS * 3 // 8, 10))).add_prefix("x").to_csv(path, index=False)
    yield "Only floats of 17 digits", {}


def main() -> None:
    report.show(COLUMNS)
    rows: list[list[Any]] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, settings in write_files(path):
            jobs: list[Job] = [partial(read_table, path), partial(pd.read_csv, path, **settings)]
            ours, theirs = race(jobs, time.perf_counter)
            pd.testing.assert_frame_equal(
                ours.result.select_dtypes("number"), theirs.result.select_dtypes("number")
            )
            size, ratio = round(path.stat().st_size / 1e6), round(ours.seconds / theirs.seconds, 2)
            costs = 1000 * ours.seconds, 1000 * theirs.seconds, ours.megabytes, theirs.megabytes
            rows.append([name, size, ratio, *map(report.significant, costs)])
            report.show(rows[-1])
    report.save("reading", COLUMNS, rows)


if __name__ == "__main__":
    main()
