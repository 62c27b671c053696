"""Where the downloads are, as seen from a page and from outside the site."""

import posixpath
from dataclasses import dataclass

from booktools.source.nodes import Block
from booktools.source.page import Page

DECK_URL = "downloads/mlbook.apkg"


@dataclass(frozen=True)
class Downloads:
    site_url: str
    """The site's address with its last slash, or nothing if the build was not told it."""
    wheel_url: str

    @property
    def install_command(self) -> str:
        wheel = self.site_url + self.wheel_url if self.site_url else self._wheel_name
        return f"pip install {wheel} pandas openpyxl scikit-learn"

    def wheel_link(self, page: Page) -> str:
        """Return a sentence that leads up to `install_command`."""
        link = f'<a href="{page.link_to(self.wheel_url)}" download>{self._wheel_name}</a>'
        if self.site_url:
            return f"This command installs {link}, the file that made these pages:"
        return f"Download {link}, the file that made these pages, and in its folder run:"

    @property
    def _wheel_name(self) -> str:
        return posixpath.basename(self.wheel_url)


def notebook_url(page: Page) -> str | None:
    """Return the address of a page's notebook, if it is a lesson with code."""
    if page.is_lesson and "/" in page.path and page.all(Block):
        return f"downloads/{page.path.removesuffix('.md')}.ipynb"
    return None
