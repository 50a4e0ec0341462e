"""A proxy that the environment names sees nothing of what goes to this machine."""

import threading
from contextlib import suppress

import pytest

from rolecast.client import Client, ClientError
from rolecast_core.errors import RolecastError
from rolecast_core.hosts import is_local
from rolecast_core.settings import Settings
from rolecast_core.stages import TranslationRequest
from rolecast_gateway.delivery.destinations import Detector
from rolecast_gateway.delivery.posting import connect, post
from rolecast_jobs.leases import Setback, Ticket
from rolecast_pipeline.table import STAGES
from rolecast_service.remote import RemoteStage
from rolecast_worker.internal_client import InternalClient
from support.destinations import recording

SENDERS = {
    "client": lambda url: Client(url, api_key="key", retries=0).label("secret"),
    "stage": lambda url: RemoteStage(STAGES["translator"], Settings(translator_url=url))(
        [TranslationRequest(text="secret")]
    ),
    "worker": lambda url: InternalClient(url, threading.Event()).release(Ticket(job="a", chunk=1), Setback()),
    "delivery": lambda url: post(connect(Detector(kind="sentences", url=url, domain="covid")), url, b"{}"),
}


@pytest.mark.parametrize("sender", SENDERS)
def test_a_request_to_the_loopback_goes_straight_there(sender, monkeypatch):
    with recording() as proxy, recording() as server:
        monkeypatch.setenv("http_proxy", proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        with suppress(ClientError, RolecastError):
            SENDERS[sender](server.url)
    assert (len(proxy.requests), len(server.requests)) == (0, 1)


def test_only_a_public_host_may_be_reached_through_a_proxy():
    assert all(map(is_local, ["localhost", "::1", "127.0.0.2", "10.1.2.3", "stance", "db.internal"]))
    assert not any(map(is_local, ["rolecast.example.org", "localhost.example.org"]))
