"""Installed in a new environment outside the checkout, the package does the book's project."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from booktools.authoring import pages
from booktools.paths import DOCS, ROOT
from booktools.source.nodes import Block

UV = [sys.executable, "-m", "uv", "--quiet"]
LOAD_EVERYTHING = """
import sys
from mlbook import datasets
assert datasets.__file__.startswith(sys.prefix)
for name in datasets.__all__:
    if name.startswith("load_") and name != "load_csv":
        assert len(getattr(datasets, name)().data)
import pandas
datasets.write_table(pandas.DataFrame({"a": [1, 2]}), "a.xlsx")
assert datasets.read_table("a.xlsx")["a"].sum() == 3
"""


def run(*command, folder):
    env = os.environ | {"MPLBACKEND": "agg", "UV_CONSTRAINT": str(ROOT / "requirements.lock")}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def sites_wheel(folder, site):
    """Return what a notebook's first cell asks for."""
    shutil.copy(next(site.glob("assets/python/*.whl")), folder)
    cell = nbformat.read(site / "downloads/practice/project.ipynb", as_version=4).cells[0].source
    return cell.partition("%pip install ")[2].removesuffix(" --quiet").split()


def sdist(folder, _):
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, folder=ROOT)
    return [f"mlbook[tables] @ {next(folder.glob('*.tar.gz')).as_uri()}"]


def git(folder, _):
    source = shutil.copytree(ROOT / "mlbook", folder / "source/mlbook").parent
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, source)
    author = ["-c", "user.name=mlbook", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run("git", *command, folder=source)
    return [f"mlbook[tables] @ git+{source.as_uri()}"]


@pytest.mark.parametrize("requirements", [sites_wheel, sdist, git])
def test_a_new_environment(requirements, tmp_path, real_site):
    run(*UV, "venv", "--python", sys.executable, "env", folder=tmp_path)
    python = next((tmp_path / "env").glob("*/python.exe" if os.name == "nt" else "bin/python"))
    run(*UV, "pip", "install", "-p", python, *requirements(tmp_path, real_site), folder=tmp_path)
    [project] = pages.read([DOCS / "practice/project.md"])
    ours = [block.code.text for block in project.all(Block) if "sklearn" not in block.code.text]
    script = "\n".join([LOAD_EVERYTHING, *ours])
    printed = run(python, "-I", "-c", script, folder=tmp_path)
    assert "forest    0.9" in printed
    assert "Baseline:" in printed
    assert (tmp_path / "predictions.csv").exists()
