"""A person's corrections and labels are neither lost nor repeated."""

from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect

from support.built import clause


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def slow_double_click(page, target, first_is_done):
    """The answer to the first click has come when the second does."""
    target.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(first_is_done).to_be_visible()


def set_role(page, role):
    button(page, "Edit frame").click()
    expect(page.get_by_role("combobox", name="Roleset")).to_have_value("support.01")
    page.get_by_role("group", name="Role 2").get_by_role("combobox", name="Role").select_option(role)
    button(page, "Apply").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def save(page):
    button(page, "Save correction").click()
    expect(page.get_by_text("Correction saved")).to_be_visible()


@pytest.fixture
def document(page, server, stored_job):
    page.goto(f"{server.url}/#/jobs/{stored_job(clause('Marie soutient Paul'))}/documents/0")
    return page.url


def test_a_double_click_saves_once_and_undoes_once(page, document):
    for role in ("ARGM-LOC", "ARGM-TMP"):
        set_role(page, role)
        slow_double_click(page, button(page, "Save correction"), page.get_by_text("Correction saved"))
    page.keyboard.press("Enter")
    slow_double_click(page, button(page, "Undo saved correction"), page.locator(".bar", has_text="ARGM-LOC"))
    page.reload()
    expect(page.locator(".bar", has_text="ARGM-LOC")).to_be_visible()


def test_a_second_tab_is_shown_the_newer_version_and_keeps_what_it_did(page, document):
    other = page.context.new_page()
    other.goto(document)
    button(other, "Add a predicate").click()
    other.get_by_role("textbox", name="English verb").fill("marry")
    expect(other.get_by_role("combobox", name="Roleset")).to_have_value("marry.01")
    set_role(page, "ARGM-LOC")
    save(page)
    button(other, "Apply").click()
    button(other, "Save correction").click()

    newer = other.get_by_role("region", name="The newer version")
    expect(newer).to_contain_text("ARGM-LOC")
    expect(newer).not_to_contain_text("marry.01")
    expect(other.locator(".card .tiers")).to_contain_text("marry.01")
    button(other, "Put my changes on top").click()
    expect(newer).to_have_count(0)
    save(other)
    button(page, "Undo saved correction").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was undone")
    for label in ("marry.01", "ARGM-LOC"):
        expect(page.locator(".card .tiers")).to_contain_text(label)


def test_a_typed_translation_outlives_another_edit_and_is_saved_without_enter(page, server):
    query = {"text": "Nous aidons Paul.", "english": "We help Paul.", "method": "fcfa"}
    page.goto(f"{server.url}/#/?{urlencode(query)}")
    page.get_by_label("Translation").fill("We assist Paul.")
    expect(page.get_by_text("Unsaved changes")).to_be_visible()
    button(page, "Edit frame").click()
    button(page, "Remove frame").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_label("Translation")).to_have_value("We assist Paul.")
    save(page)
    page.reload()
    expect(page.get_by_label("Translation")).to_have_value("We assist Paul.")


def test_a_new_predicate_does_not_replace_a_frame(page, document):
    button(page, "Add a predicate").click()
    page.get_by_role("textbox", name="English verb").fill("help")
    expect(page.get_by_role("combobox", name="Roleset")).to_have_value("help.01")
    page.get_by_role("combobox", name="Predicate").select_option("1")
    button(page, "Apply").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("“soutient” already has a frame")


def test_the_keyboard_keeps_its_place_when_a_control_goes(page, document):
    button(page, "Edit frame").press("Enter")
    button(page, "Remove").press("Enter")
    expect(button(page, "Add a role")).to_be_focused()
    button(page, "Remove frame").press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("main button:focus")).to_have_count(1)
    for name, status in (
        ("Save correction", "Correction saved"),
        ("Undo saved correction", "model's answer"),
    ):
        button(page, name).press("Enter")
        expect(page.locator(".savebar b")).to_contain_text(status)
        expect(button(page, name)).to_be_focused()


@pytest.fixture
def sample(page, server, stored_job):
    job = stored_job(*(clause(f"Zoé aide projet{at}") for at in range(3)))
    httpx.post(f"{server.url}/v1/jobs/{job}/samples", json={}).raise_for_status()
    page.goto(f"{server.url}/#/jobs/{job}/samples/1?name=Élise")
    return page.url


def test_a_double_click_on_finish_finishes_one_text(page, sample):
    expect(button(page, "Finish this text")).to_be_enabled()
    slow_double_click(page, button(page, "Finish this text"), page.get_by_role("heading", name="Text 2"))
    page.goto(sample.replace("%C3%89", "é"))
    expect(page.get_by_text("élise has labelled 1 of 3.")).to_be_visible()


def test_a_skipped_text_comes_back_only_when_asked_for_and_the_end_shows_the_scores(page, sample):
    page.get_by_role("link", name="Skip").click()
    for number in (2, 3):
        expect(page.get_by_role("heading", name=f"Text {number}")).to_be_visible()
        button(page, "Finish this text").click()
    page.get_by_role("link", name="Go back to the 1 that you skipped").click()
    button(page, "Finish this text").click()
    expect(page.get_by_role("row", name="Model against Élise")).to_contain_text("0.0")


def test_a_second_tab_does_not_finish_a_text_over_newer_labels(page, sample):
    other = page.context.new_page()
    other.goto(sample)
    expect(button(other, "Finish this text")).to_be_enabled()
    button(page, "aide").click()
    page.get_by_role("textbox", name="English verb").fill("help")
    expect(page.get_by_role("combobox", name="Roleset")).to_have_value("help.01")
    button(page, "Apply").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(other, "Finish this text").click()
    expect(other.get_by_role("alert")).to_contain_text("changed in another tab")
    expect(other.locator(".bar")).to_have_text("help.01")
