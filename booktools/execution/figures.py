"""Step in where a figure is saved, which is the last moment before it is closed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from booktools.execution.contract import Failure
from booktools.runner import packages_needed, prepare

EDGES = {"^": "top", "v": "bottom", "<": "left", ">": "right"}


@contextmanager
def refuse_overflow(code: str, subject: str) -> Iterator[None]:
    """Fail if a figure that is shown meanwhile cuts something off without saying so."""
    found: list[str] = []

    def inspect(save: Callable[..., None], figure: Any, *args: Any, **options: Any) -> None:
        from mlbook.plots.overflow import unmarked_exits

        save(figure, *args, **options)  # Drawing settles the limits.
        found.extend(
            f"a {each.kind} at the {EDGES[each.arrow]} of axes {number}"
            for number, ax in enumerate(figure.axes, 1)
            for each in unmarked_exits(ax)
        )

    with _saving_through(inspect, code):
        yield
    if found:
        raise Failure(
            f"{subject} cuts off {', and '.join(dict.fromkeys(found))}. Widen the limits, or call "
            "mlbook.plots.mark_overflow(ax) just before plt.show()."
        )


def blank_figures(code: str) -> AbstractContextManager[None]:
    """Skip the drawing, which is most of the time that a figure takes."""
    return _saving_through(lambda save, figure, file, **_: file.write("<svg></svg>"), code)


@contextmanager
def _saving_through(wrapper: Callable[..., Any], code: str) -> Iterator[None]:
    if not {"matplotlib", "pandas"} & set(packages_needed(code)):
        yield
        return
    prepare()
    from matplotlib.figure import Figure

    patched: Any = Figure
    save = Figure.savefig
    patched.savefig = lambda *args, **options: wrapper(save, *args, **options)
    try:
        yield
    finally:
        patched.savefig = save
