import pytest
from playwright.sync_api import expect

from tests.browser.reader import button, write


@pytest.fixture
def block(page, site):
    page.goto(site.url)
    return page.locator("[data-runnable]").first


def test_an_edit_survives_a_reload_and_so_does_a_reset(page, block):
    write(block, "print('mine')")
    page.reload()
    expect(block.get_by_role("textbox")).to_have_text("print('mine')")
    button(block, "Reset").click()
    expect(block.get_by_role("textbox")).to_contain_text("sum(range(10))")
    page.reload()
    expect(button(block, "Edit")).to_be_visible()
    expect(button(block, "Reset")).to_be_hidden()


def test_reset_can_be_undone(block):
    write(block, "print('mine')")
    button(block, "Reset").click()
    button(block, "Undo").click()
    expect(block.get_by_role("textbox")).to_have_text("print('mine')")


def test_copy_gives_the_edited_code(page, block):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    write(block, "print('mine')")
    button(block, "Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == "print('mine')"


def test_the_keyboard_can_enter_indent_and_leave_the_editor(page, block):
    button(block, "Edit").press("Enter")
    expect(block.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("s/np")  # The theme's shortcuts for search and for turning the page.
    assert block.locator(".cm-line").first.text_content().startswith("    s/nptotal")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(button(block, "Run")).to_be_focused()


def test_a_failed_download_of_the_editor_says_so(page, block):
    page.route("**/editor-*", lambda route: route.abort())
    button(block, "Edit").click()
    expect(block.get_by_role("status")).to_contain_text("editor could not be downloaded")
    expect(block.locator("code")).to_be_visible()
