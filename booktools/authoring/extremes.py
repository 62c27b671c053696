"""Tell when a number on the page would mislead, because other seeds give a very different one."""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from booktools.execution.messages import Outcome
from booktools.source.nodes import Block

NUMBER = re.compile(r"(?<![\w.])[-+]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?%?")
# An array lists single draws side by side, so it shows its own spread.
ARRAY = re.compile(r"\[[^\[\]]*\]")
CURE = (
    "Average over several draws, use more data, or print several draws as an array to show the "
    "spread. Never hunt for a seed."
)


@dataclass(frozen=True)
class Figure:
    """A number as the page shows it, with its values on other seeds."""

    shown: str
    where: str
    line: int
    others: list[str]

    @property
    def is_extreme(self) -> bool:
        """Being rare is not enough, since some seed must be. It must also change the picture."""
        return self._share_as_far() <= 0.1 and self._factor() >= 1.75

    @property
    def is_doubtful(self) -> bool:
        """Whether it could turn out extreme on more seeds."""
        return self._share_as_far() <= 0.25 and self._factor() >= 1.4

    def _share_as_far(self) -> float:
        """Return the share of other seeds beyond the page's value. A tie counts half."""
        value, others = _value(self.shown), [*map(_value, self.others)]
        below = sum((other < value) + (other == value) / 2 for other in others) / len(others)
        return min(below, 1 - below)

    def _factor(self) -> float:
        """Return how many times larger or smaller than the median it is.

        A share is also judged by what it lacks: 0.98 against 0.93 is 2 errors against 7.
        """
        value, others = _value(self.shown), [*map(_value, self.others)]
        middle = median(others)
        last_digit = 10.0 ** int(_decimal(self.shown).as_tuple().exponent)
        if abs(value - middle) < 2.5 * last_digit:
            return 1
        pairs = [(value, middle)]
        if all(0 <= each <= 1 for each in [value, *others]):
            pairs.append((1 - value, 1 - middle))
        return max(max(a / b, b / a) if a * b > 0 else float("inf") for a, b in pairs)

    def __str__(self) -> str:
        ranked = sorted(self.others, key=_value)
        return (
            f"The {self.shown} in {self.where} is extreme: on {len(ranked)} other seeds the median "
            f"is {ranked[len(ranked) // 2]}, and the range is {ranked[0]} to {ranked[-1]}."
        )


def figures(block: Block, own: Outcome, trials: list[Outcome]) -> list[Figure]:
    """Pair each number of the page's `own` outcome with those at its place in other trials."""
    elsewhere = [_numbers(block, trial) for trial in trials]
    found = [
        Figure(*number, [numbers[place][0] for numbers in elsewhere if place in numbers])
        for place, number in _numbers(block, own).items()
    ]
    return [figure for figure in found if 2 * len(figure.others) > len(trials)]


def _numbers(block: Block, outcome: Outcome) -> dict[object, tuple[str, str, int]]:
    """Key each number by the words around it, so that only like is compared with like."""
    texts = [
        (_wording(line), line, f'"{line.strip()}"', block.code.line)
        for line in ARRAY.sub("[...]", outcome.get("printed", "")).split("\n")
    ]
    texts += [
        (field, value, f"{{{{ {field} }}}}", block.placeholders[field])
        for field, value in outcome.get("values", {}).items()
    ]
    seen: Counter[str] = Counter()
    numbers: dict[object, tuple[str, str, int]] = {}
    for key, text, where, line in texts:
        seen[key] += 1
        for at, shown in enumerate(NUMBER.findall(text)):
            numbers[key, seen[key], at] = (shown, where, line)
    return numbers


def _wording(line: str) -> str:
    return "".join(NUMBER.sub("#", line).split())


def _value(shown: str) -> float:
    return float(_decimal(shown))


def _decimal(shown: str) -> Decimal:
    return Decimal(shown.replace(",", "").rstrip("%")).scaleb(-2 if "%" in shown else 0)
