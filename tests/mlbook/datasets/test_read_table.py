from pathlib import Path

import pandas as pd
import pytest

from mlbook.datasets import read_table

TABLES = Path(__file__).parent / "tables"


@pytest.mark.parametrize("path", sorted(TABLES.glob("same-*")), ids=lambda path: path.name)
def test_every_saved_form_gives_the_clean_table(path):
    table = read_table(path).rename(columns={"town (home)": "town"})
    pd.testing.assert_frame_equal(table, read_table(TABLES / "clean.csv"), check_exact=True)
