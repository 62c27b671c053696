import numpy as np
import pytest
from matplotlib import pyplot as plt

from mlbook.plots import mark_overflow
from mlbook.plots.overflow import unmarked_exits


def drawn(draw):
    _, ax = plt.subplots()
    draw(ax)
    return ax.set(xlim=(0, 1), ylim=(0, 1)) and ax


@pytest.mark.parametrize(
    ("draw", "arrows"),
    [
        (lambda ax: ax.bar([0.5], [2], width=0.1), "^"),
        (lambda ax: ax.barh([0.5], [-2], height=0.1), "<"),
        (lambda ax: ax.hist([5], range=(0, 6), bins=6), ">"),
        (lambda ax: ax.scatter([0.5, 3, np.nan], [-1, 0.5, 9]), "v>"),
        (lambda ax: ax.plot([0.1, 0.5, 0.9], [0.5, 2, 0.5]), "^^"),
        (lambda ax: ax.plot([0.1, 0.9], [3, 2]), "^"),
        (lambda ax: ax.vlines([0.5], 0, 2), "^"),
        (lambda ax: ax.stairs([2], [0.2, 0.8]), "^^"),
        (lambda ax: ax.plot([0, 1], [0, 1]), ""),
        (lambda ax: ax.bar([0.5], [1.5], bottom=-1), ""),
        (lambda ax: (ax.axhline(0.5), ax.axline((0, 0), slope=9), ax.imshow(np.eye(5))), ""),
        (lambda ax: ax.contour(np.eye(5)), ""),
    ],
)
def test_whatever_is_cut_off_gets_an_arrowhead(draw, arrows):
    ax = drawn(draw)
    assert "".join(each.arrow for each in unmarked_exits(ax)) == arrows
    before = len(ax.lines)
    mark_overflow(ax)
    assert "".join(line.get_marker() for line in ax.lines[before:]) == arrows
    assert unmarked_exits(ax) == []
    assert ax.axis() == (0, 1, 0, 1)


def test_a_line_is_marked_where_it_crosses_the_edge():
    [found] = unmarked_exits(drawn(lambda ax: ax.plot([0, 1], [0, 4])))
    assert found.place == pytest.approx((0.25, 1))


def test_automatic_limits_on_a_log_scale_cut_nothing_off():
    _, ax = plt.subplots()
    ax.bar([1, 2], [10, 1000], log=True)
    ax.plot([1, 2], [5, 5000])
    assert unmarked_exits(ax) == []
