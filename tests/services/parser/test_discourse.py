"""Holders from fixed scores, so that these hold whatever the weights say."""

import numpy as np
import pytest

from rolecast_models.discourse_labels import AUTHOR, FIRST_WORD, NAME_TAGS, NOBODY, STANDINGS
from rolecast_models.feeds import VisibleWords
from rolecast_parser.discourse import ParsedSentence, _Document, _Scores
from support.built import words


def holder(description, name, kind=None):
    """Of the last word, whose pointer leans to another word rather than to the author."""
    parsed = words(description)
    forms, size = [word.form for word in parsed], len(parsed)
    tags = [NAME_TAGS.index(f"B-{kind}") if kind and form == name else 0 for form in forms]
    pointers = np.full((2, size, FIRST_WORD + size), 1e-6)
    pointers[0, :, AUTHOR], pointers[0, :, FIRST_WORD + forms.index(name)] = 0.3, 0.7
    pointers[1, :, NOBODY] = 1
    names = np.log(np.eye(len(NAME_TAGS))[tags] + 1e-6)
    scores = _Scores(
        0, range(size), names, np.full((size, len(STANDINGS)), -2), -np.ones(size), *np.log(pointers)
    )
    sentence = ParsedSentence(parsed, VisibleWords.of(parsed, "fr"), None)
    _, [claims] = _Document(" ".join(forms), [sentence]).read([scores])
    return claims[-1].holder


@pytest.mark.parametrize(
    ("description", "name", "kind", "speaks"),
    [
        ("Mali/PROPN/0/root :/PUNCT/1/punct partons/VERB/1/parataxis", "Mali", "LOC", False),
        ("Vidal/PROPN/0/root :/PUNCT/1/punct partons/VERB/1/parataxis", "Vidal", "PER", True),
        ("Sur/ADP/2/case RTL/PROPN/0/root :/PUNCT/2/punct partons/VERB/2/parataxis", "RTL", "ORG", False),
        ("Selon/ADP/2/case RTL/PROPN/4/obl il/PRON/4/nsubj part/VERB/0/root", "RTL", "ORG", True),
        ("Moscou/PROPN/2/nsubj veut/VERB/0/root partir/VERB/2/xcomp", "Moscou", "LOC", True),
    ],
)
def test_a_topic_or_a_station_holds_no_claim(description, name, kind, speaks):
    found = holder(description, name, kind)

    assert (found and found.entity) == (name if speaks else None)


@pytest.mark.parametrize("pronoun", ["elle", "-elle", "-t-elle", "‑t‑elle", "-t'elle"])
def test_a_pronoun_holds_a_claim_without_what_joins_it_to_its_verb(pronoun):
    found = holder(f"ajoute/VERB/0/root {pronoun}/PRON/1/nsubj partez/VERB/1/ccomp", pronoun)

    assert f"ajoute {pronoun}"[found.start : found.end] == "elle"
