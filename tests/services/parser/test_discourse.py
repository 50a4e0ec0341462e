"""Holders from fixed scores, so that these hold whatever the weights say."""

import numpy as np
import pytest

from rolecast_models.discourse_labels import AUTHOR, FIRST_WORD, NAME_TAGS, NOBODY, STANDINGS, marks_of
from rolecast_models.feeds import VisibleWords
from rolecast_parser.discourse import decode
from rolecast_parser.mentions import ParsedSentence, PassageScores
from support.built import words

QUOTED = ":/PUNCT/1/punct «/PUNCT/4/punct partons/VERB/1/parataxis"


def holder(description, name, kind=None):
    return claim(description, name, kind, by_author=0.3).holder


def claim(description, name, kind, by_author):
    """Of the last word. It is asserted, and its pointer is split between the author and the name."""
    sentences = [words(each) for each in description.split(" | ")]
    parsed, end = [], 0
    for word in (word for each in sentences for word in each):
        parsed.append(word.model_copy(update={"start": end, "end": (end := end + len(word.form) + 1) - 1}))
    forms, size = [word.form for word in parsed], len(parsed)
    tags = [NAME_TAGS.index(f"B-{kind}") if kind and form == name else 0 for form in forms]
    pointers = np.full((2, size, FIRST_WORD + size), 1e-6)
    pointers[0, :, AUTHOR], pointers[0, :, FIRST_WORD + forms.index(name)] = by_author, 1 - by_author
    pointers[1, :, NOBODY] = 1
    names = np.log(np.eye(len(NAME_TAGS))[tags] + 1e-6)
    standings = np.log([[0.3 if status == "asserted" else 0.01 for status, _ in STANDINGS]] * size)
    scores = PassageScores(0, range(size), names, standings, -np.ones(size), *np.log(pointers))
    placed = iter(parsed)
    sentences = [tuple(next(placed) for _ in each) for each in sentences]
    read = [ParsedSentence(each, VisibleWords.of(each, "fr"), None) for each in sentences]
    text = " ".join(forms)
    _, [*_, claims] = decode(text, read, list(marks_of([each.words for each in read], text)), [scores])
    return claims[-1]


@pytest.mark.parametrize(
    ("description", "name", "kind", "speaks"),
    [
        ("Mali/PROPN/0/root :/PUNCT/1/punct partons/VERB/1/parataxis", "Mali", "LOC", False),
        ("Vidal/PROPN/0/root :/PUNCT/1/punct partons/VERB/1/parataxis", "Vidal", "PER", True),
        ("Sur/ADP/2/case RTL/PROPN/0/root :/PUNCT/2/punct partons/VERB/2/parataxis", "RTL", "ORG", False),
        ("Selon/ADP/2/case RTL/PROPN/4/obl il/PRON/4/nsubj part/VERB/0/root", "RTL", "ORG", True),
        ("Moscou/PROPN/2/nsubj veut/VERB/0/root partir/VERB/2/xcomp", "Moscou", "LOC", True),
        (f"Santé/PROPN/0/root {QUOTED}", "Santé", "PER", False),
        ("Renault/PROPN/0/root :/PUNCT/1/punct partons/VERB/1/parataxis", "Renault", "ORG", False),
        (f"Vidal/PROPN/0/root {QUOTED}", "Vidal", "PER", True),
        ("#Vidal/PROPN/0/root :/PUNCT/1/punct partons/VERB/1/parataxis", "#Vidal", "PER", False),
        ("#Mali/PROPN/3/obl :/PUNCT/3/punct partons/VERB/0/root", "#Mali", "PER", False),
    ],
)
def test_a_topic_or_a_station_holds_no_claim(description, name, kind, speaks):
    found = holder(description, name, kind)

    assert (found and found.entity) == (name if speaks else None)


@pytest.mark.parametrize(
    ("before", "speaks"),
    [
        ("«/PUNCT/2/punct osez/VERB/0/root »/PUNCT/2/punct | Vidal/PROPN/0/root", False),
        ("«/PUNCT/2/punct osez/VERB/0/root »/PUNCT/2/punct Vidal/PROPN/2/appos", False),
        (f"Vidal/PROPN/0/root {QUOTED} »/PUNCT/4/punct", False),
        (f"Vidal/PROPN/0/root {QUOTED}", True),
        ("«/PUNCT/2/punct osez/VERB/4/ccomp »/PUNCT/2/punct dit/VERB/0/root Vidal/PROPN/4/nsubj", True),
    ],
)
def test_a_name_that_only_signs_a_quotation_holds_nothing_after_it(before, speaks):
    assert bool(holder(f"{before} | résistons/VERB/0/root", "Vidal", "PER")) == speaks


@pytest.mark.parametrize(
    ("after", "speaks"),
    [
        ("ajouter/VERB/0/root que/SCONJ/3/mark résistons/VERB/1/ccomp", True),
        ("ajouter/VERB/0/root que/SCONJ/3/mark fous/ADJ/1/ccomp sont/AUX/3/cop", True),
        ("selon/ADP/2/case Vidal/PROPN/3/obl résistons/VERB/0/root", True),
        ("Vidal/PROPN/2/nsubj résiste/VERB/0/root", False),
    ],
)
def test_a_name_that_signs_a_quotation_still_holds_what_is_then_reported(after, speaks):
    assert bool(holder(f"Vidal/PROPN/0/root {QUOTED} »/PUNCT/4/punct | {after}", "Vidal", "PER")) == speaks


@pytest.mark.parametrize(
    ("description", "status", "said"),
    [
        ("Vidal/PROPN/2/nsubj vouloir/VERB/0/root partir/VERB/2/xcomp", "wanted", (0, 5)),
        ("juges/NOUN/0/root qui/PRON/3/nsubj vouloir/VERB/1/acl:relcl partir/VERB/3/xcomp", "wanted", (0, 5)),
        ("nous/PRON/2/nsubj vouloir/VERB/0/root partir/VERB/2/xcomp", "wanted", None),
        (
            "Vidal/PROPN/3/nsubj lui/PRON/3/iobj vouloir/VERB/0/root de/ADP/5/mark partir/VERB/3/xcomp",
            "asserted",
            None,
        ),
        ("cela/PRON/2/nsubj vouloir/VERB/0/root dire/VERB/2/xcomp", "asserted", None),
    ],
)
def test_what_someone_wants_to_do_is_their_wish_and_not_the_authors_fact(description, status, said):
    found = claim(description, description.partition("/")[0], None, by_author=0.9)

    assert (found.status, found.holder and (found.holder.start, found.holder.end)) == (status, said)


@pytest.mark.parametrize("pronoun", ["elle", "-elle", "-t-elle", "‑t‑elle", "-t'elle"])
def test_a_pronoun_holds_a_claim_without_what_joins_it_to_its_verb(pronoun):
    found = holder(f"ajoute/VERB/0/root {pronoun}/PRON/1/nsubj partez/VERB/1/ccomp", pronoun)

    assert f"ajoute {pronoun}"[found.start : found.end] == "elle"
