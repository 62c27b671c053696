"""The package's version: its release, and a hash of its files.

pip keeps what is installed unless the version differs, so any change must give a new one.
"""

import hashlib
from functools import cache
from pathlib import Path

RELEASE = "0.3.1"


def version() -> str:
    folder = Path(__file__).parent
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*")):
        is_clutter = "__pycache__" in name or "/." in f"/{name}"
        if (folder / name).is_file() and not is_clutter:
            digest.update(name.encode() + (folder / name).read_bytes())
    # With a letter in front, a hash of only digits keeps its leading zeros.
    return f"{RELEASE}+h{digest.hexdigest()[:10]}"


@cache
def running_version() -> str:
    """Return the version, reading the files only once."""
    return version()
