"""The build proves each exercise's check, and names the line (marked HERE) where a proof fails."""

import re

import pytest

from booktools.execution.mutants import mutants
from booktools.problems import BookError
from booktools.source.nodes import Exercise

PARTS = {
    "starter": "\ndef is_adult(age): return False",
    "check": "\nfor age in (17, 18, 19):\n    assert is_adult(age) == (age >= 18), f'Not {age}.'",
    "solution": "\ndef is_adult(age):\n    return age >= 18\n\nprint(is_adult(30))",
    "right": "\ndef is_adult(years): return years not in range(18)",
    "wrong": "\ndef is_adult(age): return age > 18",
    "said": "Not 18",
    "more": "",
}
PAGE = """# Title

/// exercise adult | Title
Is the age 18 or more?
--- starter
```python{starter}
```
--- check
```python{check}
```
--- hint
Compare.
--- solution
```python exec="on"{solution}
```
--- right
```python{right}
```
--- wrong {said}
```python{wrong}
```
{more}///
"""
LOOP = "\ndef is_adult(age):\n    while age > 18:\n        age -= 1\n    return age == 18"
FAULTS = {
    "failing solution": ({"solution": "HERE\ndef is_adult(age): return 1"}, "fails its own check"),
    "passing starter": ({"starter": "HERE" + PARTS["solution"]}, "must fail"),
    "raising starter": ({"starter": "\nx = 1\n1 / 0HERE"}, "must run"),
    "passing wrong answer": ({"wrong": "HERE" + PARTS["solution"]}, "must fail"),
    "unnamed mistake": ({"wrong": "HERE" + PARTS["wrong"], "said": "too old"}, "too old"),
    "refused right answer": ({"right": "HERE" + PARTS["wrong"]}, "refuses this right answer"),
    "renamed solution": ({"right": "HERE\ndef is_adult(n): return n >= 18"}, "like the solution"),
    "broken check": ({"check": "\nx = 1\nx = = 2HERE"}, "can't run"),
    "weak check": (
        {
            "check": PARTS["check"].replace("17, ", "3, "),
            "solution": "\ndef is_adult(age):\n    return age >= 18HERE",
        },
        "-> age >= 17",
    ),
    "needless excuse": ({"more": "--- equivalent age > 18HERE\nThe same.\n"}, "Remove this part"),
    "excuse with no reason": ({"more": "--- equivalent age > 18HERE\n"}, "the reason"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_proof(run, fault):
    changed, words = FAULTS[fault]
    text = PAGE.format(**PARTS | changed)
    line = text.partition("HERE")[0].count("\n") + 1
    with pytest.raises(BookError, match=rf"(?s)page0\.md:{line}: .*{re.escape(words)}"):
        run(text.replace("HERE", ""))


def test_a_second_right_answer_is_required(run):
    with pytest.raises(BookError, match="needs a '--- right' part"):
        run(PAGE.replace("--- right", "--- wrong words").format(**PARTS))


def test_a_sound_exercise_passes(run):
    book = run(PAGE.format(**PARTS))
    [exercise] = book.pages[0].all(Exercise)
    assert book.outcomes[exercise]["mutants"] == 4


def test_an_endless_mutant_is_ended_and_an_equivalent_one_can_be_explained(run):
    parts = PARTS | {"solution": LOOP}
    assert any("age += 1" in each.code for each in mutants(parts["solution"]))
    parts["check"] = parts["check"].replace("19", "19, 20")
    run(PAGE.format(**parts))
    parts["solution"] = "\ndef is_adult(age):\n    return max(age, 0) >= 18"
    with pytest.raises(BookError, match=r"max\(age, 1\)"):
        run(PAGE.format(**parts))
    excuse = "--- equivalent max(age, 1); max(age, -1)\nAny floor below 18 will do.\n"
    run(PAGE.format(**parts | {"more": excuse}))


@pytest.mark.parametrize(
    ("body", "slip"),
    [
        ("np.abs(a - b).mean()", "np.median(np.abs(a - b))"),
        ("np.abs(a - b).mean()", "(a - b).mean()"),
        ("np.exp(a - a.max())", "np.exp(a - a.min())"),
        ("a.sum(axis=0)", "a.sum()"),
        ("a[~b]", "a[b]"),
        ("a.index(b) + 1", "a.index(b)"),
        ("score(a, b)", "score(a, a)"),
    ],
)
def test_a_readers_slip_is_among_the_mutants(body, slip):
    codes = [each.code for each in mutants(f"def f(a, b):\n    return {body}\nprint(1 + 1)")]
    assert any(code.endswith(f"return {slip}") for code in codes)
