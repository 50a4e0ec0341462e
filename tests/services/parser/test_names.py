import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.document import Options, Record
from rolecast_core.languages import LANGUAGES
from rolecast_parser.names import Name, fullest_names, tagged_spans
from support import built

CUES = LANGUAGES["fr"].cues


def words_of(forms):
    return built.words(" ".join(f"{form}/PROPN/0/root" for form in forms))


@pytest.mark.parametrize(
    ("marked", "entities"),
    [
        ("[PER Roux] puis [PER Anne Roux]", ["Anne Roux"] * 2),
        ("[PER Anne Roux], [PER Luc Roux], [PER Roux]", ["Anne Roux", "Luc Roux", "Roux"]),
        ("[PER Anne Le Goff], [PER Le Goff], [PER @AnneLeGoff], [PER A. Le Goff]", ["Anne Le Goff"] * 4),
        ("[PER Léa Paris] à [LOC Paris]", ["Léa Paris", "Paris"]),
        ("[ORG Union des familles] ([ORG UDF]), [ORG UDF]", ["Union des familles"] * 3),
        (
            "[ORG Banque centrale européenne], [ORG BCE], [ORG Banque]",
            [*["Banque centrale européenne"] * 2, "Banque"],
        ),
    ],
)
def test_a_short_name_stands_for_a_longer_one_only_where_one_fits(marked, entities):
    text, names = "", []
    for before, kind, name in re.findall(r"([^[]*)\[(\w+) ([^]]*)]", marked):
        names.append(Name(len(text + before), len(text := text + before + name), kind))

    assert fullest_names(names, text) == entities


@given(
    st.lists(st.tuples(st.integers(0, 6), st.sampled_from(["Anne", "@luc", ","]), st.booleans()), min_size=1)
)
def test_names_never_overlap_or_cross_a_sentence_and_a_handle_is_one_alone(words):
    tags, forms, breaks = zip(*words, strict=True)
    sentences = np.cumsum(breaks).tolist()

    spans = tagged_spans(np.log(np.eye(7)[list(tags)] * 0.93 + 0.01), words_of(forms), sentences, CUES)

    covered = [at for start, end, _ in spans for at in range(start, end)]
    assert covered == sorted(set(covered))
    assert all(sentences[start] == sentences[end - 1] for start, end, _ in spans)
    assert {(at, at + 1) for at, form in enumerate(forms) if form[0] == "@"} <= {each[:2] for each in spans}


@pytest.mark.parametrize(
    ("description", "tags", "spans"),
    [
        ("Conseil/NOUN/0/root d'/ADP/3/case État/NOUN/1/nmod", [3, 4, 3], [(0, 3)]),
        ("E./PROPN/0/root Roux/PROPN/1/flat:name", [1, 1], [(0, 2)]),
        ("Roux/PROPN/0/root de/ADP/3/case nuit/NOUN/1/nmod", [1, 2, 0], [(0, 1)]),
        ("#Roux/PROPN/0/root #Vidal/PROPN/1/flat:name", [1, 2], [(0, 1), (1, 2)]),
        ("Roux/PROPN/0/root Lyon/PROPN/1/nmod", [1, 5], [(0, 1), (1, 2)]),
        ("Lutte/NOUN/0/root ouvrière/ADJ/1/amod", [3, 0], [(0, 2)]),
        ("Cour/NOUN/0/root d'/ADP/3/case appel/NOUN/1/nmod", [3, 0, 0], [(0, 3)]),
        ("France/PROPN/0/root insoumise/ADJ/1/amod", [5, 0], [(0, 2)]),
        ("France/PROPN/0/root entière/ADJ/1/amod", [5, 0], [(0, 1)]),
        ("RN/NOUN/0/root divisé/ADJ/1/amod", [3, 0], [(0, 1)]),
        ("Union/NOUN/0/root européenne/ADJ/1/amod forte/ADJ/1/amod", [3, 4, 0], [(0, 2)]),
    ],
)
def test_a_name_is_whole_and_ends_on_no_preposition(description, tags, spans):
    found = tagged_spans(
        np.log(np.eye(7)[tags] * 0.93 + 0.01), built.words(description), [0] * len(tags), CUES
    )

    assert [each[:2] for each in found] == spans


@pytest.mark.parametrize("method", ["direct", "fast"])
def test_a_pronoun_finds_its_name_however_deep_in_a_long_text(pipeline, method):
    text = (
        "La séance reprend dans le calme. " * 150
        + "Hélène Vidal a pris la parole à Lyon. Elle a critiqué le budget."
    )

    [document] = pipeline.label([Record(text=text)], Options(method=method))

    assert [(each.text, each.kind, each.type, each.entity) for each in document.mentions] == [
        ("Hélène Vidal", "name", "PER", "Hélène Vidal"),
        ("Lyon", "name", "LOC", "Lyon"),
        ("Elle", "pronoun", "PER", "Hélène Vidal"),
    ]
    assert all(text[each.start : each.end] == each.text for each in document.mentions)
    assert all(sentence.claims for sentence in document.sentences)


def test_an_organisation_takes_no_word_that_the_tagger_rules_out():
    words = built.words("Poste/NOUN/0/root seule/ADJ/1/amod")

    [found] = tagged_spans(np.log(np.eye(7)[[3, 0]] * 0.993 + 0.001), words, [0, 0], CUES)

    assert found[:2] == (0, 1)
