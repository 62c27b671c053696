import json

import pytest
from playwright.sync_api import expect

from tests.browser.reader import (
    BLOCK_STORAGE,
    DATA_PAGE,
    VERSION_1,
    VERSION_2,
    button,
    confirm,
    download,
    grade,
    import_text,
    open_tab,
    stored,
    write,
)

UNREADABLE = {
    "cut short": (VERSION_1[:200], "damaged"),
    "not ours": ("[1, 2]", "damaged"),
    "bad entry": (VERSION_1.replace('"2027-01-09"', '"soon"'), "damaged"),
    "bad review": (VERSION_2.replace('"forgot"', '"lost"'), "damaged"),
    "newer": ('{"format": "mlbook", "version": 3}', "newer version"),
}
FILL_STORAGE = """() => {
  for (let size = 2 ** 23, key = 0; size >= 1; )
    try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
}"""


def is_erased(page):
    left = json.loads(page.evaluate("localStorage.mlbook ?? '{}'"))
    return not any(left.get(table) for table in ("cards", "edits", "exercises", "quizzes"))


def test_an_edit_whose_block_has_gone_is_shown_as_text(page, site):
    page.goto(site.url + DATA_PAGE)
    import_text(page, VERSION_1)
    orphan = page.locator(".edit-list details", has_text="no longer in the chapters")
    orphan.get_by_text("<b>An old page</b>").click()
    expect(orphan.locator("pre").get_by_text("<img src=x onerror=alert(1)> é")).to_be_visible()
    expect(orphan.locator("img, b")).to_have_count(0)
    confirm(orphan, "Delete")
    expect(page.locator(".edit-list details")).to_have_count(1)


def test_two_tabs_keep_and_show_each_others_work(page, site):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(site.url + "devices/")
    grade(page.locator("#bit"), "I forgot")
    grade(other.locator("#constructor"), "I forgot")
    write(page.locator("[data-starter]"), "# Mine")
    expect(other.locator("#double").get_by_role("textbox")).to_have_text("# Mine")
    assert stored(other)["cards"].keys() == {"bit", "constructor"}


def test_work_lost_to_a_simultaneous_write_is_put_back(page, site):
    other = page.context.new_page()
    page.goto(site.url + "devices/")
    other.goto(site.url + "assets/book.json")
    grade(page.locator("#bit"), "I forgot")
    other.evaluate("text => { localStorage.mlbook = text }", VERSION_1.replace('"bit"', '"byte"'))
    other.wait_for_function("""() => /"bit"/.test(localStorage.mlbook)""")
    assert "byte" in stored(other)["cards"]


def test_erasing_asks_first_and_reaches_other_tabs(page, site):
    other = page.context.new_page()
    other.goto(site.url + "devices/")
    grade(other.locator("#bit"), "I forgot")
    page.goto(site.url + DATA_PAGE)
    button(page, "Erase everything").click()  # Playwright answers No.
    assert "bit" in stored(page)["cards"]
    confirm(page, "Erase everything")
    expect(other.locator("#bit")).not_to_contain_text("Due")
    assert is_erased(page)


