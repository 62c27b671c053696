"""Grade a reader's answer to an exercise. The site and the notebooks both use this.

It imports only the standard library, so an exercise in plain Python needs no NumPy.
"""

from mlbook.grading.calls import READERS_CODE
from mlbook.grading.grader import Grader, Verdict

__all__ = ["READERS_CODE", "Grader", "Verdict"]
