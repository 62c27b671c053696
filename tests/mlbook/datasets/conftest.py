import pytest

from mlbook.datasets import read_table


@pytest.fixture
def read(tmp_path):
    """Read a table from text or bytes."""

    def read(content, **settings):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **settings)

    return read
