"""Run an exercise's check on an answer, keeping the names of the two apart."""

import ast
import builtins
import io
import symtable
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from difflib import get_close_matches
from types import ModuleType
from typing import Any

from mlbook.grading.calls import Calls, Namespace, Slip, is_defined_in
from mlbook.grading.forms import Form

THE_CHECK = "the check"
FORMS_MARK = "\n# The solution's answers have these forms: "


@dataclass
class Verdict:
    """What to tell the reader, and the line of their code that it is about, if there is one."""

    passed: bool
    message: str
    line: int | None = None


class Grader:
    """One use of a check. Make it before the answer runs, so that the answer can't change it.

    The check gets from the answer only the names that it uses without defining them.

    Examples:
        >>> grader = Grader("assert double(2) == 4, 'Twice 2 is 4.'")
        >>> code, names = "def double(x): return x + 1", {}
        >>> exec(code, names)
        >>> grader.grade(code, names).message
        'Twice 2 is 4.'
    """

    def __init__(self, check: str) -> None:
        text, _, forms = check.partition(FORMS_MARK)
        self.forms: list[Form] = []
        """The forms of what the answer returned, once it has been graded."""
        self._wanted = ast.literal_eval(forms or "[]")
        self._asked_for = _undefined_names(text)
        tree = ast.parse(text, THE_CHECK)
        self._called = {ast.unparse(at.func) for at in ast.walk(tree) if isinstance(at, ast.Call)}
        body = tree.body
        imports = [each for each in body if isinstance(each, ast.Import | ast.ImportFrom)]
        self._rest = _compiled([each for each in body if each not in imports])
        self._names: Namespace = {"__name__": "check", "__builtins__": dict(vars(builtins))}
        exec(_compiled(imports), self._names)
        self._names |= {
            name: _private_copy(value)
            for name, value in self._names.items()
            if isinstance(value, ModuleType)
        }

    def grade(self, code: str, names: Namespace, *, finished: bool = True) -> Verdict | None:
        """Judge the `names` that `code` made.

        If the code did not finish, a slip in its function is often why. That gets a verdict.
        Anything else gets None, and the error speaks for itself.
        """
        if not finished and not self._got_past_its_definitions(code, names):
            return None
        try:
            verdict = self._judge(names)
        except Slip as slip:
            place = f"Line {slip.line}: " if slip.line else ""
            return Verdict(False, place + slip.message, slip.line)
        return verdict if finished else None

    def _got_past_its_definitions(self, code: str, names: Namespace) -> bool:
        try:
            symbols = symtable.symtable(code, "the answer", "exec").get_symbols()
        except (SyntaxError, ValueError):
            return False
        functions = {each.get_name() for each in symbols if each.is_namespace()}
        awaited = functions.intersection(self._asked_for) or functions
        return bool(awaited) and awaited <= names.keys()

    def _judge(self, names: Namespace) -> Verdict:
        calls = Calls(names, self._wanted, self.forms)
        taken = {name: self._take(name, calls) for name in self._asked_for}
        try:
            with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
                exec(self._rest, self._names | taken)
        except (Exception, SystemExit) as error:
            if slip := calls.slip_in(error):
                raise slip from None
            is_refusal = isinstance(error, AssertionError)
            said = str(error) if is_refusal else ""
            if calls.wrong_size:
                raise Slip(f"{said} {calls.wrong_size}".lstrip(), calls.line) from None
            if not is_refusal:
                what = f"what {calls.latest} returns" if calls.latest else "your answer"
                raise Slip(f"The check can't work with {what}: {error}", calls.line) from None
            return Verdict(False, said or "That is not right yet.")
        return Verdict(True, "Correct.")

    def _take(self, name: str, calls: Calls) -> Any:
        names = calls.names
        if name not in names:
            raise _misnamed(name, names)
        if callable(names[name]):
            return calls.guard(name, names[name])
        if name in self._called:
            raise Slip(f"{name} should be your function, but your code sets it to a value.", None)
        return names[name]


def check_answer(names: Namespace, check: str) -> None:
    """Print the verdict on what a notebook has defined. It raises nothing, so Run All goes on.

    Examples:
        >>> check_answer({"double": lambda x: 2 * x}, "assert double(2) == 4")
        Correct.
    """
    verdict = Grader(check).grade("", names)
    assert verdict is not None
    print(verdict.message if verdict.passed else f"Not yet. {verdict.message}")


def with_forms(check: str, forms: list[Form]) -> str:
    """Return a check that also knows the forms of the solution's answers."""
    return f"{check}{FORMS_MARK}{forms!r}"


def _misnamed(name: str, names: Namespace) -> Slip:
    lines = {
        other: value.__code__.co_firstlineno
        for other, value in names.items()
        if is_defined_in(names, value)
    }
    missing = f"The check looks for {name}, but your code has nothing of that name."
    for other in get_close_matches(name, lines, n=1, cutoff=0):
        return Slip(f"{missing} Should {other} be named {name}?", lines[other])
    return Slip(f"{missing} Keep the def line as the exercise had it.", None)


def _undefined_names(check: str) -> list[str]:
    top = symtable.symtable(check, THE_CHECK, "exec")
    defined = {each.get_name() for each in top.get_symbols() if each.is_local()}
    return sorted(set(_global_names(top)) - defined - vars(builtins).keys())


def _global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in scope.get_symbols() if each.is_global())
    for inner in scope.get_children():
        yield from _global_names(inner)


def _compiled(statements: list[Any]) -> Any:
    return compile(ast.Module(statements, []), THE_CHECK, "exec")


def _private_copy(module: ModuleType) -> ModuleType:
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module))
    return copy
