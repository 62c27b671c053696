"""Every exercise of the book gives a fair verdict on what readers bring: names and slips."""

import ast
import builtins
from html.parser import HTMLParser
from itertools import pairwise

import pytest

from booktools.authoring import pages
from booktools.execution.mutants import definitions
from booktools.source.nodes import Exercise
from mlbook.grading import Grader

EXERCISES = {each.id: each for page in pages.read([]) for each in page.all(Exercise)}

pytestmark = pytest.mark.parametrize("id", EXERCISES)


@pytest.fixture(scope="module")
def checks(real_site):
    found = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if "data-check" in (attributes := dict(attributes)):
                found[attributes["id"]] = attributes["data-check"]

    for file in real_site.rglob("index.html"):
        if "data-check" in (text := file.read_text("utf-8")):
            Reader().feed(text)
    return found


@pytest.fixture
def grade(checks, id):
    def grade(code):
        grader, names = Grader(checks[id]), {}
        exec(code, names)
        return grader.grade(code, names)

    return grade


@pytest.fixture
def solution(id):
    return ast.unparse(definitions(EXERCISES[id].solution_code.text))


@pytest.fixture
def name(solution):
    return ast.parse(solution).body[-1].name


def test_a_helper_may_have_any_name_that_the_check_uses(id, grade, solution, name):
    used = {at.id for at in ast.walk(ast.parse(EXERCISES[id].check.text)) if type(at) is ast.Name}
    helpers = [*sorted(used - {name, *vars(builtins)}), "abs", "range", "len", "max", "min"]
    # The solution lives apart, so that the helpers' names can't break it.
    lines = ["_apart = {}", f"exec({solution!r}, _apart)", f"_solve = _apart[{name!r}]"]
    for old, new in pairwise(["_solve", *helpers, name]):
        lines.append(f"def {new}(*_a, **_k): return {old}(*_a, **_k)")
    assert grade("\n".join(lines)).message == "Correct."


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print(solve(*a, **k))", "returns nothing"),
        ("return [[[solve(*a, **k)] * 2] * 2] * 3", "but it should return"),
        ("return solve(*a, **k) + slip", "NameError"),
    ],
)
def test_a_slip_gets_a_plain_message_and_its_line(grade, solution, name, body, said):
    code = f"{solution}\nsolve = {name}\ndef {name}(*a, **k):\n    {body}"
    verdict = grade(code)
    assert (verdict.passed, verdict.line) == (False, len(code.splitlines()))
    assert said in verdict.message


def test_a_misnamed_function_is_found(grade, solution, name):
    verdict = grade(solution.replace(f"def {name}(", f"def {name}_2("))
    assert f"Should {name}_2 be named {name}?" in verdict.message
