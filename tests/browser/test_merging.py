"""Work carried between devices, and from one version of the format to the next."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from booktools import node
from booktools.paths import ROOT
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

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
CHAPTER = "devices/"


class Device:
    """A browser with its own storage and its own clock."""

    def __init__(self, page, site):
        self.page, self.site = page, site
        self.card = page.locator("#bit")
        self.starter = page.locator("[data-starter]")
        self.saved_code = page.locator(".edit-list details")
        self.on(0)

    def on(self, day):
        self.page.clock.set_fixed_time(START + timedelta(days=day))
        return self.open(CHAPTER)

    def open(self, path):
        self.page.goto(self.site.url + path)
        return self

    def remember(self, *days):
        for day in days:
            grade(self.on(day).card, "I remembered")
        return self

    def export(self):
        return download(self.open(DATA_PAGE).page)

    def take(self, *files):
        self.open(DATA_PAGE)
        for text in files:
            expect(import_text(self.page, text)).to_contain_text("Imported")
        return self

    def store(self, text):
        self.page.evaluate("text => { localStorage.mlbook = text }", text)
        return self

    def is_due(self, when):
        expect(self.open(CHAPTER).card.locator(".device-note")).to_have_text(f"Due {when}")


@pytest.fixture
def laptop(new_page, site):
    return Device(new_page(timezone_id="UTC"), site)


@pytest.fixture
def tablet(new_page, site):
    return Device(new_page(timezone_id="Europe/Berlin"), site)


def exchange(one, other):
    first, second = one.export(), other.export()
    assert one.take(second).export() == other.take(first, first).export()


def version_1(**tables):
    return json.dumps(json.loads(VERSION_1) | {"cards": {}, "edits": {}} | tables)


def old_edit(code, at, key="exercise:double"):
    return {key: {"code": code, "title": "Devices", "at": at}}


def test_the_laws_of_merging_hold_over_random_histories():
    source = str(Path(__file__).parent / "histories.js")
    program = node.npm("exec", "--no", "--", "esbuild", source, "--bundle", "--platform=node")
    tried = json.loads(node.run_script("-", given=program))
    assert len(tried) == 14
    assert min(tried.values()) > 300


def test_remembering_on_a_new_device_keeps_a_long_schedule(laptop, tablet):
    laptop.remember(0, 1, 4, 11, 25, 55).on(69).is_due("in 46 days")
    exchange(laptop, tablet.remember(69))
    for device in (laptop, tablet):
        device.is_due("in 46 days")
    tablet.remember(115).is_due("in 120 days")


def test_so_does_remembering_while_storage_is_blocked(laptop, tablet):
    tablet.page.add_init_script(BLOCK_STORAGE)
    rescued = download(tablet.remember(5).page)
    laptop.remember(0, 1, 4).on(5).take(rescued).is_due("in 6 days")


def test_a_due_card_moves_on_even_if_the_device_did_not_know_it(laptop, tablet):
    exchange(laptop.remember(0, 1).on(4), tablet.remember(4))
    laptop.is_due("in 7 days")


def test_an_added_review_does_not_make_a_later_one_early(laptop, tablet):
    # Replayed in turn, days 0, 1 and 4 would count and day 6 would not, giving day 11.
    exchange(laptop.remember(2, 3, 6), tablet.remember(0, 1, 4).on(6))
    tablet.is_due("in 7 days")


@pytest.mark.parametrize("other_clock", [2, 2.01, 1.5, 400], ids=["same", "later", "slow", "fast"])
def test_forgetting_outlasts_remembering_on_another_device(laptop, tablet, other_clock):
    tablet.take(laptop.remember(0, 1).export()).remember(other_clock)
    grade(laptop.on(2).card, "I forgot")
    exchange(laptop, tablet.on(2))
    for device in (laptop, tablet):
        device.is_due("tomorrow")


def test_reviews_after_a_forgetting_elsewhere_climb_from_the_first_step(laptop, tablet):
    tablet.take(laptop.remember(0, 1, 4).export()).remember(11, 25)
    grade(laptop.on(5).card, "I forgot")
    laptop.on(25).take(tablet.export()).is_due("in 7 days")


def test_forgetting_under_a_fast_clock_does_not_put_a_card_off(laptop):
    grade(laptop.on(400).card, "I forgot")
    laptop.on(0).is_due("today")
    laptop.remember(0).is_due("in 3 days")


def test_code_changed_on_both_devices_at_the_same_moment_is_kept(laptop, tablet):
    write(laptop.starter, "# Shared")
    tablet.take(laptop.export())
    write(laptop.open(CHAPTER).starter, "# Laptop")
    write(tablet.open(CHAPTER).starter, "# Tablet")
    exchange(laptop, tablet)
    expect(laptop.saved_code).to_have_count(2)
    expect(laptop.saved_code.last).to_contain_text("Earlier version")
    assert sorted(laptop.saved_code.locator("pre").all_text_contents()) == ["# Laptop", "# Tablet"]


@pytest.mark.parametrize("how", ["Reset", "Delete"])
def test_deleted_code_does_not_return_but_unseen_code_arrives(laptop, tablet, how):
    write(tablet.starter, "# Unseen")
    backups = []
    for code in ("# Gone first", "# Gone second"):
        write(laptop.on(1).starter, code)
        backups.append(laptop.export())
    if how == "Reset":
        button(laptop.open(CHAPTER).starter, "Reset").click()
    else:
        laptop.saved_code.locator("summary").click()
        confirm(laptop.saved_code, "Delete")
    merged = laptop.take(*backups, tablet.export()).export()
    assert "# Gone" not in merged
    assert "# Unseen" in merged


def test_deleted_code_does_not_return_from_version_1_files(laptop):
    spare = "exercise:double@2"
    laptop.store(version_1(edits=old_edit("# Kept", 3) | old_edit(None, 4, spare)))
    assert "# Gone" not in laptop.take(version_1(edits=old_edit("# Gone", 2))).export()
    button(laptop.open(CHAPTER).starter, "Reset").click()
    files = [version_1(edits=old_edit(code, at)) for code, at in [("# Kept", 3), ("# Older", 1)]]
    expect(laptop.take(*files).page.locator("[data-storage]")).to_contain_text("have 0 cards")
    assert "#" not in laptop.export()


def test_version_1_code_from_two_devices_and_its_earlier_versions_are_all_kept(laptop):
    laptop.store(version_1(edits=old_edit("# One", 5) | old_edit("# Two", 2, "exercise:double@2")))
    laptop.take(version_1(edits=old_edit("# Three", 5)), version_1(edits=old_edit("# Two", 2)))
    expect(laptop.saved_code).to_have_count(3)


@pytest.mark.parametrize("source", ["file", "storage"])
def test_version_1_opens_whole(laptop, source):
    if source == "file":
        laptop.take("\ufeff" + VERSION_1.replace("\n", "\r\n"))
    else:
        laptop.store(VERSION_1).open(DATA_PAGE)
    page = laptop.page
    everything = "You have 2 cards, 1 solved exercise, 1 quiz answer, and 2 code edits"
    expect(page.locator("[data-storage]")).to_contain_text(everything)
    laptop.is_due("in 5 days")
    expect(page.locator("#double")).to_contain_text("Solved")
    expect(page.locator("#coin")).to_contain_text("Answered")
    expect(laptop.starter.get_by_role("textbox")).to_contain_text("return x + x")
    expect(laptop.on(5).page.locator(".due-count")).to_have_text("1 due")  # One card has gone.
    laptop.remember(5).is_due("in 14 days")
    assert stored(page)["version"] == 2
    expect(laptop.open(DATA_PAGE).page.locator("[data-storage]")).to_contain_text(everything)


def test_a_version_1_file_adds_nothing_to_what_grew_out_of_it(laptop):
    grade(laptop.store(VERSION_1).on(1).card, "I forgot")
    write(laptop.starter, "# Mine")
    before = laptop.export()
    assert laptop.take(VERSION_1, VERSION_1).export() == before
    laptop.is_due("tomorrow")


@pytest.mark.parametrize(
    ("day", "due", "code"), [(-200, "in 5 days", "x + x"), (150, "tomorrow", "# Mine")]
)
def test_a_version_1_file_merges_with_work_done_apart(laptop, day, due, code):
    grade(laptop.on(day).card, "I forgot")
    write(laptop.starter, "# Mine")
    merged = laptop.take(VERSION_1).export()
    assert "x + x" in merged
    assert "# Mine" in merged
    assert laptop.take(VERSION_1).export() == merged
    laptop.on(max(day, 0)).is_due(due)
    expect(laptop.starter.get_by_role("textbox")).to_contain_text(code)


def test_a_tab_of_version_1_can_save_until_a_newer_tab_has_something_to_save(laptop, site):
    old_tab = open_tab(laptop.store(VERSION_1).open(CHAPTER).page, site.url + "assets/book.json")
    forgotten = version_1(cards={"bit": {"step": 0, "due": "2027-01-05", "at": 1799064000000}})
    old_tab.evaluate("text => { localStorage.mlbook = text }", forgotten)
    expect(laptop.card).to_contain_text("Due tomorrow")
    assert stored(laptop.page)["version"] == 1
    # Such a tab would fill empty storage from its memory, but never writes over a newer version.
    confirm(laptop.open(DATA_PAGE).page, "Erase everything")
    assert stored(laptop.page)["version"] == 2


def test_a_version_2_export_opens_and_exports_unchanged(laptop):
    assert json.loads(laptop.on(6).take(VERSION_2).export()) == json.loads(VERSION_2)
    expect(laptop.saved_code).to_have_count(2)
    laptop.is_due("in 14 days")
    expect(laptop.page.locator("#constructor")).to_contain_text("Due in 3 days")
    expect(laptop.starter.get_by_role("textbox")).to_contain_text("sum([x, x])")


def test_the_documented_example_opens(laptop):
    manual = (ROOT / "docs/practice/your-data.md").read_text(encoding="utf-8")
    example = re.search("```json(.*?)```", manual, re.DOTALL)[1]
    assert json.loads(laptop.take(example).export()) == json.loads(example)
