"""Grade a reader's answer to an exercise. The site and the notebooks both use this.

It imports only the standard library, so an exercise in plain Python needs no NumPy.
"""

from mlbook.grading.grader import Grader, Verdict, check_answer, with_forms

__all__ = ["Grader", "Verdict", "check_answer", "with_forms"]
