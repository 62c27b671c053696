from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.reader import button, grade

# Late in the evening, far from UTC, and shortly before the clocks change.
START = datetime(2027, 3, 10, 23, 30, tzinfo=ZoneInfo("America/Los_Angeles"))


@pytest.fixture
def page(new_page, site):
    page = new_page(timezone_id=START.tzinfo.key)
    page.clock.set_fixed_time(START)
    page.goto(site.url + "devices/")
    return page


@pytest.fixture
def review(page, site):
    """Open the Review page on the morning of a day, counted from the start."""

    def visit(day):
        page.clock.set_fixed_time((START + timedelta(days=day)).replace(hour=6))
        page.goto(site.url + "practice/review/")
        return page.locator(".sitting")

    return visit


def test_a_card_returns_at_growing_gaps_and_a_miss_starts_it_again(page, review):
    grade(page.locator("#bit"), "I remembered")
    expect(page.locator("#bit")).to_contain_text("Due tomorrow")
    remembered = [(gap, "I remembered") for gap in (1, 3, 7, 14, 30, 60)]
    day = 0
    for gap, verdict in [*remembered, (120, "I forgot"), *remembered[:2]]:
        day += gap
        expect(review(day - 1)).to_contain_text("Next up: 1 card tomorrow.")
        grade(review(day), verdict)
    expect(page.locator(".sitting")).to_contain_text("1 card in 7 days")


def test_remembering_early_changes_nothing_but_forgetting_early_does(page, site, review):
    card = page.locator("#bit")
    grade(card, "I remembered")
    grade(review(1), "I remembered")
    page.goto(site.url + "devices/")
    grade(card, "I remembered")
    expect(card).to_contain_text("Due in 3 days")
    grade(card, "I forgot")
    expect(card).to_contain_text("Due tomorrow")


def test_due_cards_are_counted_and_asked_in_turn_with_answers_hidden(page, review):
    grade(page.locator("#bit"), "I remembered")
    grade(page.locator("#constructor"), "I forgot")
    sitting, badge = review(1), page.locator("a.md-nav__link .due-count")
    expect(badge).to_have_text("2 due")
    expect(sitting.get_by_text("one fair question")).to_be_hidden()
    expect(button(sitting, "I remembered")).to_be_hidden()
    grade(sitting, "I remembered")
    expect(badge).to_have_text("1 due")
    expect(sitting).to_contain_text("What does a constructor do?")
    for key in ["Tab", "Enter", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(sitting).to_contain_text("Nothing is due today.")
    expect(badge).to_be_hidden()


def test_progress_is_shown_and_new_cards_can_be_started(page, review):
    page.get_by_role("button", name="One, since").click()
    sitting, progress = review(0), page.locator(".progress-list")
    expect(progress).to_contain_text("Exercises 0/1 · Quiz 1/1 · Cards 0/2")
    button(progress, "Start 2 cards").click()
    grade(sitting, "I remembered")
    grade(sitting, "I forgot")
    expect(progress).to_contain_text("Cards 1/2")  # Not the forgotten one.
    expect(sitting).to_contain_text("Next up: 2 cards tomorrow.")
