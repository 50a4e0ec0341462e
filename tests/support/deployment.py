"""Rolecast as real processes, with or without Redis, behind a parser that the test controls."""

import json
import sys

import httpx

from support import faulty_parser
from support.processes import PATIENCE, ROLECAST, free_port, wait_until

CHUNK_DOCUMENTS = 4


def sentences(count, **words_at):
    """Distinct texts. `sentences(9, poison=4)` puts that word in the text at position 4."""
    words = {position: word for word, position in words_at.items()}
    return [f"Nous soutenons {at + 2} projets {words.get(at, 'utiles')}." for at in range(count)]


class Deployment:
    def __init__(self, processes, stage_env, data_dir, *, workers, launcher=(), **variables):
        """With no workers there is no Redis either, and the gateway runs its jobs itself."""
        self._processes = processes
        self.data_dir = data_dir
        port = free_port()
        self.parser = self._server(
            [sys.executable, faulty_parser.__file__, port], stage_env | variables, port
        )
        self.env = stage_env | {
            "ROLECAST_PARSER_URL": self.parser.url,
            "ROLECAST_CHUNK_DOCUMENTS": CHUNK_DOCUMENTS,
            "ROLECAST_LEASE_SECONDS": 4,
            "ROLECAST_STAGE_WAIT_SECONDS": 0,
        }
        self.env |= variables
        self.redis = processes.redis() if workers else None
        if self.redis:
            self.env["ROLECAST_REDIS_URL"] = self.redis.url
            self.env["ROLECAST_INTERNAL_PORT"] = internal_port = free_port()
            self.env["ROLECAST_INTERNAL_URL"] = f"http://127.0.0.1:{internal_port}"
        port = free_port()
        argv = [*launcher, ROLECAST, "serve", "--port", port]
        self.gateway = self._server(argv, self.env | {"ROLECAST_DATA_DIR": data_dir}, port)
        self.workers = [self.start_worker() for _ in range(workers)]
        self.parser.wait_until_up()
        self.gateway.wait_until_up()
        self.http = httpx.Client(
            base_url=self.gateway.url, timeout=PATIENCE, limits=httpx.Limits(max_keepalive_connections=0)
        )

    def start_worker(self):
        # A data folder that cannot exist shows that a worker needs none.
        return self._processes.rolecast("worker", env=self.env | {"ROLECAST_DATA_DIR": "/dev/null/data"})

    def post(self, texts, headers=None, **fields):
        rows = "".join(
            json.dumps({"id": f"{at:03}", "text": text, "row": at}) + "\n" for at, text in enumerate(texts)
        )
        files = {"file": ("corpus.jsonl", rows.encode())}
        return self.http.post("/v1/jobs", files=files, data={"method": "direct"} | fields, headers=headers)

    def submit(self, texts, **fields):
        response = self.post(texts, **fields)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def status(self, job):
        return self.http.get(f"/v1/jobs/{job}").raise_for_status().json()

    def wait(self, job):
        def ended():
            status = self.status(job)
            return status if status["ended"] else None

        return wait_until(ended, "the job to end")

    def wait_for_obstacle(self, job, words):
        wait_until(lambda: words in (self.status(job)["waiting_for"] or ""), f"the status to name {words!r}")

    def results(self, job):
        response = self.http.get(f"/v1/jobs/{job}/results", params={"format": "jsonl"}).raise_for_status()
        return [json.loads(line) for line in response.iter_lines()]

    def wait_until_held(self):
        wait_until((self.parser.folder / "holding").exists, "a chunk to reach the parser")

    def let_go(self):
        (self.parser.folder / "open").touch()

    def seen(self):
        """The texts that reached the parser, in order."""
        return (self.parser.folder / "seen").read_text(encoding="utf-8").splitlines()

    def assert_whole(self, job, texts, failing=()):
        """Every id comes out once and in order, with a result, or with a reason if its position is named."""
        status = self.wait(job)
        assert (status["status"], status["total"], status["failed"]) == ("done", len(texts), len(failing))
        assert status["done"] == len(texts) - len(failing)
        results = self.results(job)
        assert [(each["id"], each["text"]) for each in results] == [
            (f"{at:03}", text) for at, text in enumerate(texts)
        ]
        assert [at for at, each in enumerate(results) if each.get("error")] == list(failing)
        assert all(each["sentences"] for each in results if not each.get("error"))
        return results

    def _server(self, argv, env, port):
        url = f"http://127.0.0.1:{port}"
        return self._processes.start(
            argv, env, url, lambda: httpx.get(f"{url}/healthz", verify=False).is_success
        )
