"""Rewrite code so that it draws other random numbers."""

import ast
import inspect

from mlbook import datasets

SHIFTED = "def _shifted(seed): return seed + {} if hasattr(seed, '__index__') else seed\n"
GENERATORS = {"default_rng", "RandomState", "Random"}
# The default data of these functions is a seeded sample too.
DEFAULT_SEEDS = {
    name: seed.default
    for name, function in inspect.getmembers(datasets, inspect.isfunction)
    if (seed := inspect.signature(function).parameters.get("random_state"))
}


def reseeded(code: str, shift: int) -> str:
    """Add `shift` to every seed in `code`."""
    tree = ast.parse(code)
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        name = ast.unparse(call.func).rpartition(".")[2]
        seeds = [keyword for keyword in call.keywords if keyword.arg == "random_state"]
        if name in DEFAULT_SEEDS and not seeds:
            seeds = [ast.keyword("random_state", ast.Constant(DEFAULT_SEEDS[name]))]
            call.keywords += seeds
        if name in GENERATORS:
            call.args, seeds = [*map(_shift, call.args)], call.keywords
        for keyword in seeds:
            keyword.value = _shift(keyword.value)
    return SHIFTED.format(shift) + ast.unparse(tree)


def has_seed(code: str) -> bool:
    return reseeded(code, 0).count("_shifted(") > 1


def _shift(seed: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("_shifted"), [seed], [])
