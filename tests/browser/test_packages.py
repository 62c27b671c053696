"""A package is downloaded when a block turns out to need it, and not before."""

import pytest
from playwright.sync_api import expect

from booktools.archives import unpack
from tests.browser.reader import run

pytestmark = pytest.mark.usefixtures("python")


@pytest.fixture
def block(page, site):
    site.sent.clear()
    page.goto(site.url)
    return page.locator("[data-runnable]").first


def fetched(site):
    large = {"numpy", "matplotlib", "pandas", "scipy", "scikit_learn"}
    return large & {path.name.partition("-")[0] for path in site.sent}


def test_what_a_library_imports_on_demand_is_loaded(block, site):
    start = "import pandas as pd\nprint('once')\ns = pd.Series([1, 2, 4])\n"
    expect(run(block, start + "print(s.sum())")).to_have_text("once 7")
    assert fetched(site) == {"numpy", "pandas"}

    caught = "try: s.plot()\nexcept Exception: print('failed')"
    output = run(block, start + caught)
    expect(output.locator("pre")).to_have_text(["once"])
    expect(output).to_contain_text("A figure was drawn")
    assert fetched(site) == {"numpy", "pandas", "matplotlib"}

    expect(run(block, start + "print(s.corr(-s, method='spearman'))")).to_have_text("once -1.0")


def test_a_block_may_import_in_any_way(block, site):
    dynamic = "import importlib\nprint('once')\nprint(importlib.import_module('num' + 'py').e > 2)"
    expect(run(block, dynamic)).to_have_text("once True")
    optional = "try: import joblib\nexcept:\n    while True: pass\nprint(joblib.__name__)"
    expect(run(block, optional)).to_have_text("joblib")
    probe = "from importlib.util import find_spec\nprint(find_spec('pytz').name)"
    expect(run(block, probe)).to_have_text("pytz")
    assert fetched(site) == {"numpy"}


def test_what_a_library_can_do_without_is_not_loaded(block, site):
    code = """\
from sklearn.cluster import KMeans
from sklearn.impute import SimpleImputer
X = SimpleImputer().fit_transform([[0], [float("nan")], [4]])
print(KMeans(1).fit(X).inertia_)"""
    expect(run(block, code)).to_have_text("8.0")
    workers = block.page.workers
    expect(run(block)).to_have_text("8.0")
    assert block.page.workers == workers
    assert fetched(site) == {"numpy", "scipy", "scikit_learn"}


def test_a_package_that_is_not_offered_is_named(block):
    for code, name in [
        ("import seaborn as sns", "seaborn"),
        ("from statsmodels.api import OLS", "statsmodels"),
        ("import pandas as pd\npd.Series([1]).to_markdown()", "tabulate"),
    ]:
        output = run(block, code)
        expect(output).to_contain_text(f"This book does not offer {name}.")
        expect(output).not_to_contain_text("micropip")
    expect(run(block, "try: import torch\nexcept ImportError: print('no')")).to_have_text("no")


def test_openpyxl_comes_from_the_site_when_a_workbook_is_used(block, site):
    start = "import pandas as pd\ntable = pd.DataFrame({'a': [1, 2]})\n"
    run(block, start + "table.to_csv('a.csv')")
    assert not [path for path in site.sent if "wheels" in path.parts]
    code = start + "table.to_excel('a.xlsx')\nprint(pd.read_excel('a.xlsx').a.sum())"
    expect(run(block, code).locator("pre")).to_have_text("3")
    wheels = [path for path in site.sent if "wheels" in path.parts]
    assert sorted(path.name.partition("-")[0] for path in wheels) == ["et_xmlfile", "openpyxl"]
    for wheel in wheels:
        assert any("/LICEN" in name for name in unpack(wheel.read_bytes()))


def test_openpyxl_is_loaded_even_where_the_code_does_not_show_the_need(block):
    code = "import pandas as pd\ngetattr(pd.DataFrame([1]), 'to_' + 'excel')('a.xlsx')"
    expect(run(block, code).get_by_role("link")).to_have_text("Download a.xlsx")
