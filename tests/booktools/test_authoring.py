"""The authoring commands can fail."""

import pytest

from booktools.authoring.lint import lint
from booktools.book import read_pages


def page(code, claim):
    text = f'# Title\n```python exec="on"\n{code}\n```\n\n```python claim="lesson"\n{claim}\n```\n'
    return read_pages([("page.md", "page/", text)])


def test_ruff_names_the_line_on_the_page():
    [problem] = lint(page("print(1)\nprint(undefined)", "assert True"))
    assert (problem.line, "F821" in problem.message) == (4, True)


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("Text.", 1, "title"),
        ("# T\n`{code}` and $x_{i}$\nis {mean:.2f}.", 3, "double braces"),
        ("# T\n$5 or $10 is fine.\n\nIt is $5-$10.", 4, "dollar signs"),
        ("# T\n!!! note\nText.", 2, "Indent"),
    ],
)
def test_a_slip_is_named(text, line, cure):
    [problem] = lint(read_pages([("page.md", "page/", text)]))
    assert problem.line == line
    assert cure in problem.message
