"""Run a block and collect what it shows. The build, the tests and the browser all use this.

It needs only the standard library, so a block that draws nothing never loads matplotlib.
"""

from booktools.runner.packages import packages_needed
from booktools.runner.running import Result, execute, new_namespace, prepare, run

__all__ = ["Result", "execute", "new_namespace", "packages_needed", "prepare", "run"]
