"""Open a file, as a workbook or as text."""

from importlib import import_module
from pathlib import Path

from mlbook.datasets.reading.cells import Grid
from mlbook.datasets.reading.settings import Settings
from mlbook.datasets.reading.splitting import split_text
from mlbook.datasets.reading.workbook import read_sheet

MAX_BYTES = 200_000_000
ZIP, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def require(package: str) -> None:
    """Say what to install if an optional package is missing."""
    try:
        import_module(package)
    except ImportError as error:
        message = f"This needs {package}. Install it with: pip install {package}"
        raise ImportError(message) from error


def read_grid(path: Path, settings: Settings) -> Grid:
    """Return the file's cells. Its first bytes tell a workbook, whatever its name."""
    with path.open("rb") as file:
        raw = b"" if path.stat().st_size > MAX_BYTES else file.read(MAX_BYTES + 1)
    if max(len(raw), path.stat().st_size) > MAX_BYTES:
        raise ValueError(
            f"{path.name} is larger than the limit of {MAX_BYTES / 1e6:g} MB. Save fewer rows or "
            "columns, or read it with pandas.read_csv."
        )
    if raw.startswith(OLD_WORKBOOK):
        raise ValueError(
            f"{path.name} is an .xls workbook, or has a password. Save it as plain .xlsx or CSV."
        )
    if raw.startswith(ZIP):
        require("openpyxl")
        return read_sheet(path, settings.sheet)
    if settings.sheet is not None:
        raise ValueError(f"{path.name} is not a workbook, so it has no sheets. Leave out sheet=.")
    raw = _decode(raw, path.name, settings.encoding).encode()
    return split_text(raw, settings.sep, settings.skiprows or 0)


def _decode(raw: bytes, name: str, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    if encoding is None:
        match = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        text = None if match is None else str(match)
    else:
        try:
            text = raw.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise ValueError(f"{name} can't be read with encoding={encoding!r}: {error}") from error
    if text is None or "\0" in text:
        raise ValueError(
            f"{name} is not text in {encoding or 'UTF-8, UTF-16 or Western Windows'}. Save it as "
            '"CSV UTF-8", or pass its encoding, as in encoding="cp1251".'
        )
    return text.removeprefix("\ufeff")
