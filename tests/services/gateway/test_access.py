import re

import pytest

KEY = "correct-horse"
OPEN = {"/", "/healthz", "/readyz", "/metrics"}


def operations(gateway):
    for path, methods in gateway.get("/openapi.json").json()["paths"].items():
        yield from ((method, re.sub(r"{\w+}", "0", path)) for method in methods if path not in OPEN)


def test_the_key_guards_every_route_but_the_page_the_docs_and_the_probes(open_gateway):
    with open_gateway(ROLECAST_API_KEY=KEY) as gateway:
        answers = [gateway.request(method, path) for method, path in operations(gateway)]
        assert len(answers) > 10
        assert {(each.status_code, each.headers["WWW-Authenticate"]) for each in answers} == {(401, "Bearer")}
        for path in ("/", "/docs", "/healthz", "/metrics"):
            assert gateway.get(path).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": f"Bearer {KEY}"}, 200),
        ({"Authorization": f"bearer {KEY}", "Host": "rolecast.example.org"}, 200),
        ({"X-API-Key": KEY}, 200),
        ({"Authorization": f"Bearer {KEY[:-1]}"}, 401),
        ({"Authorization": f"Basic {KEY}"}, 401),
        ({"X-API-Key": "clé".encode()}, 401),
    ],
)
def test_only_the_key_itself_opens_a_route(open_gateway, headers, status):
    with open_gateway(ROLECAST_API_KEY=KEY) as gateway:
        assert gateway.get("/v1/jobs", headers=headers).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://example.org"},
        {"Origin": "http://localhost:8888"},
        {"Origin": "null"},
    ],
)
def test_a_page_of_another_site_can_neither_submit_nor_read(gateway, headers):
    submitted = gateway.post("/v1/jobs", files={"file": ("a.txt", "Il dort.")}, headers=headers)
    for answer in (submitted, gateway.get("/v1/jobs", headers=headers)):
        assert (answer.status_code, answer.json()["code"]) == (403, "cross-site")
        assert "Access-Control-Allow-Origin" not in answer.headers
    assert gateway.get("/v1/jobs").json()["total"] == 0


def test_another_site_may_link_to_the_page_but_not_frame_it(gateway):
    answer = gateway.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert (answer.status_code, answer.headers["X-Frame-Options"]) == (200, "DENY")


def test_the_gateways_own_page_is_let_in(gateway):
    for headers in (
        {"Sec-Fetch-Site": "same-origin"},
        {"Sec-Fetch-Site": "none"},
        {"Origin": "http://localhost"},
    ):
        assert gateway.get("/v1/jobs", headers=headers).status_code == 200


def test_without_a_key_a_name_that_a_site_could_point_here_is_refused(open_gateway):
    own = ["localhost:8000", "LOCALHOST", "127.0.0.1:8000", "[::1]:8000", "[::1]", "lab:80"]
    foreign = ["example.org:8000", "localhost.example.org", "127.0.0.1.example.org"]
    with open_gateway(ROLECAST_ALLOWED_HOSTS="other, Lab") as gateway:
        statuses = {
            host: gateway.get("/v1/jobs", headers={"Host": host, "Sec-Fetch-Site": "same-origin"}).status_code
            for host in own + foreign
        }
    assert statuses == dict.fromkeys(own, 200) | dict.fromkeys(foreign, 403)
