"""What the browser needs to run a block: Pyodide, this build's wheel, and the runner."""

import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from booktools import archives, cache
from booktools.assets.wheels import installed_wheel
from booktools.execution.outcomes import Snapshot
from booktools.paths import ROOT, WEB, read_tree
from booktools.problems import BookError
from booktools.runner.packages import OUR_WHEELS, pyodides_packages

FOLDER = "assets/python"
PYODIDE_LOCK = "pyodide-lock.json"
PYODIDE_CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
RUNNER = ("booktools/__init__.py", "booktools/runner/")


@dataclass
class BrowserPython:
    wheel_url: str
    files: dict[str, bytes | Path]
    settings: dict[str, Any]

    @classmethod
    def assemble(cls, snapshot: Snapshot) -> "BrowserPython":
        wheel_name, wheel = _wheel(snapshot)
        runner = {name: data for name, data in snapshot.files.items() if name.startswith(RUNNER)}
        wheel_url = f"{FOLDER}/{wheel_name}"
        ours = {wheel_url: wheel, f"{FOLDER}/runner.zip": archives.pack(runner)}
        # The query keeps a browser from pairing new pages with a wheel that it has cached.
        urls = [f"{url}?v={cache.digest(data)[:12]}" for url, data in ours.items()]
        pyodide_url, pyodide_files = _pyodide()
        files: dict[str, bytes | Path] = {**ours, **pyodide_files}
        wheels = {}
        for package, parts in OUR_WHEELS.items():
            served = {f"{FOLDER}/wheels/{name}": data for name, data in map(installed_wheel, parts)}
            files |= served
            wheels[package] = list(served)
        return cls(wheel_url, files, {"pyodide": pyodide_url, "archives": urls, "wheels": wheels})


def _pyodide() -> tuple[str, dict[str, Path]]:
    """Return Pyodide's address, and its files if the site is to serve them."""
    if not (setting := os.environ.get("MLBOOK_PYODIDE")):
        version = json.loads((WEB / "package.json").read_bytes())["devDependencies"]["pyodide"]
        return f"https://cdn.jsdelivr.net/pyodide/v{version}/full/", {}
    folder = Path(setting).resolve()
    _require(folder, [PYODIDE_LOCK])
    names = [PYODIDE_LOCK, *PYODIDE_CORE, *_package_files(folder / PYODIDE_LOCK)]
    _require(folder, names)
    return f"{FOLDER}/pyodide/", {f"{FOLDER}/pyodide/{name}": folder / name for name in names}


def _package_files(lock: Path) -> set[str]:
    """Name the packages that blocks can import; a whole release is many times larger."""
    packages = pyodides_packages(json.loads(lock.read_bytes()))
    return {each["file_name"] for each in packages.values()}


def _require(folder: Path, names: list[str]) -> None:
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise BookError(f"MLBOOK_PYODIDE names {folder}, which lacks {', '.join(missing)}.")


def _wheel(snapshot: Snapshot) -> tuple[str, bytes]:
    sources = snapshot.files | read_tree(ROOT, ["pyproject.toml", "README.md", "LICENSE"])

    def build() -> bytes:
        from hatchling.builders.wheel import WheelBuilder

        with tempfile.TemporaryDirectory() as folder:
            Snapshot(sources, "").write_to(Path(folder))
            built = Path(next(WheelBuilder(folder).build(versions=["standard"])))
            return archives.pack({built.name: built.read_bytes()})

    return archives.unpack(cache.remember({"wheel": sources}, build)).popitem()
