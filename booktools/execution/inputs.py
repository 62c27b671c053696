"""Refuse a block that depends on something its cache key can't see: another file, or chance."""

import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from booktools.execution.chance import Chance
from booktools.execution.contract import Failure, current_line

SNAPSHOT = Path(__file__).parents[2]
FONTS = {".ttf", ".ttc", ".otf", ".afm"}
# Libraries ask the system about its cores, memory and time zones.
SYSTEM = ["/dev", "/proc", "/sys", "/usr/share/zoneinfo"]


@contextmanager
def self_contained() -> Iterator[None]:
    """Watch the rest of this process. A fault found here explains any other, so it comes first."""
    tempfile.tempdir = str(Path.cwd())
    faults, chance = _watch_files(), Chance()
    try:
        yield
    finally:
        if fault := next(iter(faults), None) or chance.fault():
            raise fault


def _watch_files() -> list[Failure]:
    """Return a list that grows. Raising at once would let the block catch the error."""
    python = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    python += [entry for entry in sys.path if entry.endswith(".zip")]
    ours = map(str, [SNAPSHOT / "mlbook", SNAPSHOT / "booktools", Path.cwd()])
    allowed = tuple(os.path.realpath(at) + os.sep for at in [*python, *ours, *SYSTEM])
    faults: list[Failure] = []

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "sqlite3.connect") or isinstance(arguments[0], int):
            return
        path = Path(os.path.realpath(os.fsdecode(arguments[0])))
        if not (
            f"{path}{os.sep}".startswith(allowed) or path.suffix.lower() in FONTS or _is_setup()
        ):
            message = (
                f"The block opens {arguments[0]}, which readers don't have, and whose changes no "
                "build would notice. Put the data in mlbook.datasets, or make it in the block."
            )
            faults.append(Failure(message, line=current_line()))

    sys.addaudithook(hook)
    return faults


def _is_setup() -> bool:
    """Whether an installed library is reading its own settings or caches as it is imported."""
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return bool(frame) and "site-packages" in frame.f_code.co_filename
