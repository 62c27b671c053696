"""Run code as a script would run, and report its output, warnings and error."""

import builtins
import getpass
import linecache
import os
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from importlib.resources import files
from types import CodeType
from typing import Any

from booktools.runner import transcript
from booktools.runner.faults import MAX_MESSAGE, Fault, NoKeyboard, describe, last_line, no_keyboard
from mlbook.grading import Grader, Verdict

READERS_CODE = "your code"


@dataclass
class Result:
    outputs: list[transcript.Output] = field(default_factory=list)
    cut: bool = False
    warnings: list[Fault] = field(default_factory=list)
    error: Fault | None = None
    verdict: Verdict | None = None


def run(
    code: str,
    check: str | None = None,
    namespace: dict[str, Any] | None = None,
    listener: transcript.Listener | None = None,
) -> Result:
    """Run a block, then grade it if there is a check. `listener` hears each thing it shows."""
    namespace = new_namespace() if namespace is None else namespace
    prepare()
    grader = Grader(check) if check else None
    result = execute(code, namespace, listener=listener)
    if grader:
        with _watching(Result(), READERS_CODE):  # What the check's calls show is not shown.
            result.verdict = grader.grade(code, namespace, finished=result.error is None)
        if result.verdict:
            result.error = None  # The verdict names its cause.
    return result


def new_namespace() -> dict[str, Any]:
    return {"__name__": "__main__"}


def prepare() -> None:
    """Choose the backend and style, and undo any settings that an earlier block changed."""
    style = str(files("mlbook") / "plots" / "book.mplstyle")
    # matplotlib reads these on import, so it need not be imported here.
    os.environ.update(MPLBACKEND="module://booktools.runner.backend", MATPLOTLIBRC=style)
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rc_file(style)
        matplotlib.use(os.environ["MPLBACKEND"])
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    if numpy := sys.modules.get("numpy"):
        numpy.set_printoptions(
            precision=8, threshold=1000, edgeitems=3, linewidth=75, suppress=False, legacy=False
        )
        numpy.seterr(all="warn", under="ignore")


def execute(
    code: str,
    namespace: dict[str, Any],
    filename: str = READERS_CODE,
    listener: transcript.Listener | None = None,
) -> Result:
    """Run `code` in `namespace`. Nothing that it raises escapes."""
    result = Result()
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    with _watching(result, filename, listener):
        try:
            _exec_and_recover(compile(code, filename, "exec"), namespace)
        except BaseException as error:  # sys.exit is a fault too.
            result.error = describe(error, filename)
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot and pyplot.get_fignums():
        pyplot.close("all")
        if result.error is None:
            result.warnings.append(Fault("A figure was drawn, but plt.show() is missing.", None))
    return result


def _exec_and_recover(code: CodeType, namespace: dict[str, Any]) -> None:
    """Run code, then put back what the runner itself can't work without."""
    names, saved, limit = vars(builtins), vars(builtins).copy(), sys.getrecursionlimit()
    try:
        exec(code, namespace)
    finally:
        names.update(saved)
        sys.setrecursionlimit(limit)


@contextmanager
def _watching(
    result: Result, filename: str, listener: transcript.Listener | None = None
) -> Iterator[None]:
    def note(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        line = last_line(traceback.extract_stack(), filename)
        fault = Fault(f"{category.__name__}: {message}"[:MAX_MESSAGE], line)
        if fault not in result.warnings and len(result.warnings) < 10:
            result.warnings.append(fault)
            shown.announce({"kind": "warning", **vars(fault)})

    shown = transcript.Transcript(listener)
    with ExitStack() as stack:
        stack.callback(transcript.current.reset, transcript.current.set(shown))
        stack.callback(setattr, sys, "stdin", sys.stdin)
        stack.callback(setattr, getpass, "getpass", getpass.getpass)
        stack.enter_context(redirect_stdout(shown))
        stack.enter_context(redirect_stderr(shown))
        stack.enter_context(warnings.catch_warnings(action="always"))
        # scikit-learn's helper uses a deprecated part of Pyodide, which no reader can mend.
        warnings.filterwarnings("ignore", "JsProxy", module="threadpoolctl")
        sys.stdin, warnings.showwarning = NoKeyboard(), note
        getpass.getpass = no_keyboard  # It reads the terminal, not standard input.
        yield
    result.outputs, result.cut = shown.outputs, shown.cut
