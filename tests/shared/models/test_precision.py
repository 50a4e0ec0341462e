import pytest
import torch

from rolecast_models.shared import SharedEncoder
from rolecast_models.words import Reading, tamed

TOKENS = ("Les", "habitants", "du", "village", "refusent", "de", "vendre", "leurs", "terres", ".")
READING = Reading("fr", TOKENS, tuple(range(10)), tuple(range(10)), (0,) * 10)


def vectors(settings, precision):
    encoder = SharedEncoder(settings.model_copy(update={"precision": precision, "device": "cpu"}))
    assert encoder.precision == precision
    with encoder.turn():
        return tamed(encoder.head_inputs(encoder.encodings([READING])))


@pytest.fixture(scope="module")
def exact(model_settings):
    return vectors(model_settings, "float32")


@pytest.mark.parametrize("precision", ["int8", "bfloat16"])
def test_a_lower_precision_stays_close_to_float32(model_settings, exact, precision):
    mean = exact.mean(dim=0)

    likeness = torch.cosine_similarity(vectors(model_settings, precision) - mean, exact - mean)

    assert likeness.min() > 0.98
