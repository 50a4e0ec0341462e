import json

import pytest

from rolecast.corpora.labelled_texts import passage_of, read_offset_documents
from rolecast_core.trace import Explanation, replay
from support.built import clause, finished_job
from support.processes import run_rolecast, wait_until

TYPED = {"text": "Nous soutenons votre projet.", "english": "We support your project."}
SHORTER = {
    "roleset": "back.01",
    "arguments": [{"role": "ARG0", "start": 0, "end": 1}, {"role": "ARG1", "start": 3, "end": 4}],
}


def post(gateway, path, subject, edits=None):
    answer = gateway.post(f"/v1/{path}", json={"subject": subject, "edits": edits}).raise_for_status().json()
    for sentence in Explanation.model_validate(answer["account"]).sentences:
        assert all(replay(each.steps) == each.frame for each in sentence.predicates)
    return answer


def summary(document, sentence=0):
    return [
        (
            frame["roleset"],
            frame["source"] == "corrected",
            {each["role"]: each["text"] for each in frame["arguments"]},
        )
        for frame in document["sentences"][sentence]["frames"]
    ]


def frames(review):
    """The first only: under fcfa, the noun "projet" has one too."""
    return summary(review["account"]["document"])[:1]


def labelled_job(gateway, corpus, name="corpus.txt"):
    job = gateway.post("/v1/jobs", files={"file": (name, corpus.encode())}, data={"method": "direct"}).json()[
        "id"
    ]
    wait_until(lambda: gateway.get(f"/v1/jobs/{job}").json()["ended"], "the job")
    return job


def test_a_new_translation_is_projected_again(gateway):
    review = post(gateway, "review", TYPED | {"method": "fcfa"}, {0: {"english": "We defend your project."}})
    assert frames(review) == [("defend.01", True, {"ARG0": "Nous", "ARG1": "votre projet"})]
    assert post(gateway, "review", TYPED | {"method": "fcfa"})["edits"] == {}


def test_a_removed_link_leaves_its_word_bare_and_says_who_removed_it(gateway):
    review = post(gateway, "review", TYPED | {"method": "fcfa"}, {0: {"links": [[0, 0], [1, 1], [3, 3]]}})
    assert frames(review) == [("support.01", True, {"ARG0": "Nous", "ARG1": "projet"})]
    reason = review["account"]["sentences"][0]["predicates"][0]["words"][2]["reason"]
    assert reason["stage"] == "correction"
    assert "“your” and “votre”" in reason["text"]


def test_a_changed_english_frame_is_projected_again(gateway):
    review = post(gateway, "review", TYPED | {"method": "fcfa"}, {0: {"english_frames": {1: SHORTER}}})
    assert frames(review) == [("back.01", True, {"ARG0": "Nous", "ARG1": "projet"})]


