"""Print and save tables of results, with a record of the machine that made them."""

import argparse
import json
import math
import os
import platform
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_info

from benchmarks.floors import Row
from booktools.paths import RESULTS

PUBLISHED = 20_000
"""The first seed of the simulations whose results are saved."""
ROW_COLUMNS = [
    *("Work", "Peer", "Ratio", "Floor"),
    *("Our ms", "Peer's ms", "Our quality", "Peer's quality", "Our MB", "Peer's MB"),
]


def cells(row: Row) -> list[Any]:
    """Lay out a row under `ROW_COLUMNS`."""
    both = row.ours, row.theirs
    return [
        *(row.name, row.peer, round(row.ratio, 2), row.floor.ratio or "none"),
        *(significant(1000 * timing.seconds) for timing in both),
        *("" if q is None else significant(q, 4) for q in (row.our_quality, row.their_quality)),
        *("" if math.isnan(it.megabytes) else round(it.megabytes, 1) for it in both),
    ]


def significant(number: float, digits: int = 3) -> float:
    """Round to a number of significant digits, leaving no ".0" on a whole number."""
    rounded = float(f"{number:.{digits}g}")
    return int(rounded) if rounded.is_integer() else rounded


def show(line: Sequence[Any], note: str = "") -> None:
    """Print one line of a table."""
    print(f"{line[0]:<66}", *(f"{cell:>8}" for cell in line[1:]), note, flush=True)


def save(name: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Write the table that a page shows with `/// table NAME`, a row to a line."""
    lines = ",\n".join(f"  {json.dumps(row)}" for row in rows)
    text = f'{{\n "columns": {json.dumps(columns)},\n "rows": [\n{lines}\n ]\n}}\n'
    (RESULTS / f"{name}.json").write_text(text, encoding="utf-8")


def measure_tables(prefix: str, tables: Mapping[str, Any], description: str | None) -> None:
    """Run the simulations named on the command line. Each has a function, seeds and columns."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("tables", nargs="*", default=tables, help=", ".join(tables))
    parser.add_argument("--first-seed", type=int, default=PUBLISHED)
    parser.add_argument("--seeds", type=int, help="for each cell; if given, nothing is saved")
    options = parser.parse_args()
    for name in options.tables:
        measure, count, columns = tables[name]
        print(*columns, sep=" | ")
        rows = []
        for row in measure(
            range(options.first_seed, options.first_seed + (options.seeds or count))
        ):
            print(*row, sep=" | ", flush=True)
            rows.append(row)
        if options.first_seed == PUBLISHED and not options.seeds:
            save(f"{prefix}-{name}", columns, rows)


def machine() -> list[list[Any]]:
    """List the hardware, and the versions of what was timed."""
    pools = [pool for pool in threadpool_info() if pool["user_api"] == "blas"]
    libraries = sorted({f"{pool['internal_api']} {pool['version']}" for pool in pools})
    vectors = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    return [
        ["Processor", _processor()],
        ["Vector instructions", ", ".join(vectors) or "none beyond the baseline"],
        ["Cores", os.cpu_count()],
        ["System", f"{platform.system()} {platform.machine()}"],
        ["Python", platform.python_version()],
        *([name, version(name)] for name in ("mlbook", "numpy", "scikit-learn", "lightgbm")),
        ["Linear algebra", ", ".join(libraries)],
    ]


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    named = details.exists() and re.search(r"model name\s*: (.*)", details.read_text())
    return named[1] if named else platform.processor()
