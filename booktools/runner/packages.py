"""Which of Pyodide's packages a block needs, so that the browser fetches no others."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

PACKAGE_OF = {
    "load_csv": "pandas",
    "matplotlib": "matplotlib",
    "mlbook": "numpy",
    "numpy": "numpy",
    "pandas": "pandas",
    "plots": "matplotlib",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
}
OFFERED = sorted(set(PACKAGE_OF.values()))
# What a library sets up on first use, which each Run would otherwise set up again.
FIRST_USES = {
    "numpy": "import numpy.random",
    "matplotlib": "import matplotlib.pyplot as plt; plt.plot([0, 1]); plt.title('x'); plt.show()",
}


def offered_packages(lock: dict[str, Any]) -> dict[str, Any]:
    """Pick from Pyodide's lock file the packages that the book offers, and all that they need."""
    names = list(OFFERED)
    for name in names:
        names += [each for each in lock["packages"][name]["depends"] if each not in names]
    return {name: lock["packages"][name] for name in names}


def packages_needed(code: str, check: str | None = None) -> list[str]:
    """Name the packages that `code` and its check import, directly or through mlbook."""
    names = {name for node in nodes(code, check or "") for name in _dotted_name(node).split(".")}
    return sorted({package for name, package in PACKAGE_OF.items() if name in names})


def nodes(*sources: str) -> Iterator[ast.AST]:
    for source in sources:
        # Running the code will report what is wrong with it.
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            yield from ast.walk(ast.parse(source))


def _dotted_name(node: ast.AST) -> str:
    match node:
        case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
            return name
        case ast.Attribute(attr="load_csv"):
            return "load_csv"
    return ""
