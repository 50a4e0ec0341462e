import json

import httpx
import pytest

import rolecast
from rolecast_gateway.claims import counting
from support.analysed import campaign, job_of


@pytest.fixture
def job(gateway):
    return job_of(gateway.app.state.gateway.store, campaign())


@pytest.fixture
def path(job):
    return f"/v1/jobs/{job.id}/claims"


def counts(gateway, path, **filters):
    rows = map(json.loads, gateway.get(path, params={"format": "jsonl", **filters}).text.splitlines())
    return {(each["holder"], each["actor"]): each["count"] for each in rows if each["polarity"] == "positive"}


def test_every_number_is_the_count_of_its_sentences(gateway, path):
    def behind(entry, **filters):
        manner = {"status": entry["status"], "polarity": entry["polarity"]}
        return len(gateway.get(f"{path}/sentences", params=filters | manner).json())

    found = gateway.get(f"{path}/overview").json()
    assert [len(found[part]) for part in ("rows", "acts", "talk", "timeline")] == [3, 3, 6, 3]
    for each in found["rows"]:
        assert (
            behind(each, holder=each["holder"], actor=each["actor"], target=each["target"]) == each["count"]
        )
    for each in found["acts"]:
        assert behind(each, actor=each["source"], target=each["target"]) == each["count"]
    for each in found["talk"]:
        assert behind(each, holder=each["source"], about=each["target"]) == each["count"]
    for each in found["timeline"]:
        assert behind(each, since=each["period"], until=each["period"]) == each["count"]


def test_an_amendment_moves_every_copy_and_can_be_undone(gateway, path):
    before = counts(gateway, path)
    amendment = {"position": 0, "start": 13, "part": "holder", "found": "auteur", "name": "Vasseur"}
    assert gateway.post(f"{path}/amendments", json=amendment).status_code == 204
    assert counts(gateway, path, actor="Morel") == {
        ("Paul Vasseur", "Claire Morel"): 2,
        ("auteur", "Claire Morel"): 1,
    }
    gateway.post(f"{path}/amendments", json=amendment | {"name": "auteur"})
    assert counts(gateway, path) == before
    assert gateway.post(f"{path}/amendments", json=amendment | {"position": 9}).status_code == 404


@pytest.mark.parametrize(
    ("fault", "status"), [({"found": "Paul Vasseur"}, 404), ({"start": 0}, 404), ({"name": " "}, 422)]
)
def test_an_amendment_that_fits_no_claim_or_names_nobody_is_refused(gateway, path, fault, status):
    amendment = {"position": 2, "start": 6, "part": "target", "found": "PaulVasseur", "name": "Zoé"}
    assert gateway.post(f"{path}/amendments", json=amendment | fault).status_code == status
    assert gateway.post(f"{path}/amendments", json=amendment).status_code == 204


def test_the_alias_table_repeats_a_persons_merges_and_splits(gateway, path, tmp_path):
    gateway.post(f"{path}/merges", json={"name": "Morel", "actor": "Morel"})
    gateway.post(f"{path}/merges", json={"name": "auteur", "actor": "Paul Vasseur"})
    decided = counts(gateway, path)
    assert decided[("Paul Vasseur", "Morel")] == 1
    (table := tmp_path / "aliases.csv").write_bytes(gateway.get(path, params={"format": "aliases"}).content)
    again = rolecast.claims(campaign(), aliases=table, polarity="positive")
    assert {(each.holder, each.actor): each["count"] for _, each in again.iterrows()} == decided


def test_a_long_backlog_is_declared_in_the_overview_and_counted_whole_for_a_download(
    gateway, job, path, monkeypatch
):
    monkeypatch.setattr(counting, "_STEP", 1)
    monkeypatch.setattr("rolecast_gateway.follower.count_ahead", lambda job: False)

    found = gateway.get(f"{path}/overview").json()

    assert (found["count"], found["uncounted"]) == (1, 4)
    assert sum(counts(gateway, path).values()) == 4


def test_the_client_streams_rows_and_files(gateway, job):
    def relay(request):
        answer = gateway.get(request.url.raw_path.decode())
        return httpx.Response(
            answer.status_code, headers=dict(answer.headers), stream=httpx.ByteStream(answer.content)
        )

    with rolecast.Client("http://localhost", transport=httpx.MockTransport(relay)) as client:
        assert [each.count for each in client.claims(job.id, about="Morel", where="parti=Verts")] == [2]
        assert b"<gexf" in b"".join(client.export_claims(job.id, "gexf"))
