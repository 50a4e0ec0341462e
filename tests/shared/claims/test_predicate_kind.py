from rolecast_claims.propositions import propositions
from support.analysed import analysed


def test_verbs_can_be_told_from_nouns_and_adjectives():
    document = analysed(
        "Son/DET/2/det refus/NOUN/3/nsubj semble/VERB/0/root utile/ADJ/3/xcomp",
        {"refus": ("refuse.01", {}), "semble": ("seem.01", {}), "utile": ("useful.01", {})},
    )
    assert [each.predicate_kind for each in propositions(document)] == ["noun", "verb", "adjective"]


def test_a_noun_with_a_light_verb_counts_as_a_verb():
    document = analysed("Faites/VERB/0/root confiance/NOUN/1/obj", {"confiance": ("trust.02", {})})
    [sentence] = document.sentences
    [frame] = sentence.frames
    verb = frame.predicate.model_copy(update={"start": 0, "end": 6, "word": 1, "text": "Faites"})
    sentence = sentence.model_copy(update={"frames": (frame.model_copy(update={"light_verb": verb}),)})
    [proposition] = propositions(document.model_copy(update={"sentences": (sentence,)}))
    assert proposition.predicate_kind == "verb"
