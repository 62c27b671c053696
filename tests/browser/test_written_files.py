"""What a block writes in its working folder is offered for download."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.browser.reader import choose, run, save


@pytest.fixture
def block(warm):
    return warm.locator("[data-runnable]").first


def test_the_built_page_offers_nothing(page, site):
    page.goto(site.url)
    expect(page.locator("[data-upload]").last).to_contain_text("result.txt")
    expect(page.locator("[data-output] a")).to_have_count(0)


def test_files_come_byte_for_byte_after_later_runs(warm, block):
    code = """\
import gzip, os
os.mkdir("out")
open("out/all.bin", "wb").write(bytes(range(256)) * 8)
open("empty", "w").close()
unclosed = gzip.open("é.gz", "wb")
unclosed.write(b"kept")
os.symlink(".", "loop"); os.chmod("empty", 0); os.chdir("/tmp"); open("elsewhere", "w")
1 / 0"""
    output = run(block, code)
    run(warm.locator("[data-runnable]").last)
    names = ["Download empty (0 bytes)", "Download é.gz", "Download out/all.bin (2 kB)"]
    expect(output.get_by_role("listitem")).to_have_count(3)
    expect(output.get_by_role("listitem")).to_contain_text(names)
    assert save(output, "out/all.bin") == bytes(range(256)) * 8
    assert gzip.decompress(save(output, "é.gz")) == b"kept"
    expect(run(block, "import os; print(os.listdir())")).to_have_text("[]")


def test_a_page_is_saved_and_never_shown(warm, block):
    output = run(block, "open('<b>a.html', 'w').write('<h1>Mine</h1>')")
    expect(output.locator("b, h1")).to_have_count(0)
    address = output.get_by_role("link").get_attribute("href")
    with warm.expect_download() as started:
        warm.evaluate("address => { location = address }", address)
    assert started.value.path().read_text() == "<h1>Mine</h1>"


def test_the_limits_are_said_when_reached(block):
    output = run(block, "for n in range(23): open(f'{n}.txt', 'w').close()")
    expect(output.get_by_role("link")).to_have_count(20)
    expect(output).to_contain_text("20 files and 100 MB in all. That leaves out 3 files.")
    run(block, "for name, size in ('a', 101 << 20), ('b', 1): open(name, 'wb').truncate(size)")
    expect(output.get_by_role("link")).to_have_text(["Download b"])
    expect(output).to_contain_text("That leaves out 1 file.")


def test_a_chosen_file_is_neither_offered_back_nor_harmed(warm):
    block = warm.locator("[data-upload]").first
    choose(block, "mine.csv", "mine")
    show = "print(open('my_table.csv').read())"
    for start in ["", "import os; os.remove('my_table.csv'); "]:
        output = run(block, start + "open('my_table.csv', 'w').write('else')")
        assert save(output, "my_table.csv") == b"else"
        expect(run(block, show).locator("pre")).to_have_text("mine")
        expect(output.get_by_role("link")).to_have_count(0)
