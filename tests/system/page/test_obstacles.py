import json
from concurrent.futures import Future

from playwright.sync_api import expect

from rolecast_core.document import Options, Record
from rolecast_jobs.job import JobRequest
from rolecast_jobs.store import JobStore
from rolecast_pipeline.table import STAGES
from rolecast_service.stage_app import create_stage_app
from support.built import clause, finish
from support.deployment import Deployment, sentences
from support.faulty_parser import HELD
from support.processes import free_port
from support.threads import serving

KEY = "a-key-for-the-test"


def test_it_names_a_stage_that_is_down_and_goes_on_when_it_is_back(page, processes, stage_env):
    port = free_port()
    env = stage_env | {"ROLECAST_PROJECTOR_URL": f"http://127.0.0.1:{port}", "ROLECAST_STAGE_WAIT_SECONDS": 0}
    server = processes.serve(env=env, ready=False)
    page.goto(server.url)
    expect(page.locator("#readiness")).to_contain_text("projector")
    page.get_by_role("link", name="Light verb").click()
    expect(page.locator("main .busy")).to_contain_text("projector")
    projector = processes.serve("projector", port=port)
    expect(page.locator(".panel").first).to_be_visible()
    expect(page.locator("#readiness")).to_be_empty()

    page.get_by_role("button", name="Edit frame").click()
    page.get_by_role("button", name="Remove frame").click()
    page.get_by_role("button", name="Save correction").click()
    expect(page.get_by_text("Correction saved")).to_be_visible()
    projector.kill()
    server.restart()
    page.reload()
    expect(page.locator("main .notice")).to_contain_text("The stored answer is shown without its reasons")
    expect(page.get_by_text("This sentence has no frame.")).to_be_visible()


def test_it_says_that_the_models_are_loading(page, processes, stage_env):
    with serving(create_stage_app(STAGES["translator"], Future())) as url:
        page.goto(processes.serve(env=stage_env | {"ROLECAST_TRANSLATOR_URL": url}, ready=False).url)
        expect(page.locator("#readiness")).to_contain_text("loading")


def test_progress_and_results_follow_a_running_job(page, processes, stage_env, tmp_path):
    deployment = Deployment(processes, stage_env, tmp_path, workers=0)
    job = deployment.submit(sentences(6, **{HELD: 5}))
    page.goto(f"{deployment.gateway.url}/#/jobs/{job}")
    expect(page.locator(".progress")).to_contain_text("running · 4 of 6 labelled")
    expect(page.locator(".results li")).to_have_count(4)
    deployment.let_go()
    expect(page.locator(".progress")).to_contain_text("done · 6 of 6 labelled")
    expect(page.locator(".results li")).to_have_count(6)


def test_delete_erases_a_running_job(page, processes, stage_env, tmp_path):
    deployment = Deployment(processes, stage_env, tmp_path, workers=0)
    job = deployment.submit(sentences(6, **{HELD: 5}))
    page.on("dialog", lambda question: question.accept())
    page.goto(f"{deployment.gateway.url}/#/jobs/{job}")
    expect(page.get_by_role("button", name="Cancel job")).to_be_visible()
    page.get_by_role("button", name="Delete job").click()
    expect(page.locator(".dropzone")).to_be_visible()
    assert deployment.http.get(f"/v1/jobs/{job}").status_code == 404
    deployment.let_go()


def test_a_job_whose_model_is_gone_is_relabelled_by_a_button(page, server, data_dir, tmp_path):
    texts = ("Léa aide Paul", "Zoé aide Paul")
    request = JobRequest(options=Options(method="direct"))
    job = JobStore(tmp_path, chunk_documents=1).create([Record(text=text) for text in texts], request)
    finish(job, [clause(text).model_copy(update={"models": {"labeller": text}}) for text in texts])
    job.folder.rename(data_dir / "jobs" / job.id)
    page.goto(f"{server.url}/#/jobs/{job.id}")
    expect(page.locator(".progress")).to_contain_text("again with Relabel")
    page.get_by_role("button", name="Relabel").click()
    expect(page.locator(".progress")).to_contain_text("done · 2 of 2 labelled")


def test_it_asks_for_the_key_until_it_is_right_and_then_uploads_and_downloads(page, processes, stage_env):
    page.goto(processes.serve(env=stage_env | {"ROLECAST_API_KEY": KEY}).url + "/#/jobs")
    page.get_by_role("textbox", name="API key").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That key was refused.")
    page.get_by_role("textbox", name="API key").fill(KEY)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_label("Corpus file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Il travaille."}
    )
    page.get_by_label("Method").select_option("direct")
    page.get_by_role("button", name="Label the corpus").click()
    expect(page.locator(".results .tiers")).to_be_visible()
    page.get_by_label("Format").select_option("jsonl")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download results").click()
    assert json.loads(download.value.path().read_bytes())["text"] == "Il travaille."


def test_fast_labels_a_sentence_while_the_other_models_cannot_be_fetched(page, processes, tmp_path):
    empty = {"HF_HUB_CACHE": tmp_path, "HF_HUB_OFFLINE": 1, "ROLECAST_PARSER_URL": None}
    page.goto(processes.serve(env=empty, ready=False).url)
    expect(page.locator("#readiness")).to_contain_text("rolecast models pull")
    page.get_by_label("Method").first.select_option("fast")
    page.get_by_label("Text", exact=True).fill("Nous soutenons votre projet.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Nous, ARG0")).to_be_visible()
