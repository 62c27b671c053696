"""Open a file, as a workbook or as text."""

import re
from codecs import BOM_UTF8
from importlib import import_module
from pathlib import Path

from mlbook.datasets.reading.cells import Grid
from mlbook.datasets.reading.settings import Settings
from mlbook.datasets.reading.splitting import split_text
from mlbook.datasets.reading.workbook import read_sheet

MAX_BYTES = 200_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
GARBLED = re.compile(r"([\xa1-\uffff])(?!\1\1)[\xa1-\uffff]{3,}")
"""No Western word has so many accents in a row. Another alphabet does, if it is taken for one."""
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
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(
            f"{path.name} is larger than the limit of {MAX_BYTES / 1e6:g} MB. Save fewer rows or "
            "columns, or read it with pandas.read_csv."
        )
    raw = path.read_bytes()
    if raw.startswith(OLD_WORKBOOK):
        raise ValueError(
            f"{path.name} is an .xls workbook, or has a password. Save it as plain .xlsx or CSV."
        )
    if raw.startswith(ZIP):
        require("openpyxl")
        return read_sheet(path, settings.sheet)
    if settings.sheet is not None:
        raise ValueError(f"{path.name} is not a workbook, so it has no sheets. Leave out sheet=.")
    raw, encoding = _to_utf8(raw, path.name, settings.encoding)
    grid = split_text(raw, settings.sep, settings.skiprows or 0)
    if encoding == "cp1252" and settings.encoding is None:
        if word := GARBLED.search(raw[:1_000_000].decode(errors="ignore")):
            raise ValueError(
                f"{path.name} is not Western text: a word would read {word[0]!r}. Save it as "
                '"CSV UTF-8", or pass its encoding, as in encoding="cp1251" or "shift_jis".'
            )
        grid.notes.append("Read as Western Windows text. If letters look wrong, pass encoding=.")
    return grid


def _to_utf8(raw: bytes, name: str, encoding: str | None) -> tuple[bytes, str | None]:
    """Return the text in UTF-8, and the encoding that it had."""
    from charset_normalizer import from_bytes

    is_checked = encoding is None
    if is_checked:
        # The library would also judge how much the text looks like prose. A table doesn't, and its
        # ticks and minus signs would be garbled for it. So we show it next to nothing to judge.
        match = from_bytes(raw, steps=1, chunk_size=1, threshold=9, cp_isolation=ENCODINGS).best()
        encoding = None if match is None else match.encoding
    try:
        if encoding and not (is_checked and encoding == "utf_8"):
            raw = raw.decode(encoding).encode()
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"{name} can't be read with encoding={encoding!r}: {error}") from error
    if encoding is None or b"\0" in raw:
        raise ValueError(
            f'{name} is not plain text in an encoding that we know. Save it as "CSV UTF-8", or '
            'pass its encoding, as in encoding="utf-16-le".'
        )
    return raw.removeprefix(BOM_UTF8), encoding
