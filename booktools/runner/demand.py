"""Notice when a block needs a package that the browser has not downloaded yet.

An import can't wait for a download. So the block is ended, and run again once the package is there.
"""

import sys
import traceback
from collections.abc import Container
from types import CodeType
from typing import Any

from booktools.runner.faults import causes
from booktools.runner.running import READERS_CODE
from mlbook.grading.grader import THE_CHECK

monitoring: Any = getattr(sys, "monitoring", None)  # The browser has it, but Python 3.11 does not.
TOOL = 4  # One of the ids in sys.monitoring that Python leaves unclaimed.


class Interrupted(BaseException):
    """Ends the block. It is no `Exception`, so that an `except Exception` lets it pass."""


class Demand:
    """An import hook. `wanted` is the module that the block could not do without, if any.

    Libraries often try a package and manage without it, as scikit-learn does with pandas. So a
    library's import counts only if its failure reaches the block.
    """

    def __init__(self, absent: Container[str]) -> None:
        self.wanted: str | None = None
        self._absent = absent
        self._missed: str | None = None

    def install(self) -> None:
        """Start watching. The rewind that follows each Run takes the hook away."""
        monitoring.use_tool_id(TOOL, "mlbook")
        monitoring.register_callback(TOOL, monitoring.events.RAISE, self._on_raise)
        monitoring.register_callback(TOOL, monitoring.events.LINE, self._interrupt_if_in_block)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if self.wanted or name not in self._absent:
            return
        monitoring.set_events(TOOL, monitoring.events.RAISE)
        self._missed = name
        for frame, _ in traceback.walk_stack(sys._getframe(1)):
            if not frame.f_code.co_filename.startswith("<frozen importlib"):
                self._interrupt_if_in_block(frame.f_code)
                break
            if frame.f_code.co_name == "_find_and_load":
                self._missed = frame.f_locals["name"]  # Such as scipy.stats, where name is scipy.

    def _on_raise(self, code: CodeType, offset: int, error: BaseException) -> None:
        if any(isinstance(each, ImportError) for each in causes(error)):
            self._interrupt_if_in_block(code)

    def _interrupt_if_in_block(self, code: CodeType, line: int = 0) -> None:
        if code.co_filename in (READERS_CODE, THE_CHECK):
            self.wanted = self._missed
            # A bare `except` would catch it, so each further line of the block raises it again.
            monitoring.set_events(TOOL, monitoring.events.LINE)
            raise Interrupted
