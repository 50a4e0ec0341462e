"""Trains the role classifier for raw text, on the network's own trees so that it learns their faults."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import log_softmax

from rolecast.hindi_english.gold import GoldSentence
from rolecast.hindi_english.svm import Example, fit_svm
from rolecast_core.tokens import whole_token
from rolecast_hindi.arguments import find_arguments, find_predicates
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.linear import LinearModel
from rolecast_hindi.repairs import repaired
from rolecast_hindi.role_features import role_features
from rolecast_hindi.syntax import Tagger

_TRUST = {"typed": 1.0, "tweets": 0.3, "english": 0.6, "hindi": 0.3}
"""The tweets' English words are guesses, and the English roles were mapped from another scheme."""


def train_roles(drawn: Sequence[tuple[str, GoldSentence]], tagger: Tagger, lexicon: Lexicon) -> LinearModel:
    examples: list[Example] = []
    weights: list[float] = []
    parses = tagger([[whole_token(word.form, 0) for word in gold] for _, gold in drawn])
    for (corpus, gold), tagged in zip(drawn, parses, strict=True):
        sentence = repaired(tagged, lexicon)
        for verb, _, _ in find_predicates(sentence):
            for head, _, _ in find_arguments(sentence, verb):
                if gold[head].role and gold[head].head == verb + 1:
                    examples.append((role_features(sentence, verb, head), gold[head].role))
                    weights.append(_TRUST[corpus])
    kept = len(examples) * 19 // 20
    return _calibrated(fit_svm(examples[:kept], cost=0.08, least=3, weights=weights[:kept]), examples[kept:])


def _calibrated(model: LinearModel, unseen: Sequence[Example]) -> LinearModel:
    """Scaled so that the softmax of its scores is the chance that a label is right."""
    known = [(features, label) for features, label in unseen if label in model.labels]
    scores = np.array([model.scores(features) for features, _ in known])
    truths = np.arange(len(known)), [model.labels.index(label) for _, label in known]
    scale = max(np.arange(1, 8, 0.25).tolist(), key=lambda each: log_softmax(scores * each, 1)[truths].sum())
    return replace(model, weights=model.weights * scale, bias=model.bias * scale)
