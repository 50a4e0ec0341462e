import json

import pytest
from pydantic import ValidationError

from rolecast_gateway.delivery.destinations import DeliverySettings, Detector, Subscriber
from support.destinations import SECRET

URL = "http://127.0.0.1:8100"


def test_destinations_come_from_json_and_from_a_variable_for_each_field(monkeypatch):
    detector = {"kind": "sentences", "url": URL, "domain": "covid"}
    monkeypatch.setenv("ROLECAST_DESTINATIONS", json.dumps({"detector": detector}))
    monkeypatch.setenv("ROLECAST_DESTINATIONS__STANCE__URL", URL)
    monkeypatch.setenv("ROLECAST_DESTINATIONS__STANCE__SECRET", f"whsec_{SECRET}")
    monkeypatch.setenv("ROLECAST_DESTINATIONS__UNSET__URL", "")

    kinds = {name: type(each) for name, each in DeliverySettings().destinations.items()}
    assert kinds == {"detector": Detector, "stance": Subscriber}


@pytest.mark.parametrize(
    ("destination", "cause"),
    [
        ({"url": URL}, "secret"),
        ({"url": URL, "secret": "mot de passe"}, "openssl rand"),
        ({"url": "stance:8100", "secret": SECRET}, "scheme"),
        ({"url": URL, "secret": SECRET, "batchsize": 5}, "batchsize"),
        ({"url": URL, "secret": SECRET, "kind": "english"}, '"propositions" or "sentences"'),
        ({"url": URL, "kind": "sentences"}, "domain"),
        ({"url": URL, "secret": SECRET, "authorization": "Bearer clé"}, "ASCII"),
        (URL, "an object"),
    ],
)
def test_a_wrong_destination_is_refused_by_its_cause_without_showing_a_secret(
    monkeypatch, destination, cause
):
    monkeypatch.setenv("ROLECAST_DESTINATIONS", json.dumps({"stance": destination}))
    with pytest.raises(ValidationError, match=cause) as refusal:
        DeliverySettings()
    assert SECRET[:8] not in str(refusal.value)
    assert "mot de passe" not in str(refusal.value)
