"""Call a lab's function once for each position of its sliders."""

import ast
import itertools
from typing import Any

from booktools.execution.contract import Failure, Namespace, evaluate, printed, require_clean
from booktools.execution.figures import refuse_overflow
from booktools.execution.messages import Job, Outcome
from booktools.runner import Result, execute

MAX_FRAMES = 120


class Frame:
    """What a claim sees of one frame: each slider's value by name, `result` and `printed`."""

    def __init__(self, setting: Namespace, result: Any, printed: str) -> None:
        self._setting, self._was_read = setting, False
        self._fields = {"result": result, "printed": printed} | setting

    def __getattr__(self, name: str) -> Any:
        if name not in self._fields:
            raise AttributeError(f"A frame has no {name}. It has: {', '.join(self._fields)}.")
        self._was_read = True
        return self._fields[name]

    def __repr__(self) -> str:
        return f"the frame at {self._setting}, which printed {self._fields['printed']!r}"


class Lab:
    def __init__(self, job: Job, namespace: Namespace) -> None:
        self.job, self.namespace = job, namespace
        self.frames: list[Frame] = []
        self.function, self.defaults = _last_call(job["code"], [name for name, _ in job["sliders"]])
        self.choices = {
            name: evaluate(f"list({source})", namespace, "the slider's values", "sliders", index)
            for index, (name, source) in enumerate(job["sliders"])
        }
        positions = itertools.product(*self.choices.values())
        self.settings = [dict(zip(self.choices, each, strict=True)) for each in positions]
        if (count := len(self.settings)) > MAX_FRAMES:
            raise Failure(f"{count} frames are too many; the limit is {MAX_FRAMES}.", "sliders")

    def draw(self, shown: Result) -> Outcome:
        """Return every frame for the page, given what the block itself has `shown`."""
        start = {name: self._start(index, name) for index, name in enumerate(self.choices)}
        frames = []
        for setting in self.settings:
            with refuse_overflow(self.job["code"], f"The frame at {setting}"):
                frames.append(_as_frame(self.call(setting), setting))
        if frames[self.settings.index(start)] != _as_frame(shown, start):
            cure = "Print and draw only inside the function, and make any random generator there."
            raise Failure(
                f"Calling {self.function} again gives something other than the block. {cure}"
            )
        labels = [
            [f"{value:g}" if isinstance(value, float) else str(value) for value in values]
            for values in self.choices.values()
        ]
        starts = [values.index(start[name]) for name, values in self.choices.items()]
        return {"frames": frames, "labels": labels, "starts": starts}

    def call(self, setting: Namespace) -> Result:
        """Run one frame, and add it to the `frames` that claims see."""
        scope = self.namespace | {"_setting": setting}
        result = execute(f"_result = {self.function}(**_setting)", scope, "the slider")
        for fault in [result.error, *result.warnings]:
            if fault:
                fault.line = None  # It counts lines of the call above, not of the block.
        require_clean(result, self.job["warns"], f"The lab failed at {setting}")
        self.frames.append(Frame(setting, scope["_result"], printed(result)))
        if len(self.frames) == len(self.settings):
            self.namespace["frames"] = list(self.frames)
        return result

    def require_claim(self) -> None:
        """Once the claims have run, refuse the lab unless they looked at every frame."""
        if unread := [frame for frame in self.frames if not frame._was_read]:
            raise Failure(
                f"This lab needs a claim over all its frames: none looks at {len(unread)} of "
                f"{len(self.frames)}. Return what the text speaks of from {self.function}, and "
                "claim it as in: for frame in frames: assert frame.result < 1, frame"
            )

    def _start(self, index: int, name: str) -> Any:
        values, source = self.choices[name], self.job["sliders"][index][1]
        start = evaluate(
            self.defaults[name], self.namespace, "the slider's start", "sliders", index
        )
        if len(values) < 2:
            raise Failure("A slider needs two or more values.", "sliders", index)
        if start not in values:
            message = f"The last line's {name}={start} is not one of the slider's values, {source}."
            raise Failure(message, "sliders", index)
        return values[values.index(start)]


def _last_call(code: str, names: list[str]) -> tuple[str, dict[str, str]]:
    match ast.parse(code).body[-1:]:
        case [
            ast.Expr(ast.Call(ast.Name(function), [], keywords))
            | ast.Assign(value=ast.Call(ast.Name(function), [], keywords))
        ] if {keyword.arg for keyword in keywords} == set(names):
            return function, {str(keyword.arg): ast.unparse(keyword.value) for keyword in keywords}
    example = ", ".join(f"{name}=..." for name in names)
    message = f"A lab's last line must call its function by its sliders: draw({example})."
    raise Failure(message, line=len(code.rstrip().splitlines()))


def _as_frame(result: Result, setting: Namespace) -> Outcome:
    figures = [output["svg"] for output in result.outputs if output["kind"] == "figure"]
    if len(figures) != 1:
        raise Failure(f"A lab must show one figure, but shows {len(figures)} at {setting}.")
    return {"svg": figures[0], "text": printed(result)}
