import json

import httpx
import pytest
from playwright.sync_api import expect

from support.built import clause
from support.processes import run_rolecast, wait_until

CORPUS = """numéro;qui;propos;english
01;alice;Je soutiens votre projet.;I support your project.
02;bruno;Les électeurs font confiance au maire.;The voters trust the mayor.
03;chloe;;
04;alice;Je soutiens <b>cette</b> réforme.;I support this reform.
"""
DROP = """([name, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], name));
    document.querySelector(".dropzone").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text(encoding="utf-8")


def listed(page):
    return page.locator(".results li a")


@pytest.fixture
def job(server):
    files = {"file": ("two.txt", b"Nous soutenons votre projet.\nNous soutenons cette loi.\n")}
    job = httpx.post(f"{server.url}/v1/jobs", files=files, data={"method": "direct"}, timeout=60).json()["id"]
    wait_until(lambda: httpx.get(f"{server.url}/v1/jobs/{job}").json()["ended"], "the job")
    return job


def test_a_dropped_file_is_labelled_charted_browsed_and_downloaded(page, server):
    page.goto(f"{server.url}/#/jobs")
    expect(page.locator(".dropzone")).to_be_visible()
    page.evaluate(DROP, ["avis.csv", CORPUS])
    for label, column in (("Text", "propos"), ("Id", "numéro"), ("Author", "qui")):
        page.get_by_label(f"{label} column").select_option(column)
    press(page, "Label the corpus")
    expect(page.locator(".downloads")).to_be_visible()
    expect(page.locator(".progress")).to_contain_text("done · 3 of 4 labelled · 1 failed")
    expect(listed(page)).to_have_count(4)
    expect(page.get_by_role("combobox", name="Failure")).to_have_value("")
    confidences = page.locator(".results .badge", has_text="confidence").all_text_contents()
    assert len(confidences) == 3 and confidences == sorted(confidences)
    assert page.locator(".results b").count() == 0

    expect(page.get_by_role("region", name="Most often the actor").get_by_role("button").first).to_have_text(
        "alice 2"
    )
    page.get_by_role("region", name="Divergences").get_by_role("button", name="light-verb 1").click()
    expect(listed(page)).to_have_text(["Document 02"])
    page.get_by_role("combobox", name="Divergence").select_option("")
    page.get_by_label("Lemma").fill("soutenir")
    page.keyboard.press("Enter")
    expect(listed(page)).to_have_count(2)
    page.get_by_label("Lemma").fill("")
    page.keyboard.press("Enter")
    page.get_by_role("combobox", name="State").select_option("failed")
    expect(page.locator(".results")).to_contain_text("Document 03")
    expect(page.locator(".results .problem")).to_contain_text("empty-text")

    page.get_by_label("Format").select_option("jsonl")
    ids = [json.loads(line)["id"] for line in downloaded(page, "Download results").splitlines()]
    assert ids == ["01", "02", "03", "04"]
    page.set_viewport_size({"width": 360, "height": 740})
    wait_until(lambda: page.evaluate("document.documentElement.scrollWidth") == 360, "the page to fit", 30)


def test_a_file_in_another_encoding_is_named_and_can_be_read_again(page, server):
    page.goto(f"{server.url}/#/jobs")
    file = {"name": "avis.csv", "mimeType": "text/csv", "buffer": CORPUS.encode("cp1252")}
    page.get_by_label("Corpus file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("with the “Encoding” menu")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    page.get_by_label("Encoding").select_option("windows-1252")
    expect(page.get_by_label("Text column")).to_contain_text("numéro")
    expect(page.get_by_label("Author column").locator("option:checked")).to_have_text("None found")
    page.evaluate(DROP, ["next.csv", "auteur,texte\nZoé,Il part.\n"])
    expect(page.get_by_label("Encoding")).to_have_value("")
    expect(page.get_by_label("Author column").locator("option:checked")).to_have_text("Found auteur: Zoé")


def test_a_jobs_document_is_corrected_and_exported(page, server, job):
    page.goto(f"{server.url}/#/jobs/{job}")
    page.get_by_role("link", name="Document 1").click()
    press(page, "Edit frame")
    page.get_by_role("group", name="Role 2").get_by_role("combobox", name="Role").select_option("ARGM-LOC")
    press(page, "Apply")
    press(page, "Save correction")
    expect(page.get_by_text("Correction saved")).to_be_visible()
    page.get_by_role("link", name="Back to the results").click()
    expect(page.locator(".results .corrected")).to_have_count(1)
    [frame] = json.loads(downloaded(page, "Export corrections"))["frames"]
    assert frame["arguments"][1] == {"role": "ARGM-LOC", "span": [15, 27], "head": [21, 27]}


def test_a_bar_counts_the_documents_that_it_leaves_whatever_the_case(page, server, stored_job):
    twice = clause("Éole aide Paul", "help.01")
    twice = twice.model_copy(update={"sentences": twice.sentences * 2})
    job = stored_job(twice, clause("éole aide Léa", "help.01"), clause("Éole soutient Léa"))
    page.goto(f"{server.url}/#/jobs/{job}")
    bars = page.get_by_role("region", name="Most often the actor").get_by_role("button")
    expect(bars).to_have_text(["Éole 3"])
    page.get_by_label("Lemma").fill("AIDE")
    page.keyboard.press("Enter")
    expect(bars).to_have_text(["Éole 2"])
    bars.click()
    expect(listed(page)).to_have_count(2)
    press(page, "actor is Éole ✕")
    expect(page.get_by_role("search").locator(":focus")).to_have_count(1)


def test_what_is_being_typed_in_a_filter_outlives_a_refresh(page, server, stored_job):
    job = stored_job(clause("Éole aide Paul", "help.01"), clause("Éole soutient Léa"))
    page.goto(f"{server.url}/#/jobs/{job}")
    expect(listed(page)).to_have_count(2)
    page.get_by_label("Roleset").fill("help.01")
    page.keyboard.press("Tab")
    page.keyboard.type("aid")
    expect(listed(page)).to_have_count(1)
    expect(page.get_by_label("Lemma")).to_have_value("aid")
    expect(page.get_by_label("Lemma")).to_be_focused()


def test_an_empty_or_refused_download_says_why(page, server, stored_job):
    frameless = clause("Léa aide Paul").model_copy(update={"sentences": ()})
    page.goto(f"{server.url}/#/jobs/{stored_job(frameless)}")
    press(page, "Export corrections")
    expect(page.get_by_role("alert")).to_contain_text("no correction is saved")
    page.get_by_label("Format").select_option("propositions")
    press(page, "Download results")
    expect(page.get_by_role("alert")).to_contain_text("no result has what the propositions format lists")
    page.route("**/results?*", lambda route: route.fulfill(status=507, json={"detail": "The disk is full."}))
    press(page, "Download results")
    expect(page.get_by_role("alert")).to_have_text("The disk is full.")


def test_the_job_list_follows_what_is_done_elsewhere(page, server, stored_job):
    first = stored_job(clause("Léa aide Paul"))
    page.goto(f"{server.url}/#/jobs")
    expect(page.get_by_role("link", name=first)).to_be_visible()
    second = stored_job(clause("Léa aide Paul"))
    httpx.delete(f"{server.url}/v1/jobs/{first}").raise_for_status()
    expect(page.get_by_role("link", name=second)).to_be_visible()
    expect(page.get_by_role("link", name=first)).to_have_count(0)


def test_two_people_label_a_sample_blind_and_are_scored(page, server, job, data_dir):
    for name, spans in (("A", [(0, 0), (2, 3)]), ("B", [(0, 0)])):
        page.goto(f"{server.url}/#/jobs/{job}")
        page.get_by_text("Check the labels on a random sample").click()
        page.get_by_label("Texts").fill("1")
        press(page, "Draw a sample")
        page.get_by_role("link", name="Label sample 1").click()
        page.get_by_label("Your name").fill(name)
        press(page, "Start labelling")
        expect(page.get_by_text(f"{name} has labelled 0 of 1.")).to_be_visible()
        assert page.locator(".bar").count() == 0
        press(page, "soutenons")
        page.get_by_role("textbox", name="English verb").fill("support")
        expect(page.get_by_role("combobox", name="Roleset")).to_have_value("support.01")
        for span in spans:
            press(page, "Add a role")
            for at in span:
                page.get_by_role("dialog").locator(".word").nth(at).click()
        press(page, "Apply")
        press(page, "Finish this text")
        expect(page.get_by_text(f"{name} has labelled 1 of 1.")).to_be_visible()
    page.get_by_role("link", name="Back to the job").click()
    page.get_by_text("Check the labels on a random sample").click()
    expect(page.get_by_role("row", name="Agreement of A and B")).to_contain_text("66.7")
    printed = run_rolecast("evaluate", "sample", job, env={"ROLECAST_DATA_DIR": data_dir}).stdout
    assert "model against A: F1 100.0" in printed
    assert "agreement of A and B: F1 66.7" in printed
