"""Which packages a block needs, so that the browser fetches no others."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

MODULE_OF = {
    "charset-normalizer": "charset_normalizer",
    "matplotlib": "matplotlib",
    "numpy": "numpy",
    "openpyxl": "openpyxl",
    "pandas": "pandas",
    "scikit-learn": "sklearn",
    "scipy": "scipy",
}
OFFERED = list(MODULE_OF)
# What Pyodide's distribution lacks, each with all that it needs. The site serves these itself.
OUR_WHEELS = {"openpyxl": ["openpyxl", "et-xmlfile"]}

# The packages that each part of an imported name stands for.
IMPORT_NEEDS = {module: [package] for package, module in MODULE_OF.items()} | {
    "mlbook": ["numpy"],
    "plots": ["matplotlib"],
    "openpyxl": ["numpy", "openpyxl"],  # It looks for NumPy only once, as it is imported.
}
# Functions that import a package only when they are called.
CALL_NEEDS = {
    "load_csv": ["pandas", "charset-normalizer"],
    "read_table": ["pandas", "charset-normalizer"],
    "write_table": ["pandas"],
    "read_excel": ["openpyxl"],
    "to_excel": ["openpyxl"],
    "ExcelFile": ["openpyxl"],
    "ExcelWriter": ["openpyxl"],
}
# What a library sets up on first use, which each Run would otherwise set up again.
FIRST_USES = {
    "numpy": "import numpy.random",
    "matplotlib": "import matplotlib.pyplot as plt; plt.plot([0, 1]); plt.title('x'); plt.show()",
}


def pyodides_packages(lock: dict[str, Any]) -> dict[str, Any]:
    """Pick from Pyodide's lock file the packages that the book offers, and all that they need."""
    names = [name for name in OFFERED if name not in OUR_WHEELS]
    for name in names:
        names += [each for each in lock["packages"][name]["depends"] if each not in names]
    return {name: lock["packages"][name] for name in names}


def packages_needed(code: str, check: str | None = None) -> list[str]:
    """Name the packages that `code` and its check import, directly or through a library."""
    return sorted({package for node in nodes(code, check or "") for package in _needs(node)})


def nodes(*sources: str) -> Iterator[ast.AST]:
    for source in sources:
        # Running the code will report what is wrong with it.
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            yield from ast.walk(ast.parse(source))


def _needs(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
            for part in name.split("."):
                yield from IMPORT_NEEDS.get(part) or CALL_NEEDS.get(part, [])
        case ast.Attribute(attr=name) | ast.Name(id=name):
            yield from CALL_NEEDS.get(name, [])
        case ast.keyword(arg="as_frame", value=ast.Constant(value=True)):
            yield "pandas"
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)) if name in CALL_NEEDS:
            if any(map(_names_a_workbook, [*node.args, *(each.value for each in node.keywords)])):
                yield "openpyxl"


def _names_a_workbook(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and str(node.value).lower().endswith(".xlsx")
