"""Whatever the readers take, the page takes, and it says what was read."""

import httpx
from playwright.sync_api import expect

from support.exports import EXPECTED, EXPORTS


def choose(page, server, files):
    page.goto(f"{server.url}/#/jobs")
    page.get_by_label("Corpus file").set_input_files(files)
    page.get_by_label("Method").select_option("direct")


def start(page, server):
    """Gives the job's size. Its labels are not needed, so it is erased."""
    page.get_by_role("button", name="Label the corpus").click()
    expect(page.locator(".card .hint", has_text="Read ").first).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("--")
    job = f"{server.url}/v1{page.url.partition('#')[2]}"
    total = httpx.get(job).json()["total"]
    httpx.delete(job).raise_for_status()
    return total


def test_every_export_is_labelled_with_no_option(page, server):
    for name, documents in EXPECTED.items():
        path = EXPORTS / name
        choose(page, server, sorted(path.iterdir()) if path.is_dir() else path)
        if path.is_file():
            expect(page.get_by_text("Recognised as")).to_be_visible()
        assert start(page, server) >= len(documents), name


def test_a_refusal_names_the_menu_that_mends_it(page, server):
    choose(page, server, EXPORTS / "hard-wrapped.txt")
    expect(page.get_by_role("alert")).to_contain_text("Use the “Read as” menu (paragraphs)")
    page.get_by_label("Read as").select_option("paragraphs")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert start(page, server) == 3
