"""Find what the axis limits cut off, and show the reader where it goes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, StepPatch

from mlbook.arrays import Matrix

# Both are shares of the axes' width or height.
SLACK = 0.005
SPACING = 0.03
MARK = "mlbook-overflow"
# For each arrowhead, the direction in which it points, and the alignment of a value behind it.
ARROWS = {
    "^": (0, 1, "center", "top"),
    "v": (0, -1, "center", "bottom"),
    ">": (1, 0, "right", "center"),
    "<": (-1, 0, "left", "center"),
}


@dataclass(frozen=True)
class Exit:
    """A place on the edge where something leaves. The axes run from 0 to 1 each way."""

    kind: str
    arrow: str
    place: tuple[float, float]
    color: Any
    value: float | None = None


def mark_overflow(ax: Axes | None = None) -> Axes:
    """Put an arrowhead wherever a bar, point or line leaves the axes, and write a bar's value.

    Call it last, once everything is drawn and the limits are set.

    Args:
        ax: The axes to mark. By default, the current ones.

    Examples:
        >>> import matplotlib.pyplot as plt
        >>> _, ax = plt.subplots()
        >>> bars = ax.bar(["small", "large"], [0.2, 0.987])
        >>> limits = ax.set_ylim(0, 0.5)
        >>> mark_overflow(ax).texts[0].get_text()
        '0.987'
    """
    ax = ax or plt.gca()
    for each in unmarked_exits(ax):
        if each.value is not None or not _is_marked(ax, each):
            _mark(ax, each)
    return ax


def unmarked_exits(ax: Axes) -> list[Exit]:
    """Return the places where something is cut off, and no arrowhead says so."""
    if ax.name != "rectilinear":
        return []
    ax.get_xlim(), ax.get_ylim()  # Asking settles any limits that are still to be chosen.
    return [each for each in [*_bars(ax), *_points_and_lines(ax)] if not _is_marked(ax, each)]


def _mark(ax: Axes, at: Exit) -> None:
    head = Line2D([at.place[0]], [at.place[1]], marker=at.arrow, color=at.color, gid=MARK)
    head.set(markersize=9, markeredgecolor="white", markeredgewidth=0.7, zorder=5)
    head.set(transform=ax.transAxes, clip_on=False, in_layout=False)
    ax.add_artist(head)
    if at.value is not None:
        dx, dy, ha, va = ARROWS[at.arrow]
        ax.annotate(
            f"{at.value:,.0f}" if 100 <= abs(at.value) < 1e6 else f"{at.value:.3g}",
            at.place,
            (-9 * dx, -9 * dy),
            xycoords="axes fraction",
            textcoords="offset points",
            ha=ha,
            va=va,
            fontsize="small",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1.5},
        )


def _is_marked(ax: Axes, at: Exit) -> bool:
    heads = [line for line in ax.lines if line.get_gid() == MARK and line.get_marker() == at.arrow]
    return any(np.abs(np.subtract(head.get_xydata(), at.place)).max() < SPACING for head in heads)


def _bars(ax: Axes) -> Iterator[Exit]:
    """A bar is read at its tip, so an axis may start above its base."""
    for bars in (each for each in ax.containers if isinstance(each, BarContainer)):
        upright = bars.orientation == "vertical"
        for bar in filter(_can_be_cut, bars):
            value = bar.get_height() if upright else bar.get_width()
            tip = bar.get_patch_transform().transform([(0.5, 1) if upright else (1, 0.5)])
            if not value or not np.isfinite(tip).all():
                continue
            [end] = _on_axes(ax, tip)
            along = end[1 if upright else 0]
            sides = _on_axes(ax, bar.get_corners())[:, 0 if upright else 1]
            in_view = sides.max() > 0 and sides.min() < 1
            if _beyond(along) or not in_view:
                yield _exit("bar", end, end, bar.get_facecolor()[:3], value)


def _points_and_lines(ax: Axes) -> Iterator[Exit]:
    """Rules such as `axhline` are not placed by the data alone, and so are passed over."""
    for line in filter(_can_be_cut, ax.lines):
        if line.get_transform() == ax.transData:
            leave = _points if line.get_linestyle() == "None" else _line
            yield from leave(_on_axes(ax, line.get_xydata()), line.get_color())
    for group in filter(_can_be_cut, ax.collections):
        colors = group.get_edgecolor()
        color = colors[0][:3] if len(colors) == 1 else "gray"
        if isinstance(group, PathCollection) and group.get_offset_transform() == ax.transData:
            yield from _points(_on_axes(ax, group.get_offsets()), color)
        elif isinstance(group, LineCollection) and group.get_transform() == ax.transData:
            for segment in group.get_segments():
                yield from _line(_on_axes(ax, segment), color)
    for outline in filter(_can_be_cut, ax.patches):
        if isinstance(outline, Polygon | StepPatch) and not outline.get_fill():
            yield from _line(_on_axes(ax, outline.get_path().vertices), outline.get_edgecolor())


def _points(points: Matrix, color: Any) -> Iterator[Exit]:
    return (_exit("point", at, at, color) for at in points[_beyond(points).any(axis=1)])


def _line(points: Matrix, color: Any) -> Iterator[Exit]:
    """Yield each crossing of the edge, or the nearest place if no vertex is in view."""
    outside = _beyond(points).any(axis=1)
    if len(points) and outside.all():
        nearest = points[np.abs(points - 0.5).max(axis=1).argmin()]
        yield _exit("line", nearest, nearest, color)
    for at in np.flatnonzero(outside[:-1] != outside[1:]):
        inner, outer = points[[at + 1, at] if outside[at] else [at, at + 1]]
        out = _beyond(outer)
        share = np.min((outer.clip(0, 1) - inner)[out] / (outer - inner)[out])
        yield _exit("line", inner + max(share, 0) * (outer - inner), outer, color)


def _exit(kind: str, place: Matrix, goal: Matrix, color: Any, value: float | None = None) -> Exit:
    place = place.clip(0, 1)
    on_top_or_bottom = _beyond(goal[1]) and abs(place[1] - 0.5) >= abs(place[0] - 0.5)
    arrow = "v^"[int(goal[1] > 0.5)] if on_top_or_bottom else "<>"[int(goal[0] > 0.5)]
    return Exit(kind, arrow, (place[0], place[1]), color, value)


def _on_axes(ax: Axes, data: Any) -> Matrix:
    """Convert data to shares of the axes. Missing values are not drawn, so they are dropped."""
    points: Matrix = np.ma.filled(np.ma.asarray(data, dtype=float), np.nan).reshape(-1, 2)
    return (ax.transScale + ax.transLimits).transform(points[np.isfinite(points).all(axis=1)])


def _beyond(shares: Any) -> Any:
    return np.abs(shares - 0.5) > 0.5 + SLACK


def _can_be_cut(artist: Any) -> bool:
    return artist.get_visible() and artist.get_clip_on()
