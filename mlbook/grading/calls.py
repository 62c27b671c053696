"""Call the reader's functions for a check, and put the common slips into words."""

import copy
import dis
import inspect
import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from mlbook.grading.forms import Form, WrongForm, conformed, form_of, other_size, settled

READERS_CODE = "your code"
"""The file name under which an answer must be compiled, so that its lines can be found."""
LONGEST_CALL = 110


class Slip(BaseException):
    """A fault that needs no knowledge of the exercise. No check should catch it."""

    def __init__(self, message: str, line: int | None) -> None:
        self.message, self.line = message, line


@dataclass
class Calls:
    """The calls that one run of a check makes. `wanted` are the solution's forms, in order."""

    wanted: list[Form]
    found: list[Form] = field(default_factory=list)
    latest: str = ""
    line: int | None = None
    """Where the latest call returned."""
    wrong_size: str = ""

    def guard(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a function so that it gets copies, and gives the form that the check expects."""

        def guarded(*arguments: Any, **keywords: Any) -> Any:
            self.latest, self.line = _written(name, arguments, keywords), _return_line(function)
            _check_arguments(name, function, arguments, keywords)
            arguments, keywords = copy.deepcopy((arguments, keywords))
            with redirect_stdout(io.StringIO()) as printed:
                answer = settled(function(*arguments, **keywords))
            return self._in_form(answer, has_printed=bool(printed.getvalue()))

        return guarded

    def slip_in(self, error: BaseException) -> Slip | None:
        """Describe an error that was raised in the reader's code, or below it."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == READERS_CODE]
        if not lines:
            return None
        # This wording includes Python's "Did you mean" where the version has it.
        cause = traceback.format_exception(error)[-1].strip()
        if isinstance(error, RecursionError):
            cause = "it calls itself without end"
        return Slip(f"Your function stopped on {self.latest}. {_sentence(cause)}", lines[-1])

    def _in_form(self, answer: Any, *, has_printed: bool) -> Any:
        self.found.append(form_of(answer))
        if len(self.found) > len(self.wanted):
            return answer
        wanted = self.wanted[len(self.found) - 1]
        if answer is None and wanted["kind"] != "nothing":
            cure = "print only shows a value. " if has_printed else ""
            cure += "Hand the answer back with a return statement."
            raise Slip(f"Your function returns nothing for {self.latest}. {cure}", self.line)
        try:
            answer = conformed(answer, wanted)
        except WrongForm as slip:
            raise Slip(f"For {self.latest}, your function {slip}.", self.line) from None
        size = other_size(answer, wanted)
        self.wrong_size = size and f"For {self.latest}, your function {size}."
        return answer


def _check_arguments(
    name: str, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> None:
    if not inspect.isfunction(function):
        return
    signature = inspect.signature(function)
    try:
        signature.bind(*arguments, **keywords)
    except TypeError:
        given = len(arguments) + len(keywords)
        message = (
            f"The check gives {name} {given} argument{'' if given == 1 else 's'}, but you define "
            f"{name}{signature}. Keep the def line as the exercise had it."
        )
        raise Slip(message, _first_line(function)) from None


def _first_line(function: Callable[..., Any]) -> int | None:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code and code.co_filename == READERS_CODE else None


def _return_line(function: Callable[..., Any]) -> int | None:
    """Return the line where the function ends, or its first if it can end in several places."""
    if (first := _first_line(function)) is None:
        return None
    steps = dis.get_instructions(function)
    ends = {at.positions.lineno for at in steps if at.positions and at.opname.startswith("RETURN")}
    return ends.pop() if len(ends) == 1 else first


def _written(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    """Write a call as the reader could type it, or leave out arguments that are too long."""
    shown = [*map(_brief, arguments), *(f"{key}={_brief(it)}" for key, it in keywords.items())]
    call = f"{name}({', '.join(shown)})"
    return call if len(call) <= LONGEST_CALL else f"{name}(...) with the check's data"


def _brief(value: Any) -> str:
    if getattr(value, "shape", None) == ():
        value = value.item()
    is_large = getattr(value, "size", 0) > LONGEST_CALL
    return "." * LONGEST_CALL if is_large else " ".join(repr(value).split())


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
