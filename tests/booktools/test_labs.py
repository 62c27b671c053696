"""A lab's claims cover every frame, and no figure cuts anything off in silence."""

import pytest

from booktools.problems import BookError

LAB = """# Title
/// lab bars | Bars
```python exec="on" alt="A bar."
import matplotlib.pyplot as plt
from mlbook.plots import mark_overflow
def draw(height):
    plt.bar(["a"], [height])
    plt.ylim(0, {top})
    {last}
    plt.show()
    print(height)
    return 2 * height
draw(height=1)
```
```python claim="lesson"
{claim}
```
--- slider height | Height | [1, 2, 3]
///
"""
ALL = "assert [(f.height, f.result, f.printed) for f in frames][1:] == [(2, 4, '2'), (3, 6, '3')]"


def lab(top=3, last="", claim=ALL):
    return LAB.format(top=top, last=last, claim=claim)


@pytest.mark.parametrize("text", [lab(), lab(top=0.5, last="mark_overflow()")], ids=["in", "out"])
def test_a_sound_lab_passes(run, text):
    [outcome] = run(text).outcomes.values()
    assert len(outcome["frames"]) == 3


FAULTS = {
    "cut off": (lab(top=2), r"3: The frame at \{'height': 3\} cuts off a bar at the top"),
    "marked too soon": (lab(last="mark_overflow(); plt.ylim(0, 2)"), "3: .* cuts off a bar"),
    "a plain figure": (lab(top=0.5).split("\n", 2)[2].split("```python claim")[0], "1: The figure"),
    "no frames": (lab(claim="assert draw"), "3: This lab needs a claim over all its frames"),
    "one frame": (lab(claim="assert frames[0].result"), "3: .* none looks at 2 of 3"),
    "false": (lab(claim="for f in frames: assert f.result < 5, f"), "16: .*'height': 3"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_refused_at_its_line(run, fault):
    text, message = FAULTS[fault]
    with pytest.raises(BookError, match=f"docs/page0.md:{message}"):
        run(text)
