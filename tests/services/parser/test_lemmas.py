import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_parser.lemmas import lemma_and_features, lemmatize


def finite(mood="Ind", number="Sing", person=3, tense="Pres"):
    return f"Mood={mood}|Number={number}|Person={person}|Tense={tense}|VerbForm=Fin"


PARTICIPLE = "Gender=Masc|Number=Sing|Tense=Past|VerbForm=Part"


@pytest.mark.parametrize(
    ("form", "guesses", "lemma", "feats"),
    [
        ("vit", [finite(), finite(tense="Past")], "vivre", finite()),
        ("vit", [finite(tense="Past"), finite()], "voir", finite(tense="Past")),
        ("dors", [finite(), finite(person=2)], "dormir", finite(person=2)),
        ("partirai", [finite("Cnd", person=1)], "partir", finite(person=1, tense="Fut")),
        ("espérait", [finite("Cnd")], "espérer", finite(tense="Imp")),
        ("rejete", [PARTICIPLE, finite()], "rejeter", PARTICIPLE),
        ("règlera", [finite(tense="Fut")], "régler", finite(tense="Fut")),
        ("disparait", [finite()], "disparaître", finite()),
        ("ghosteraient", [finite()], "ghoster", finite("Cnd", "Plur")),
        ("mdr", [finite("Cnd"), finite()], "mdr", finite()),
    ],
)
def test_the_model_chooses_only_among_a_verbs_readings(form, guesses, lemma, feats):
    assert lemma_and_features(form, "VERB", tuple(guesses), "fr") == (lemma, feats)


@pytest.mark.parametrize(
    ("form", "feats", "has_object", "lemma"),
    [
        ("suis", finite(person=1), True, "suivre"),
        ("suis", finite(person=1), False, "être"),
        ("fondent", finite(number="Plur"), False, "fondre"),
    ],
)
def test_an_object_tells_homographs_apart(form, feats, has_object, lemma):
    assert lemma_and_features(form, "VERB", (feats,), "fr", has_object)[0] == lemma


@pytest.mark.parametrize(
    ("word", "lang", "lemma"),
    [
        ("soeurs NOUN", "fr", "sœur"),
        ("communes NOUN", "fr", "commune"),
        ("fois NOUN", "fr", "fois"),
        ("vieilles ADJ", "fr", "vieux"),
        ("sommes AUX", "fr", "être"),
        ("-t-elle PRON", "fr", "lui"),
        ("Paris PROPN", "fr", "Paris"),
        ("went VERB", "en", "go"),
        ("hoping VERB", "en", "hope"),
        ("children NOUN", "en", "child"),
    ],
)
def test_lemmas_are_the_dictionarys(word, lang, lemma):
    assert lemmatize(*word.split(), lang) == lemma


@given(st.text(min_size=1), st.sampled_from(["VERB", "NOUN", "PRON", "X"]), st.sampled_from(["fr", "en"]))
def test_any_word_gets_a_lemma_and_features(form, upos, lang):
    assert all(lemma_and_features(form, upos, (finite(), "_"), lang))