@pytest.mark.parametrize(("text", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_unreadable_data_is_neither_imported_nor_overwritten(page, site, text, cause):
    page.goto(site.url + DATA_PAGE)
    expect(import_text(page, text)).to_contain_text(cause)
    assert page.evaluate("localStorage.mlbook") is None

    page.evaluate("text => { localStorage.mlbook = text }", text)
    page.goto(site.url + "devices/")
    expect(page.get_by_role("alert")).to_contain_text(cause)
    grade(page.locator("#constructor"), "I forgot")
    assert "constructor" in json.loads(download(page))["cards"]
    page.goto(site.url + DATA_PAGE)
    assert download(page, "Download the unreadable data") == text


def test_full_storage_keeps_old_work_and_saves_new_work_once_there_is_room(page, site):
    page.goto(site.url + "devices/")
    grade(page.locator("#bit"), "I forgot")
    page.evaluate(FILL_STORAGE)
    grade(page.locator("#constructor"), "I forgot")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    assert stored(page)["cards"].keys() == {"bit"}
    page.evaluate(
        "localStorage.removeItem(Object.keys(localStorage).sort((a, b) => "
        "localStorage[b].length - localStorage[a].length)[0])"
    )
    page.get_by_role("button", name="One, since").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    assert stored(page)["cards"].keys() == {"bit", "constructor"}


def test_with_storage_blocked_the_page_works_and_can_export(page, site):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(site.url + "devices/")
    expect(page.get_by_role("alert")).to_contain_text("blocked storage")
    write(page.locator("[data-starter]"), "# Mine")
    [draft] = json.loads(download(page))["edits"]["exercise:double"].values()
    assert draft["code"] == "# Mine"


def test_erased_work_returns_only_by_an_import(page, site):
    page.goto(site.url + DATA_PAGE)
    import_text(page, VERSION_2)
    backup = download(page)
    confirm(page, "Erase everything")
    assert is_erased(page)
    import_text(page, backup)
    page.reload()
    assert download(page) == backup


@pytest.mark.parametrize("erase", ["by the button", "by the browser"])
@pytest.mark.parametrize("is_saved", [True, False], ids=["saved", "unsaved"])
def test_back_does_not_bring_erased_work_back(caching_page, site, is_saved, erase):
    page = caching_page
    page.goto(site.url + "devices/")
    grade(page.locator("#bit"), "I forgot")
    if not is_saved:
        page.evaluate(FILL_STORAGE)
    write(page.locator("[data-starter]"), "# Mine")
    page.evaluate("addEventListener('pageshow', event => { window.restored = event.persisted })")
    page.goto(site.url + DATA_PAGE)
    if erase == "by the button":
        confirm(page, "Erase everything")
    else:
        page.evaluate("localStorage.clear()")
    page.evaluate("history.back()")
    # Playwright's locators lose track of a page that comes out of the cache.
    page.wait_for_url("**/devices/", wait_until="commit")
    page.wait_for_function("window.restored === true")
    assert not page.evaluate("/Due tomorrow|# Mine/.test(document.body.innerText)")
    assert is_erased(page)


@pytest.mark.parametrize("spoil", [FILL_STORAGE, "localStorage.mlbook = '?'"], ids=["full", "bad"])
def test_a_tab_with_unsaved_work_does_not_bring_erased_work_back(page, site, spoil):
    page.goto(site.url + "devices/")
    grade(page.locator("#bit"), "I forgot")
    page.evaluate(spoil)
    page.reload()
    write(page.locator("[data-starter]"), "# Mine")
    expect(page.get_by_role("alert")).to_be_visible()
    confirm(open_tab(page, site.url + DATA_PAGE), "Erase everything")
    expect(page.locator("#double")).not_to_contain_text("# Mine")
    assert is_erased(page)
    page.get_by_role("button", name="One, since").click()
    assert stored(page)["quizzes"].keys() == {"coin"}


def test_erasing_says_so_when_it_cannot(page, site):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(site.url + DATA_PAGE)
    confirm(page, "Erase everything")
    expect(page.locator("[data-storage]").get_by_role("status")).to_have_text(
        "Your data could not be erased. This browser has blocked storage for the book."
    )


def test_unsaved_work_is_announced_again_and_leaving_asks_until_it_is_exported(page, site):
    page.goto(site.url + "devices/")
    page.evaluate(FILL_STORAGE)
    grade(page.locator("#bit"), "I forgot")
    button(page, "Dismiss").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    write(page.locator("[data-starter]"), "# Mine")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    assert "# Mine" in download(page)
    page.goto(site.url)
    assert asked == ["beforeunload"]


def test_saved_edits_can_be_told_apart_without_opening_them(page, site):
    page.goto(site.url)
    for number in (0, 1):
        write(page.locator("[data-runnable]").nth(number), f"x = 1\nprint({number})")
    page.goto(site.url + "devices/")
    write(page.locator("[data-starter]"), "# Mine")
    page.goto(site.url + DATA_PAGE)
    summaries = page.locator(".edit-list summary")
    expect(summaries).to_contain_text(["Devices: Double it", "Blocks: With NumPy", "Blocks: Plain"])
    expect(summaries).to_contain_text(["# Mine", "print(1)", "print(0)"])
