import httpx
import pytest
from playwright.sync_api import expect

from rolecast_jobs.store import JobStore
from support.analysed import accusation, campaign, job_of


@pytest.fixture
def job(server, data_dir):
    return job_of(JobStore(data_dir), campaign()).id


def open_claims(page, server, job, form, tmp_path):
    if form == "page":
        page.goto(f"{server.url}/#/jobs/{job}")
        page.get_by_role("link", name="Claims").click()
    else:
        (report := tmp_path / "report.html").write_bytes(
            httpx.get(f"{server.url}/v1/jobs/{job}/claims?format=html").content
        )
        page.context.set_offline(True)
        page.goto(report.as_uri())


@pytest.fixture(params=["page", "report"])
def view(request, page, server, job, tmp_path):
    open_claims(page, server, job, request.param, tmp_path)
    expect(page.get_by_text("5 claims in 3 rows")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def first_row(page):
    return page.get_by_role("region", name="Claims").get_by_role("row").nth(1).get_by_role("cell")


def test_each_number_leads_to_its_sentences_with_their_words_marked(view):
    cells = [
        "auteur",
        "Claire Morel",
        "accuse",
        "Paul Vasseur",
        "asserted",
        "3",
        "2",
        "2022-01-05 to 2022-03-20",
    ]
    expect(first_row(view)).to_have_text(cells)
    expect(view.locator(".network canvas").first).to_be_visible()
    press(view, "3")
    expect(view.locator(".sentences mark.actor")).to_have_text(["Claire_Morel", "Claire_Morel", "Morel"])
    press(view, "Close")
    press(view, "2022-03-21, denied: 1")
    expect(view.locator(".sentences mark.target")).to_have_text(["Vasseur"])
    press(view, "Close")
    view.get_by_text("strongest ties").click()
    press(view, "Claire Morel speaks of =Zoé (asserted): 1")
    expect(view.locator(".said")).to_have_text(["Paul_Vasseur accuse =Zoé 😀</script><b>"])


@pytest.mark.parametrize("form", ["page", "report"])
def test_a_date_with_no_day_shares_its_bar_with_the_days_of_its_month(page, server, data_dir, tmp_path, form):
    texts = [
        accusation("Morel", name, date=date) for name, date in (("Zoé", "2022-03"), ("Léa", "2022-03-05"))
    ]
    open_claims(page, server, job_of(JobStore(data_dir), texts).id, form, tmp_path)
    press(page, "2022-03, asserted: 2")
    expect(page.locator(".said")).to_have_count(2)


def test_filters_take_any_spelling_and_survive_a_reload(view):
    view.get_by_label("Actor", exact=True).fill("morel")
    view.get_by_label("Column").select_option("parti")
    view.get_by_label("Value").fill("Verts")
    press(view, "Apply")
    expect(view.get_by_text("2 claims in 1 row")).to_be_visible()
    view.reload()
    expect(view.get_by_text("2 claims in 1 row")).to_be_visible()
    view.get_by_text("Actors and their spellings").click()
    expect(view.locator(".actors")).to_contain_text("Morel surname")


@pytest.mark.parametrize("view", ["page"], indirect=True)
def test_the_counts_follow_a_correction_and_a_split(view):
    press(view, "3")
    view.get_by_text("Correct", exact=True).first.click()
    view.get_by_role("dialog").get_by_label("Holder").first.fill("Vasseur")
    press(view, "Save")
    expect(view.locator(".sentences li")).to_have_count(1)
    press(view, "Close")
    expect(first_row(view).first).to_have_text("Paul Vasseur")
    view.get_by_text("Actors and their spellings").click()
    press(view, "Split Morel")
    expect(
        view.get_by_role("region", name="Claims").get_by_role("button", name="Morel", exact=True)
    ).to_be_visible()
    with view.expect_download() as download:
        press(view, "Alias table")
    assert "Morel,Morel" in download.value.path().read_text(encoding="utf-8").splitlines()
