import json

import pytest

from rolecast_claims.propositions import propositions
from rolecast_core.document import Options, Record
from support.processes import ROOT


def frames(pipeline, text, english=None, **options):
    [document] = pipeline.label([Record(text=text, english=english)], Options(**options))
    return [frame for sentence in document.sentences for frame in sentence.frames]


@pytest.mark.parametrize(
    "options",
    [{"method": "direct"}, {"method": "fast"}, {}, {"check": False}],
    ids=["direct", "fast", "checked", "unchecked"],
)
def test_a_noun_with_a_core_argument_has_a_frame(pipeline, options):
    found = frames(
        pipeline,
        "Ils dénoncent l'arrestation de la journaliste.",
        "They denounce the arrest of the journalist.",
        **options,
    )

    [noun] = [each for each in found if each.predicate.text == "arrestation"]
    assert noun.roleset == "arrest.01"
    assert [(each.role, each.text) for each in noun.arguments] == [("ARG1", "de la journaliste")]


@pytest.mark.parametrize("method", ["direct", "projection"])
def test_a_light_verb_and_its_noun_are_one_frame_and_a_thing_has_none(pipeline, method):
    cases = {
        ("a", "peur"): ("Le maire a peur du chien de Luc.", "The mayor fears Luc's dog."),
        ("font", "confiance"): ("Les voisins font confiance au maire.", "The neighbours trust the mayor."),
        ("avons", "besoin"): ("Nous avons besoin du vélo de Léa.", "We need Léa's bicycle."),
        ("fait", "appel"): ("La ville fait appel à des bénévoles.", "The town appeals to volunteers."),
    }

    def evokers(pair):
        found = frames(pipeline, *pair, method=method)
        return [(each.light_verb and each.light_verb.text, each.predicate.text) for each in found]

    missed = [pair for words, pair in cases.items() if evokers(pair) != [words]]
    assert len(missed) <= 1, missed


def test_most_senses_that_turn_on_context_are_right(pipeline):
    cases = [json.loads(line) for line in (ROOT / "tests/cases/senses.jsonl").open(encoding="utf-8")]

    def is_right(case):
        start = case["text"].index(case["predicate"])
        within = range(start, start + len(case["predicate"]))
        found = frames(pipeline, case["text"], method="direct")
        return any(each.predicate.start in within and each.roleset in case["rolesets"] for each in found)

    assert sum(map(is_right, cases)) >= 0.7 * len(cases)


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("Non à la fermeture des classes !", [("oppose.01", "à la fermeture des classes")]),
        (
            "Oui au référendum, non aux privilèges.",
            [("support.01", "au référendum"), ("oppose.01", "aux privilèges")],
        ),
        ("Je suis contre cette réforme.", [("oppose.01", "Je", "cette réforme")]),
        ("Nous ne sommes pas pour la guerre.", [("support.01", "Nous", "pas", "la guerre")]),
        ("Ce livre est pour ma sœur.", []),
        ("Il vit non à Paris mais à Lyon.", []),
    ],
)
def test_a_word_that_takes_a_side_has_a_frame(pipeline, text, sides):
    found = [
        each
        for each in frames(pipeline, text, method="direct")
        if each.roleset in ("support.01", "oppose.01")
    ]

    assert [(each.roleset, *(one.text for one in each.arguments)) for each in found] == sides


def test_taking_a_side_has_the_status_and_the_polarity_of_its_copula(pipeline):
    [document] = pipeline.label([Record(text="Je ne suis pas contre cette loi.")], Options(method="direct"))

    [side] = [each for each in propositions(document) if each.predicate == "contre"]

    assert (side.status, side.polarity, side.negated) == ("asserted", "negative", True)
