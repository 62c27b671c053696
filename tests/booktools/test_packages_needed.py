import pytest

from booktools.runner import packages_needed


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("datasets.read_table(file)", "charset-normalizer pandas"),
        ("from mlbook.datasets import load_csv as load", "charset-normalizer numpy pandas"),
        ("write_table(table, 'a.csv')", "pandas"),
        ("datasets.write_table(table, path='A.XLSX')", "openpyxl pandas"),
        ("pd.read_excel(file)", "openpyxl"),
        ("load_penguins(as_frame=True)", "pandas"),
        ("load_penguins(as_frame=False); print('a.xlsx', plots, pandas)", ""),
    ],
)
def test_a_function_brings_the_packages_that_it_will_import(code, needed):
    assert packages_needed(code) == needed.split()
