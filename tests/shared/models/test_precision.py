import numpy as np

from rolecast_models.feeds import VisibleWords
from rolecast_models.folder import ModelFolder
from rolecast_models.model import Model

TOKENS = ("Les", "habitants", "du", "village", "refusent", "de", "vendre", "leurs", "terres", ".")
SENTENCE = VisibleWords("fr", TOKENS, tuple(range(10)), tuple(range(10)), (0,) * 10)


def vectors_and_predicates(settings, precision):
    model = Model(ModelFolder.open(), settings.model_copy(update={"precision": precision, "device": "cpu"}))
    assert model.precision == precision
    tokens, words = model.head_inputs([SENTENCE], model.encodings([SENTENCE]))
    return tokens, (model.engine.run("roles.predicates", tokens, words)[0] > 0).tolist()


def test_the_int8_graphs_stay_close_to_the_network_in_float32(model_settings):
    (exact, predicates), (rounded, found) = (
        vectors_and_predicates(model_settings, each) for each in ("float32", "int8")
    )

    exact, rounded = exact - exact.mean(axis=0), rounded - exact.mean(axis=0)
    likeness = (exact * rounded).sum(1) / np.linalg.norm(exact, axis=1) / np.linalg.norm(rounded, axis=1)

    assert likeness.min() > 0.98
    assert found == predicates == [token in ("refusent", "vendre") for token in TOKENS]
