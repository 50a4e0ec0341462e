from rolecast_core.trace import Explanation, replay

PAIR = {"text": "Nous soutenons votre projet.", "english": "We support your project."}


def test_the_json_is_the_trace_and_replays_to_what_label_answers(gateway):
    answer = gateway.post("/v1/explain", json=PAIR).json()
    trace = Explanation.model_validate(answer).sentences[0].predicates[0]
    [frame] = gateway.post("/v1/label?format=json", json=PAIR).json()["sentences"][0]["frames"]
    assert [(each.role, each.start + 1, each.end) for each in replay(trace.steps).arguments] == [
        (each["role"], *each["words"]) for each in frame["arguments"]
    ]
    predicate = answer["sentences"][0]["predicates"][0]
    assert [word["label"] for word in predicate["words"]] == ["ARG0", "V", "ARG1", "ARG1", None]
    assert all(word["reason"]["text"] for word in predicate["words"] + predicate["english_words"])
    assert all(row["score"] and row["runner_up"] for row in predicate["rows"])


def test_it_also_answers_as_text_and_html_and_takes_a_plain_body(gateway):
    assert "[ARG0-We] ---> [ARG0-Nous]" in gateway.post("/v1/explain?format=text", json=PAIR).text
    page = gateway.post(
        "/v1/explain?format=html&method=direct", content=PAIR["text"], headers={"Content-Type": "text/plain"}
    )
    assert page.headers["content-type"].startswith("text/html")
    assert "support.01" in page.text


def test_an_empty_text_is_refused(gateway):
    refusal = gateway.post("/v1/explain", json={"text": " "})
    assert (refusal.status_code, refusal.json()["code"]) == (422, "empty-text")
