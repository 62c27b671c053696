"""Small changes to a solution, each the kind of slip that a reader could make."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
CONFUSED = [
    ("min", "max"),
    ("minimum", "maximum"),
    ("argmin", "argmax"),
    ("sum", "mean"),
    ("mean", "median"),
    ("nanmean", "nanmedian"),
    ("std", "var"),
    ("log", "log2"),
    ("any", "all"),
    ("transform", "fit_transform"),
]
FORGOTTEN = {"abs", "sqrt", "exp", "log", "log2", "sorted", "sort", "cumsum", "round"}


@dataclass(frozen=True)
class Mutant:
    code: str
    before: str
    after: str
    line: int


def definitions(code: str) -> ast.Module:
    """Parse an answer, without the lines after its last function, which only show it at work."""
    tree = ast.parse(code)
    ends = [at + 1 for at, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    return ast.Module(tree.body[: max(ends, default=None)], [])


def mutants(code: str) -> Iterator[Mutant]:
    """Yield each program that differs from `code` by one change inside a function."""
    tree = definitions(code)
    seen = {ast.unparse(tree)}
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        neighbors = _neighbors(function)
        for parent, node in (each for part in function.body for each in _places(part, part)):
            for changed in _changes(node, neighbors):
                if (text := _with(tree, node, changed)) not in seen:
                    seen.add(text)
                    # A lone name or number would not say which one was changed.
                    shown = parent if isinstance(node, ast.Name | ast.Constant) else node
                    before, after = ast.unparse(shown), _with(shown, node, changed)
                    # The median is NumPy's, whether or not the solution imports it.
                    text = f"import numpy as np\n{text}" if "np.median" in after else text
                    yield Mutant(text, _first_line(before), _first_line(after), node.lineno)


def _places(parent: Any, node: Any) -> Iterator[tuple[Any, Any]]:
    """Yield each node that may change, with the smallest piece of code that shows where it is."""
    if isinstance(node, ast.JoinedStr) or getattr(node, "arg", None) == "random_state":
        return  # Neither a message nor a seed makes an answer wrong.
    if hasattr(node, "lineno"):
        yield parent, node
    is_fragment = isinstance(node, ast.Slice | ast.UnaryOp | ast.Attribute | ast.comprehension)
    for child in ast.iter_child_nodes(node):
        yield from _places(parent if is_fragment else node, child)


def _changes(node: ast.AST, neighbors: dict[str, str]) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(float(value)):
            yield ast.Constant(round(1.5 * value, 9) or 1.0)
        case ast.Name(name, ast.Load()) if name in neighbors:
            yield ast.Name(neighbors[name])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=operators):
            for at, old in enumerate(operators):
                for new in OPERATORS.get(type(old), []):
                    yield _but(node, ops=[*operators[:at], new(), *operators[at + 1 :]])
        case ast.BinOp(op=old) | ast.BoolOp(op=old) | ast.AugAssign(op=old):
            yield from (_but(node, op=new()) for new in OPERATORS.get(type(old), []))
        case ast.Call():
            yield from _changed_calls(node)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub | ast.Mult | ast.Div):
        yield from (node.left, node.right)


def _changed_calls(call: ast.Call) -> Iterator[ast.AST]:
    owner = call.func.value if isinstance(call.func, ast.Attribute) else None
    field = "attr" if owner else "id"
    name = getattr(call.func, field, "")
    for other in (b if a == name else a for a, b in CONFUSED if name in (a, b)):
        if other == "median" and owner and ast.unparse(owner) != "np":  # Arrays lack that method.
            yield ast.Call(ast.Name("np.median"), [owner, *call.args], call.keywords)
        else:
            yield _but(call, func=_but(call.func, **{field: other}))
    if name in FORGOTTEN and call.args:
        yield call.args[0]
    for keyword in call.keywords:
        if keyword.arg != "random_state":
            yield _but(call, keywords=[each for each in call.keywords if each is not keyword])


def _neighbors(function: ast.FunctionDef) -> dict[str, str]:
    """Pair each name with one that was introduced beside it, such as train with test."""
    groups = [[each.arg for each in function.args.args]]
    for node in ast.walk(function):
        if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store):
            groups.append([each.id for each in node.elts if isinstance(each, ast.Name)])
    named = [[name for name in group if name != "_"] for group in groups]
    return {name: group[at - 1] for group in named for at, name in enumerate(group)}


def _but(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _with(tree: ast.AST, node: ast.AST, changed: ast.AST) -> str:
    # Copying takes whatever its memo holds for a node, which here is the replacement.
    return ast.unparse(copy.deepcopy(tree, {id(node): changed}))


def _first_line(code: str) -> str:
    return code.partition("\n")[0]
