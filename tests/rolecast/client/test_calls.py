import asyncio
import io
import json
import os

import pytest

import rolecast.client
from rolecast.client import AsyncClient, Client, ClientError, InvalidRequest, NotFound, Unauthorized
from rolecast.evaluation.sample import evaluate_sample
from rolecast_core.document import Options, Record
from rolecast_core.settings import Settings
from rolecast_gateway.app import create_app
from support.threads import serving

TEXT = "Nous soutenons votre projet."
KEY = "the-key"


@pytest.fixture(scope="module")
def url(pipeline, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROLECAST_API_KEY", KEY)
        app = create_app(pipeline, Settings(data_dir=tmp_path_factory.mktemp("data")), evaluate_sample)
    with serving(app) as address:
        yield address


@pytest.fixture
def client(connect, url):
    return connect(url, api_key=KEY)


def test_a_text_comes_back_as_the_pipeline_labels_it(client, pipeline):
    [expected] = pipeline.label([Record(text=TEXT)], Options(method="direct"))

    assert client.label(TEXT, method="direct").sentences == expected.sentences
    assert "Roleset=support.01" in client.label_as(TEXT, "conllu", method="direct")


def test_a_document_keeps_the_english_that_propositions_need(client):
    document = client.label(TEXT, english="We support your project.")

    assert rolecast.to_dataframe(document).ARG1_english[0] == "your project"


def test_one_text_can_have_an_author(client):
    written = client.label_as(TEXT, "propositions", method="direct", author="al", aliases={"Alice": ["al"]})

    assert json.loads(written)["speaker"] == "Alice"


def test_an_explanation_uses_the_translation_given(client):
    [sentence] = client.explain(TEXT, english="We support your plan.").sentences

    assert sentence.translation.text == "We support your plan."
    assert "[ARG0-We] ---> [ARG0-Nous]" in [row.text for row in sentence.predicates[0].rows]


def test_a_job_goes_from_a_file_to_typed_results(client, tmp_path):
    corpus, aliases = tmp_path / "tweets.csv", tmp_path / "aliases.csv"
    corpus.write_text(f"id,message,qui\n007,{TEXT},al\n008,,al\n009,Il pleut.\u2028Il neige.,bo\n")
    aliases.write_text("Alice,al\n")
    job = client.submit(corpus, method="direct", text_field="message", author_field="qui", aliases=aliases)
    seen = []
    ended = client.wait(job.id, on_status=seen.append)

    assert (ended.status, ended.done, ended.failed, ended.name) == ("done", 2, 1, "tweets.csv")
    assert seen[-1] == ended
    assert [document.id for document in client.results(job.id)] == ["007", "008", "009"]
    assert next(iter(client.propositions(job.id))).arguments["ARG0"].entity == "Alice"
    assert [(each.id, each.error.code) for each in client.failures(job.id)] == [("008", "empty-text")]
    client.download(job.id, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == b"".join(client.export(job.id, "csv"))
    assert job.id in [each.id for each in client.jobs()]
    client.delete(job.id)
    with pytest.raises(NotFound):
        client.job(job.id)


def test_failures_are_read_past_their_first_page(client):
    job = client.submit(io.BytesIO(b"id,text\n" + b"1,\n" * 150), input_format="csv")
    client.wait(job.id)

    assert [each.position for each in client.failures(job.id)] == list(range(150))


def test_a_pipe_can_be_submitted_and_a_key_gives_the_same_job(client, request):
    def submit():
        reader, writer = os.pipe()
        os.write(writer, TEXT.encode())
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            return client.submit(pipe, method="direct", idempotency_key=request.node.name)

    first, second = submit(), submit()
    assert (first.id, first.total) == (second.id, 1)


def test_a_problem_document_becomes_an_error_with_its_code(client):
    with pytest.raises(InvalidRequest) as refusal:
        client.label(" ")
    assert (refusal.value.status, refusal.value.code) == (422, "empty-text")
    assert refusal.value.request_id


@pytest.mark.parametrize("job_id", ["", "..", "?limit=1"])
def test_an_odd_job_id_names_no_other_route(client, job_id):
    with pytest.raises(NotFound):
        client.job(job_id)


def test_the_url_and_the_key_come_from_the_environment(connect, url, monkeypatch):
    monkeypatch.setenv("ROLECAST_URL", url.removeprefix("http://"))
    with pytest.raises(Unauthorized):
        connect().label(TEXT)
    monkeypatch.setenv("ROLECAST_API_KEY", KEY)
    assert connect().label(TEXT, method="direct").text == TEXT


def test_the_blocking_client_works_inside_an_event_loop(url):
    async def as_in_jupyter():
        with Client(url, api_key=KEY) as client:
            job = client.wait(client.submit(io.BytesIO(b"Il pleut.\nIl neige."), method="direct").id)
            return next(client.results(job.id))

    assert asyncio.run(as_in_jupyter()).text == "Il pleut."


def test_both_clients_have_the_same_calls():
    sync, asynchronous = ({name for name in dir(kind) if name[0] != "_"} for kind in (Client, AsyncClient))
    assert sync == asynchronous


def test_every_error_is_exported_under_one_root():
    errors = {name for name, value in vars(rolecast.client.errors).items() if isinstance(value, type)}
    ours = {name for name in errors if issubclass(getattr(rolecast.client.errors, name), ClientError)}
    exported = {name for name, value in vars(rolecast.client).items() if isinstance(value, type)}
    assert ours == exported - {"Client", "AsyncClient"}
