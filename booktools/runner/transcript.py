"""Text and figures in the order that a block shows them."""

import io
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

MAX_CHARACTERS = 20_000
MAX_FIGURES = 12

Output = dict[str, Any]
Listener = Callable[[Output], None]


class Transcript(io.TextIOBase):
    """Stands in for standard output and error, and stops growing at the limits."""

    def __init__(self, listener: Listener | None = None) -> None:
        self.announce: Listener = listener or (lambda _: None)
        self.outputs: list[Output] = []
        self.cut = False
        self._characters_left = MAX_CHARACTERS
        self._figures_left = MAX_FIGURES

    def write(self, text: str) -> int:
        kept = text[: self._characters_left]
        self._characters_left -= len(kept)
        if kept:
            if not self.outputs or self.outputs[-1]["kind"] != "text":
                self.outputs.append({"kind": "text", "text": ""})
            self.outputs[-1]["text"] += kept
            self.announce({"kind": "text", "text": kept})
        if kept != text:
            self._cut_short()
        return len(text)

    def add_figure(self, draw: Callable[[], Output]) -> None:
        if self._figures_left:
            self._figures_left -= 1
            self.outputs.append(draw())
            self.announce(self.outputs[-1])
        else:
            self._cut_short()

    def _cut_short(self) -> None:
        if not self.cut:
            self.cut = True
            self.announce({"kind": "cut"})


current: ContextVar[Transcript] = ContextVar("transcript")
