"""A card asks one thing, since a reader gives it one grade."""

import re
from collections.abc import Iterator

from booktools.problems import Problem
from booktools.source import inline
from booktools.source.nodes import Card, Prose
from booktools.source.page import Page

ORDERS = "name|write|say|give|list|explain|describe|define|state|compare"
REQUEST = re.compile(rf"\?\W*$|^(?:{ORDERS})\b", re.IGNORECASE)
SECOND_PART = re.compile(
    rf"(?:\band|\bbut|;) (?:\w\w )?(?:why|how|what|which|when|where|who)\b|[,;] and\b"
    rf"|\band (?:{ORDERS}) (?:it|its|the|an?|one|why|how|what)\b"
    # "Inside each fold" names one thing; "what does each do" and "a cure for each" do not.
    r"|(?<!\bin )(?<!\bof )(?<!\bat )(?<!\bon )(?<!\bto )(?<!\bfor )(?<!\bfrom )(?<!side )"
    r"(?<!\bafter )\beach\b(?! other)|\beach(?=[.?])|\brespectively\b",
    re.IGNORECASE,
)
CURE = "Split it, and keep this id on the part that is nearest to the old card."


def double_questions(page: Page) -> Iterator[Problem]:
    for card in page.all(Card):
        text = " ".join(node.text for node in card.body if isinstance(node, Prose))
        text = re.sub(f"{inline.CODE_SPAN}|{inline.MATH}", "X", text, flags=re.DOTALL)
        sentences = re.split(r"(?<=[.?!]) ", " ".join(text.split()))
        requests = [sentence for sentence in sentences if REQUEST.search(sentence)]
        if len(requests) > 1:
            yield Problem(page.path, card.line, f"This card asks {len(requests)} questions. {CURE}")
        elif requests and (found := SECOND_PART.search(requests[0])):
            message = f'This card asks more than one thing, at "{found[0]}". {CURE}'
            yield Problem(page.path, card.line, message)
