"""Other seeds expose a lucky lesson, and a number that is far from typical."""

import pytest

from booktools.authoring.extremes import Figure
from booktools.authoring.reseeding import has_seed
from booktools.authoring.seeds import seed_problems
from booktools.book import read_pages

ROLL = "import numpy as np\nroll = np.random.default_rng(0).integers(1000)"  # It is 850.


def problems(text):
    return sorted(seed_problems(read_pages([("page.md", "page/", text)])))


def block(code, claim="assert True"):
    return f'```python exec="on"\n{code}\n```\n```python claim="lesson"\n{claim}\n```\n'


def test_a_lesson_that_holds_by_luck_is_refused():
    [problem] = problems(block(ROLL, "assert roll == 850") + block(ROLL, "assert roll < 1000"))
    assert problem.line == 1
    assert "0 of 15 other seeds" in problem.message


@pytest.mark.parametrize(("claim", "count"), [("f.result == 850", 1), ("f.result < 1000", 0)])
def test_a_claim_over_frames_is_tried_on_other_seeds(claim, count):
    code = f"{ROLL}\ndef draw(step): return roll if step else 850\ndraw(step=0)"
    lab = block(code, f"assert all({claim} for f in frames)")
    assert len(problems(f"/// lab l\n{lab}--- slider step | Step | [0, 1]\n///\n")) == count


def test_an_extreme_number_is_named_where_it_is_shown():
    code = f"{ROLL}\ngap = abs(roll - 851)\nprint('roll', roll + 1000, 'gap', gap, np.array([gap]))"
    printed, quoted = problems(block(code) + "It is {{ gap }}.\n")
    assert (printed.line, quoted.line) == (1, 10)
    assert printed.message.count("is extreme") == 1
    assert quoted.message.startswith("The 1 in {{ gap }} is extreme: on 40 other seeds the median")


@pytest.mark.parametrize(
    ("shown", "others", "extreme"),
    [
        ("0.007", "0.012 0.018 0.022 0.025 0.031", True),
        ("1%", "2% 4% 6% 7% 11%", True),
        ("0.98", "0.88 0.91 0.93 0.94 0.97", True),
        ("-0.20", "0.05 0.10 0.15 0.20 0.25", True),
        ("0.75", "0.70 0.71 0.72 0.73 0.74", False),  # The largest, but it tells the same story.
        ("1", "2 2 3 3 3", False),  # A small count moves in steps.
        ("10", "1 5 40 80 90", False),  # Far from the median, as many seeds are.
    ],
)
def test_only_what_misleads_is_extreme(shown, others, extreme):
    assert Figure(shown, "", 1, others.split()).is_extreme == extreme


@pytest.mark.parametrize(
    "code", ["default_rng(seed=1)", "make_transactions()", "f(random_state=1)"]
)
def test_each_way_to_give_a_seed_is_shifted(code):
    assert has_seed(code)
    assert not has_seed("f(1)")
