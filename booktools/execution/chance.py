"""Notice a draw from a random generator that was given no seed.

Making such a generator is harmless, as a model does that turns out not to need it. So each one is
remembered, and its state at the end tells whether it was used.
"""

import pickle
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from booktools.execution.contract import Failure, current_line, is_in_block

CURE = "Give it a seed, as in np.random.default_rng(0) or random_state=0."


class Chance:
    """Patches NumPy and `random` for good, so it belongs in a job's own process."""

    def __init__(self) -> None:
        self.watched: dict[object, tuple[Callable[[], Any], bytes, Failure]] = {}
        self.found: list[Failure] = []
        self._watch_global(np.random, np.random.get_state, "NumPy's global generator")
        self._watch_global(random, random.getstate, "the random module")
        self._watch_numpy()
        self._watch_instances()

    def fault(self) -> Failure | None:
        for key in list(self.watched):
            self._settle(key)
        return next(iter(self.found), None)

    def _watch(self, key: object, state: Callable[[], Any], name: str = "a generator") -> None:
        self.watched[key] = state, pickle.dumps(state()), _failure(name)

    def _settle(self, key: object) -> None:
        if key in self.watched:
            state, first, failure = self.watched.pop(key)
            if pickle.dumps(state()) != first:
                self.found.append(failure)

    def _watch_global(self, module: Any, state: Callable[[], Any], name: str) -> None:
        real = module.seed

        def seed(*args: Any, **options: Any) -> None:
            self._settle(module)
            real(*args, **options)
            if _no_seed(*args, *options.values()):
                self._watch(module, state, name)

        module.seed = seed
        self._watch(module, state, name)

    def _watch_numpy(self) -> None:
        numpy: Any = np.random
        make, legacy, entropy = numpy.default_rng, numpy.RandomState, numpy.bit_generator.randbits

        def default_rng(seed: Any = None) -> Any:
            rng = make(seed)
            if seed is None:
                self._watch(rng, lambda: (rng.bit_generator.state, rng.bit_generator.seed_seq))
            return rng

        class StandIn(type):
            def __instancecheck__(cls, instance: object) -> bool:
                return isinstance(instance, legacy)

            def __call__(cls, seed: Any = None) -> Any:
                rng = legacy(seed)
                if seed is None:
                    self._watch(rng, rng.get_state)
                return rng

        def randbits(count: int) -> int:
            if is_in_block(sys._getframe(1)):  # As in PCG64() or SeedSequence().
                self.found.append(_failure("a generator"))
            return entropy(count)

        numpy.default_rng, numpy.RandomState = default_rng, StandIn("RandomState", (), {})
        numpy.bit_generator.randbits = randbits

    def _watch_instances(self) -> None:
        kind: Any = random.Random
        real = kind.__init__

        def start(rng: random.Random, x: Any = None) -> None:
            real(rng, x)
            if is_in_block(sys._getframe(1)):  # tempfile has one too, for its names.
                if isinstance(rng, random.SystemRandom):
                    self.found.append(_failure("the system's generator"))
                elif x is None:
                    self._watch(rng, rng.getstate)

        kind.__init__ = start


def _no_seed(seed: Any = None, *_: Any) -> bool:
    return seed is None


def _failure(name: str) -> Failure:
    message = f"The block draws from {name} with no seed, so each run differs. {CURE}"
    return Failure(message, line=current_line())
