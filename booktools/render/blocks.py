"""The HTML of a block: its source, then what it printed and drew."""

from functools import lru_cache
from html import escape

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from booktools import cache
from booktools.execution.messages import Outcome
from booktools.render.draft import Draft
from booktools.source import inline
from booktools.source.nodes import Block

LEXER = PythonLexer(ensurenl=False, stripnl=False)
FORMATTER = HtmlFormatter(wrapcode=True)


def block_key(block: Block) -> str:
    """Name a block by its code, so that a reader's edits follow it when it moves."""
    return cache.digest(block.code.text)[:16]


def block_html(block: Block, outcome: Outcome, draft: Draft) -> str:
    shown = [
        figure_html(block, outcome, output, draft)
        if output["kind"] == "figure"
        else text_html(output["text"])
        for output in outcome["outputs"]
    ]
    shown += [f'<p class="output-warning">{escape(text)}</p>' for text in outcome["warnings"]]
    choosers = 2 if "new_rows.csv" in block.code.text else 1  # The page holds space for them.
    upload = f' data-upload="{choosers}"' if "upload" in block.options else ""
    return (
        f'<div class="runnable" data-runnable="{block_key(block)}"{upload}>'
        f"{highlighted(block.code.text)}"
        f'<div class="output" data-output>{"".join(shown)}</div></div>'
    )


@lru_cache(maxsize=2048)
def highlighted(code: str) -> str:
    return pygments.highlight(code, LEXER, FORMATTER).strip()


def text_html(text: str) -> str:
    # HTML drops a newline that directly follows <pre>, so a leading one needs a spare.
    spare = "\n" if text.startswith("\n") else ""
    return "<pre>" + spare + escape(text.removesuffix("\n")) + "</pre>"


def figure_html(block: Block, outcome: Outcome, figure: Outcome, draft: Draft) -> str:
    alt, caption = (
        escape(inline.fill_plain(block.options.get(name, ""), outcome["values"]))
        for name in ("alt", "caption")
    )
    source = draft.attach("figures", ".svg", figure["svg"])
    size = f'width="{figure["width"]}" height="{figure["height"]}"'
    image = f'<img class="plot" src="{source}" alt="{alt}" {size} loading="lazy">'
    return f"<figure>{image}{caption and f'<figcaption>{caption}</figcaption>'}</figure>"