@pytest.mark.parametrize(
    ("subject", "edits", "cause"),
    [
        (TYPED, {3: {"english": "No."}}, "past the 1"),
        (TYPED, {0: {"links": [[0, 99]]}}, "0-99"),
        (TYPED, {0: {"frames": {1: {"roleset": "soutenir.01"}}}}, "no roleset"),
        (TYPED | {"method": "direct"}, {0: {"english": "We do."}}, "only the frames"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause_and_stores_nothing(gateway, subject, edits, cause):
    refusal = gateway.post("/v1/corrections", json={"subject": subject, "edits": edits})
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]
    assert gateway.get("/v1/corrections").text == ""


def test_a_typed_correction_outlives_the_gateway_and_can_be_undone(open_gateway):
    with open_gateway() as gateway:
        original = frames(post(gateway, "review", TYPED))
        post(gateway, "corrections", TYPED, {0: {"frames": {1: SHORTER}}})
    with open_gateway() as gateway:
        assert frames(post(gateway, "review", TYPED)) == [
            ("back.01", True, {"ARG0": "Nous", "ARG1": "projet"})
        ]
        assert [each["text"] for each in gateway.get("/v1/corrections/typed").json()] == [TYPED["text"]]
        assert frames(post(gateway, "corrections/undo", TYPED)) == original
        assert gateway.get("/v1/corrections/typed").json() == []


def test_a_correction_reaches_the_results_the_charts_and_the_trainer(gateway, tmp_path):
    job = labelled_job(gateway, "Il part.\nIl pleut. Nous soutenons votre projet.\n")
    post(gateway, "corrections", {"job": job, "position": 1}, {1: {"frames": {1: SHORTER}}})

    _, result = gateway.get(f"/v1/jobs/{job}/results?format=json").json()
    assert summary(result, 1) == [("back.01", True, {"ARG0": "Nous", "ARG1": "projet"})]
    assert [each["source"] for each in result["sentences"][1]["frames"][0]["arguments"]] == [
        "model",
        "corrected",
    ]
    rolesets = [each["value"] for each in gateway.get(f"/v1/jobs/{job}/counts").json()["roleset"]]
    assert "back.01" in rolesets
    assert "support.01" not in rolesets
    listed = gateway.get(f"/v1/jobs/{job}/documents?state=corrected").json()
    assert [each["position"] for each in listed["results"]] == [1]

    export = tmp_path / "corrections.jsonl"
    export.write_bytes(gateway.get(f"/v1/jobs/{job}/corrections").content)
    [document] = read_offset_documents(export)
    [sentence] = passage_of(document).sentences
    assert (document.id, document.text) == ("2-2", "Nous soutenons votre projet.")
    [frame] = sentence.frames
    assert frame.evoker.roleset == "back.01"
    assert [(each.role, each.start, each.end) for each in frame.arguments] == [("ARG0", 0, 1), ("ARG1", 3, 4)]

    gateway.post(f"/v1/jobs/{job}/samples", json={"size": 2}).raise_for_status()
    assert gateway.get("/v1/corrections").text == ""


def test_a_correction_of_conllu_input_keeps_its_words_and_comes_out_as_conllu(gateway):
    rows = "".join(
        f"{at}\t{form}" + "\t_" * 8 + "\n"
        for at, form in enumerate(["Nous", "soutenons", "votre", "projet."], 1)
    )
    job = labelled_job(gateway, f"# sent_id = s1\n{rows}\n", "corpus.conllu")
    assert (
        post(gateway, "corrections", {"job": job, "position": 0}, {0: {"frames": {1: SHORTER}}})["notice"]
        is None
    )
    written = gateway.get(f"/v1/jobs/{job}/results").text
    assert "Roleset=back.01" in written
    assert written.count("# corrected = yes") == 1


def test_conllu_marks_a_sentence_whose_frame_was_removed_and_reads_the_mark_back(gateway, tmp_path):
    job = finished_job(
        gateway.app.state.gateway.store, [clause("Marie soutient Paul"), clause("Léa aide Paul")]
    )
    post(gateway, "corrections", {"job": job.id, "position": 1}, {0: {"frames": {1: None}}})
    (file := tmp_path / "results.conllu").write_bytes(gateway.get(f"/v1/jobs/{job.id}/results").content)
    converted = run_rolecast("convert", file, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["sentences"][0].get("corrected") for line in converted] == [None, True]


def test_a_save_based_on_an_old_version_is_refused(gateway):
    subject = {
        "job": finished_job(gateway.app.state.gateway.store, [clause("Nous soutenons Paul")]).id,
        "position": 0,
    }
    seen = {"subject": subject, "version": post(gateway, "review", subject)["version"]}
    first, again, other = (
        gateway.post("/v1/corrections", json=seen | {"edits": {0: {"frames": {1: frame}}}})
        for frame in (None, None, {"roleset": "back.01"})
    )
    assert first.json()["version"] == again.json()["version"] > seen["version"]
    assert (other.status_code, other.json()["code"]) == (409, "stale-version")
    assert frames(post(gateway, "review", subject)) == []


def test_labels_that_a_minimum_confidence_hid_are_exported_as_without_it(gateway):
    text = {"text": "Hier, Marie a vendu sa maison et Paul a quitté Lyon.", "method": "direct"}
    whole = post(gateway, "review", text)["account"]["document"]["sentences"][0]["frames"]
    scores = sorted(each["confidence"] for frame in whole for each in (frame, *frame["arguments"]))
    for floor in (0, scores[len(scores) // 2], 1):
        post(
            gateway,
            "corrections",
            text | {"min_confidence": floor},
            {0: {"frames": {0: {"roleset": "be.01"}}}},
        )
    [line] = map(json.loads, gateway.get("/v1/corrections").text.splitlines())
    assert [len(each["arguments"]) for each in line["frames"]] == [
        0,
        *(len(each["arguments"]) for each in whole),
    ]


def test_an_answer_from_other_models_is_shown_as_stored_and_can_be_corrected(gateway):
    job = finished_job(gateway.app.state.gateway.store, [clause("Marie soutient Paul", "adore.01")])
    subject = {"job": job.id, "position": 0}
    review = post(gateway, "review", subject)
    assert "models have changed" in review["notice"]
    assert review["account"]["sentences"][0]["predicates"][0]["frame"]["evoker"]["roleset"] == "adore.01"
    assert frames(post(gateway, "corrections", subject, {0: {"frames": {1: None}}})) == []


def test_a_sample_shows_no_answer_and_nobody_elses_labels(gateway):
    job = finished_job(gateway.app.state.gateway.store, [clause("Marie soutient Paul")])
    gateway.post(f"/v1/jobs/{job.id}/samples", json={}).raise_for_status()
    item = f"/v1/jobs/{job.id}/samples/1/items/0"
    gateway.put(item, json={"name": "A", "sentences": [{1: {"roleset": "help.01"}}]}).raise_for_status()
    assert "help.01" in gateway.get(item, params={"name": " a"}).text
    blind = gateway.get(item, params={"name": "B"}).raise_for_status().text
    assert not any(leak in blind for leak in ("help.01", "support.01", "ARG", "VERB"))
    assert gateway.get(f"/v1/jobs/{job.id}/samples/1/items/1?name=A").status_code == 404


def test_the_page_needs_no_key_and_all_that_holds_text_does(open_gateway):
    with open_gateway(ROLECAST_API_KEY="a-key-for-the-test") as gateway:
        assert "default-src 'none'" in gateway.get("/").raise_for_status().headers["content-security-policy"]
        assert gateway.get("/static/%2e%2e/%2e%2e/app.py").status_code in (401, 404)
        for path in (
            "/v1/corrections",
            "/v1/corrections/typed",
            "/v1/jobs/0/documents",
            "/v1/jobs/0/samples",
        ):
            assert gateway.get(path).status_code == 401


def test_rolesets_are_found_by_lemma_before_those_that_only_begin_so(gateway):
    found = [each["id"] for each in gateway.get("/v1/rolesets?q=Give").json()["rolesets"]]
    assert found[0] == "give.01"
    assert gateway.get("/v1/rolesets?q=give up").json()["rolesets"][0]["id"].startswith("give_up.")


def test_columns_are_found_past_a_broken_row(gateway):
    corpus = b'{"text": "coup\n{"id_str": "007", "full_text": "Il part."}\n'
    found = gateway.post("/v1/columns", files={"file": ("a.jsonl", corpus)}).raise_for_status().json()
    assert (found["text_field"], found["id_field"]) == ("full_text", "id_str")


def test_the_fields_beside_a_file_are_bounded_when_its_columns_are_listed(gateway):
    fields = {f"field{at}": "x" for at in range(100)}
    refusal = gateway.post("/v1/columns", files={"file": ("a.csv", b"text\nIl part.")}, data=fields)
    assert refusal.status_code == 400
    assert "fields" in refusal.json()["detail"]
