"""One contract for both backends: the single process, and RQ on a real Redis with a real worker."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from rolecast_formats.registry import FORMATS
from support.deployment import CHUNK_DOCUMENTS, Deployment, sentences
from support.exports import EXPECTED, EXPORTS
from support.faulty_parser import FRAGILE, HELD
from support.processes import Processes, run_rolecast, wait_until

MOST_JOBS = 3
MOST_BYTES = 20_000


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def deployment(request, stage_env, tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("processes")) as processes:
        yield Deployment(
            processes,
            stage_env,
            tmp_path_factory.mktemp("data"),
            workers=int(request.param == "redis"),
            ROLECAST_MAX_ACTIVE_JOBS=MOST_JOBS,
            ROLECAST_MAX_UPLOAD_BYTES=MOST_BYTES,
        )


@pytest.fixture
def api(deployment):
    for name in ("open", "holding", "mended", "seen", "upgraded", "full"):
        (deployment.parser.folder / name).unlink(missing_ok=True)
    yield deployment
    for job in deployment.http.get("/v1/jobs").json()["jobs"]:
        deployment.http.post(f"/v1/jobs/{job['id']}/cancel")
        deployment.http.delete(f"/v1/jobs/{job['id']}")
    deployment.let_go()
    # The chunk that was held must be gone before the next test closes the gate.
    job = deployment.submit(["Il part."])
    deployment.wait(job)
    deployment.http.delete(f"/v1/jobs/{job}")


def test_every_id_gets_its_labels_in_order_with_its_other_fields(api):
    texts = ["Nous soutenons votre projet.", *sentences(9)]
    results = api.assert_whole(api.submit(texts), texts)
    assert [each["meta"] for each in results] == [{"row": at} for at in range(10)]
    [frame] = results[0]["sentences"][0]["frames"]
    assert {(each["role"], each["text"]) for each in frame["arguments"]} == {
        ("ARG0", "Nous"),
        ("ARG1", "votre projet"),
    }


def test_results_come_in_every_format(api):
    job = api.submit(["Nous soutenons votre projet.", " "])
    api.wait(job)
    for name, output in FORMATS.items():
        response = api.http.get(f"/v1/jobs/{job}/results", params={"format": name})
        assert response.headers["content-type"] == output.media_type
        is_packed = name in ("xlsx", "parquet")
        assert response.content.startswith((b"PK", b"PAR1")) if is_packed else "soutenons" in response.text, (
            name
        )
    assert "\tsoutenons\t" in api.http.get(f"/v1/jobs/{job}/results").text
    assert api.http.get(f"/v1/jobs/{job}/results?format=pdf").status_code == 422


def test_several_files_make_one_job_that_says_what_it_read(api):
    names = ["twarc-csv.csv", "reddit_comments.zst"]
    files = [("file", (name, (EXPORTS / name).read_bytes())) for name in names]
    job = api.http.post("/v1/jobs", files=files, data={"method": "direct"}).json()
    assert "as twarc-csv" in job["read"][0]
    assert "1 had no text" in job["read"][1]
    api.wait(job["id"])
    results = api.http.get(f"/v1/jobs/{job['id']}/results?format=json").json()
    assert [(each["id"], each["author"], each["date"][:10]) for each in results if "error" not in each] == [
        (f"{name}:{each['id']}", each["author"], each["date"]) for name in names for each in EXPECTED[name]
    ]


def test_the_author_field_and_the_aliases_reach_the_results(api):
    files = {
        "file": ("tweets.csv", "text,compte\nJe soutiens votre projet.,EELV\n"),
        "aliases": ("aliases.csv", "entity,alias\nLes Verts,@EELV\n"),
    }
    job = api.http.post("/v1/jobs", files=files, data={"method": "direct", "author_field": "compte"}).json()[
        "id"
    ]
    api.wait(job)
    assert api.http.get(f"/v1/jobs/{job}/results?format=propositions").json()["speaker"] == "Les Verts"
    assert api.http.get(f"/v1/jobs/{job}/results?author_field=nom").json()["code"] == "unknown-author-field"


def test_a_repeated_text_is_labelled_once(api):
    texts = sentences(5) * 4
    job = api.submit(texts)
    api.assert_whole(job, texts)
    assert [api.seen().count(text) for text in sentences(5)] == [1] * 5
    assert api.status(job)["distinct"] == 5


def test_a_running_job_shows_progress_and_its_finished_results(api):
    texts = sentences(12, **{HELD: 8})
    job = api.submit(texts)
    api.wait_until_held()
    status = api.status(job)
    assert (status["status"], status["total"], status["done"], status["failed"]) == ("running", 12, 8, 0)
    assert status["seconds_left"] == pytest.approx(4 / status["rate"])
    assert [each["text"] for each in api.results(job)] == texts[:8]
    assert api.http.get(f"/v1/jobs/{job}/results").headers["Rolecast-Job-Status"] == "running"
    assert "rolecast_job_queue_depth 4.0" in api.http.get("/metrics").text


def test_a_small_job_does_not_wait_for_a_large_one(api):
    texts = sentences(10 * CHUNK_DOCUMENTS, **{HELD: 0})
    api.submit(texts)
    api.wait_until_held()
    small = api.submit(["Vous refusez la réforme."])
    api.let_go()
    api.wait(small)
    assert api.seen().index("Vous refusez la réforme.") <= 4 * CHUNK_DOCUMENTS


def test_a_repeated_key_gives_the_same_job_even_at_the_same_moment(api):
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: api.post(sentences(2), {"Idempotency-Key": "evening"}), range(4)))
    assert [each.status_code for each in answers] == [202] * 4
    assert {each.json()["id"] for each in answers} == {
        job["id"] for job in api.http.get("/v1/jobs").json()["jobs"]
    }
    assert api.http.get("/v1/jobs").json()["total"] == 1


def test_a_key_is_refused_for_another_upload(api):
    key = {"Idempotency-Key": "evening"}
    api.post(sentences(1), key)
    assert api.post(sentences(2), key).json()["code"] == "idempotency-key-reused"
    assert api.post(sentences(1), key, lang="en").json()["code"] == "idempotency-key-reused"


def test_failed_documents_are_listed_and_retried_alone(api):
    texts = [*sentences(6, **{FRAGILE: 1}), " "]
    job = api.submit(texts)
    api.assert_whole(job, texts, failing=[1, 6])
    first = api.http.get(f"/v1/jobs/{job}/failures?limit=1").json()
    assert (first["total"], first["next"], first["failures"][0]["id"]) == (2, 6, "001")
    assert "a fault caused by the test" in first["failures"][0]["error"]["detail"]
    last = api.http.get(f"/v1/jobs/{job}/failures?start=6").json()
    assert (last["failures"][0]["error"]["code"], last["next"]) == ("empty-text", None)

    (api.parser.folder / "mended").touch()
    (api.parser.folder / "seen").unlink()
    assert api.http.post(f"/v1/jobs/{job}/retry").status_code == 202
    api.assert_whole(job, texts, failing=[6])
    assert set(api.seen()) & set(texts[:6]) == {texts[1]}


def test_a_broken_row_keeps_its_place_and_names_its_line(api):
    rows = '{"text": "Il part."}\n{"text": \n{"text": "Elle reste \\ud83d"}\n{"text": "Elle reste."}\n'
    job = api.http.post("/v1/jobs", files={"file": ("rows.jsonl", rows)}, data={"method": "direct"}).json()[
        "id"
    ]
    assert api.wait(job)["total"] == 4
    first, broken, _, last = api.results(job)
    assert "Line 2" in broken["error"]["detail"]
    assert first["sentences"] and last["sentences"]


def test_a_job_with_no_result_at_all_has_failed(api):
    assert api.wait(api.submit(sentences(1, **{FRAGILE: 0})))["status"] == "failed"


def test_cancelling_twice_keeps_the_results(api):
    job = api.submit(sentences(12, **{HELD: 4}))
    api.wait_until_held()
    assert [api.http.post(f"/v1/jobs/{job}/cancel").json()["status"] for _ in "12"] == ["cancelled"] * 2
    api.let_go()
    api.wait(api.submit(["Il part."]))
    assert len(api.results(job)) == api.status(job)["done"] == 4


def test_delete_erases_a_running_job_and_can_be_repeated(api):
    job = api.submit(sentences(12, **{HELD: 4}))
    api.wait_until_held()
    assert [api.http.delete(f"/v1/jobs/{job}").status_code for _ in "12"] == [204, 204]
    assert api.http.get(f"/v1/jobs/{job}").json()["code"] == "job-not-found"
    assert api.http.delete(f"/v1/jobs/{'0' * 24}").status_code == 404
    assert not list(api.data_dir.rglob(f"{job}*"))


def test_a_job_stops_when_its_model_changes_and_one_call_relabels_it(api):
    texts = sentences(12, **{HELD: 4})
    job = api.submit(texts)
    api.wait_until_held()
    (api.parser.folder / "upgraded").touch()
    api.let_go()
    stopped = api.wait(job)
    assert (stopped["status"], stopped["model_changed"], stopped["done"]) == ("cancelled", True, 4)
    assert f"rolecast jobs relabel {job}" in stopped["waiting_for"]
    assert all(each["models"] == stopped["models"] for each in api.results(job))

    relabelled = run_rolecast("jobs", "relabel", job, "--wait", "--url", api.gateway.url).stdout.strip()
    assert api.http.post(f"/v1/jobs/{job}/relabel").json()["id"] == relabelled != job
    results = api.assert_whole(relabelled, texts)
    assert all("upgraded" in each["models"]["labeller"] for each in results)
    assert [each["meta"] for each in results] == [{"row": at} for at in range(12)]


def test_a_fault_of_a_stages_machine_pauses_the_job_and_fails_no_document(api):
    (api.parser.folder / "full").touch()
    job = api.submit(texts := sentences(6))
    api.wait_for_obstacle(job, "The parser stage is unavailable: its machine failed: No space")
    (api.parser.folder / "full").unlink()
    api.assert_whole(job, texts)


def test_a_cancelled_job_can_be_resumed(api):
    texts = sentences(8, **{HELD: 4})
    job = api.submit(texts)
    api.wait_until_held()
    for _ in range(2):
        assert api.http.post(f"/v1/jobs/{job}/cancel").json()["status"] == "cancelled"
    api.let_go()
    api.http.post(f"/v1/jobs/{job}/retry")
    api.assert_whole(job, texts)


def test_jobs_are_listed_newest_first_and_refused_past_the_bound(api):
    jobs = [api.submit(sentences(1, **{HELD: 0})) for _ in range(MOST_JOBS)]
    refusal = api.post(sentences(1))
    assert (refusal.status_code, refusal.json()["code"]) == (429, "too-many-jobs")
    assert int(refusal.headers["Retry-After"]) > 0
    page = api.http.get("/v1/jobs?offset=1").json()
    assert ([each["id"] for each in page["jobs"]], page["total"]) == (jobs[-2::-1], MOST_JOBS)


@pytest.mark.parametrize(
    ("content", "fields", "status", "named"),
    [
        (b"", {}, 422, "no documents"),
        (b"a,b\nIl part.,Elle reste.\n", {}, 422, "text-field"),
        ("text\nIl a été là.\n".encode("cp1252"), {}, 422, "--encoding"),
        (b"text\nIl part.\n", {"method": "guess"}, 422, "method"),
        (b"text\nIl part.\n", {"methd": "direct"}, 422, "methd"),
        (b"text\nIl part.\n", {"author_field": "who"}, 422, "who"),
        (b"text\n" + b"Il part.\n" * MOST_BYTES, {}, 413, "ROLECAST_MAX_UPLOAD_BYTES"),
        (gzip.compress(b"text\n" + b"Il part.\n" * MOST_BYTES), {}, 413, "ROLECAST_MAX_UPLOAD_BYTES"),
    ],
    ids=["empty", "ambiguous", "encoding", "method", "misspelt", "author", "large", "large-once-unpacked"],
)
def test_a_bad_upload_is_refused_with_its_cause_and_leaves_nothing(
    deployment, content, fields, status, named
):
    response = deployment.http.post("/v1/jobs", files={"file": ("corpus.csv", content)}, data=fields)
    assert response.status_code == status
    assert named in response.json()["detail"]
    assert not [each for each in (deployment.data_dir / "jobs").iterdir() if each.is_dir()]


def test_an_upload_must_be_multipart(deployment):
    assert deployment.http.post("/v1/jobs", content=json.dumps({"text": "Il part."})).status_code == 415


def test_the_public_port_does_not_serve_the_workers_routes(api):
    job = api.submit(sentences(8, **{HELD: 0}))
    assert api.http.post(f"/internal/jobs/{job}/chunks/2/claim").status_code == 404


def test_the_worker_answers_its_health_check_and_no_text_reaches_redis_or_a_log(api):
    job = api.submit(sentences(20, **{HELD: 4, FRAGILE: 0}))
    api.wait_until_held()
    assert "soutenons" not in "".join(each.log for each in (api.gateway, *api.workers))
    assert api.status(job)["failed"] == 1
    check = run_rolecast("worker", "--check", env=api.env)
    assert check.returncode == (0 if api.redis else 1), check.stderr
    if api.redis:
        written = wait_until(lambda: b"".join(each.read_bytes() for each in api.redis.folder.rglob("*.aof")))
        assert job.encode() in written
        assert b"soutenons" not in written
