"""Find what would let a reader pick the right option without knowing the subject."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from booktools.problems import Problem
from booktools.source.nodes import Option, Quiz
from booktools.source.page import Page

REASON = re.compile(r"\b(?:since|because)\b|, (?:as|for) (?:it|they|the|an?)\b", re.IGNORECASE)
PAGE_LEVEL = 0.03


@dataclass(frozen=True)
class Clue:
    """A trait of options, over the quizzes in which some options have it and some don't."""

    name: str
    hits: int
    chances: list[float]

    @property
    def p_value(self) -> float:
        """The exact chance of a count this far to its side, were right options drawn by lot."""
        counts = np.ones(1)
        for chance in self.chances:
            counts = np.convolve(counts, [1 - chance, chance])
        return float(min(counts[: self.hits + 1].sum(), counts[self.hits :].sum()))

    def __str__(self) -> str:
        return (
            f"The right option {self.name} in {self.hits} of the {len(self.chances)} quizzes where "
            f"that tells options apart. Chance would give {sum(self.chances):.1f}."
        )


def clues(quizzes: list[Quiz], kind: str) -> list[Clue]:
    """Measure every trait of one kind: "place", "length" or "wording"."""
    traits_of = {"place": _place, "length": _length, "wording": _wording}[kind]
    hits: dict[str, int] = defaultdict(int)
    chances = defaultdict(list)
    for quiz in quizzes:
        traits = [traits_of(option, quiz) for option in quiz.options]
        for name in sorted(set.union(*traits) - set.intersection(*traits)):
            chances[name].append(sum(name in each for each in traits) / len(traits))
            hits[name] += name in traits[_right(quiz)]
    return [Clue(name, hits[name], chances[name]) for name in chances]


def drawn_place(quiz: Quiz) -> int:
    """Draw the right option's place by lot, from the id. People who choose favor the middle."""
    return int.from_bytes(hashlib.sha256(quiz.id.encode()).digest()) % len(quiz.options)


def giveaways(page: Page) -> Iterator[Problem]:
    quizzes = page.all(Quiz) if page.is_lesson else []
    for quiz in quizzes:
        if _right(quiz) != (place := drawn_place(quiz)):
            message = f"Move the right option to place {place + 1} of {len(quiz.options)}"
            yield Problem(page.path, quiz.line, f"{message}, which this quiz's id draws by lot.")
        if len({bool(REASON.search(option.choice.text)) for option in quiz.options}) > 1:
            message = 'Only some options give a reason ("since", "because"). Give all one, or none.'
            yield Problem(page.path, quiz.line, message)
    lengths = [each for each in clues(quizzes, "length") if each.hits > max(2, len(quizzes) / 2)]
    words = [each for each in clues(quizzes, "wording") if each.p_value < PAGE_LEVEL]
    for clue in lengths + words:
        yield Problem(page.path, quizzes[0].line, f"{clue} Reword some options on this page.")


def _right(quiz: Quiz) -> int:
    return [option.is_right for option in quiz.options].index(True)


def _place(option: Option, quiz: Quiz) -> set[str]:
    place, count = quiz.options.index(option) + 1, len(quiz.options)
    return {f"is number {place} of {count}", *(["is the last"] if place == count else [])}


def _length(option: Option, quiz: Quiz) -> set[str]:
    lengths = [len(each.choice.text) for each in quiz.options]
    ends = {"is the shortest": min(lengths), "is the longest": max(lengths)}
    found = {name for name, length in ends.items() if length == len(option.choice.text)}
    return found or {"is of middling length"}


def _wording(option: Option, quiz: Quiz) -> set[str]:
    words = re.findall(r"[a-z']+|[^\w\s]", option.choice.text.lower())
    return {f'has "{word}"' for word in words}
