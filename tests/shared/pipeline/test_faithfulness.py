import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_claims.propositions import propositions
from rolecast_core.document import Options, Record
from rolecast_core.trace import SentenceEdit, Translation
from rolecast_pipeline.faithfulness import find_doubt
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.tracing import Stages

FRENCH, TRUE, FALSE = (
    "Nous ne soutenons pas votre projet.",
    "We do not support your project.",
    "We support your project.",
)
LONG = "Le maire a fermé la piscine, parce que la ville manque d'argent pour payer les travaux."


@pytest.mark.parametrize(
    ("french", "english", "doubt"),
    [
        (FRENCH, TRUE, None),
        (FRENCH, FALSE, "negation"),
        ("Il veut partir.", "He doesn't want to leave.", "negation"),
        ("Je crois pas qu'il mente.", "I think he is lying.", "negation"),
        ("Personne n'a voté.", "Nobody voted.", None),
        ("Il ne lit que le journal.", "He only reads the paper.", None),
        ("Il n'a pas pu venir.", "He was unable to come.", None),
        ("Elle a 10 000 voix à 20 h.", "She has 10,000 votes at 8 p.m.", None),
        ("Il emploie trois salariés.", "He employs 3 workers.", None),
        ("Il emploie trois salariés.", "He employs five workers.", "number"),
        ("Il emploie trente salariés.", "He employs workers.", "number"),
        ("La dette atteint 2 milliards.", "The debt has reached 2 million.", "number"),
        ("Elle quitte Londres pour l'Allemagne.", "She is leaving London for Germany.", None),
        ("Durand accuse le gouvernement.", "Lefebvre accuses the government.", "name"),
        ("Elle part pour l'Allemagne.", "She is leaving for Spain.", "name"),
        (LONG, "The mayor closed the pool, because the town has too little money to pay for the work.", None),
        (LONG, "The mayor closed the pool.", "omission"),
        (LONG, LONG, "omission"),
    ],
)
def test_a_translation_is_checked_against_its_source(french, english, doubt):
    assert find_doubt(french, english, "fr") == doubt


@given(st.text(), st.text())
def test_any_pair_can_be_checked(french, english):
    assert find_doubt(french, english, "fr") in (None, "negation", "number", "name", "omission")


class Mistranslator:
    def __init__(self, second):
        self.models, self.second = {"translator": "mistaken"}, second

    def __call__(self, batch):
        return [Translation(text=self.second if each.again else FALSE) for each in batch]


@pytest.mark.parametrize(("second", "flags"), [(TRUE, ()), (FALSE, ("doubtful-translation",))])
def test_a_false_translation_is_made_again_and_then_flagged(pipeline, second, flags):
    stages = Stages(pipeline._stages | {"translator": Mistranslator(second)})

    [document] = Pipeline(stages, 1000).label([Record(text=FRENCH)], Options())

    assert (document.sentences[0].english, document.flags) == (second, flags)


def test_a_doubtful_translation_decides_no_label_and_reaches_no_proposition(pipeline):
    [document] = pipeline.label([Record(text=FRENCH, english=FALSE)], Options())

    [sentence] = document.sentences
    assert sentence.doubtful_translation and sentence.english_side is None
    assert {frame.source for frame in sentence.frames} == {"model"}
    assert {each.english for each in propositions(document)} == {None}


def test_the_published_algorithm_projects_it_under_the_flag(pipeline):
    [document] = pipeline.label([Record(text=FRENCH, english=FALSE)], Options(method="fcfa"))

    assert document.flags == ("doubtful-translation",) and document.sentences[0].english_side


def test_a_persons_edit_is_taken_on_trust(pipeline):
    [explained] = pipeline.explain([Record(text=FRENCH)], Options(), {0: SentenceEdit(english=FALSE)})

    assert not explained.document.flags and explained.document.sentences[0].english_side
