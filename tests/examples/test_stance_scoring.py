import pytest

from rolecast_claims.propositions import propositions
from rolecast_core.document import Options, Record
from stance_example.english import english_stances
from stance_example.messages import Proposition
from stance_example.scoring import stances

CASES = {
    "Nous soutenons votre projet.": [("alice", "votre projet", 1)],
    "Je ne soutiens pas cette réforme.": [("alice", "cette réforme", -1)],
    "Paul refuse la réforme.": [("Paul", "réforme", -1)],
    "Je veux protéger les forêts.": [("alice", "forêts", 1)],
    "Je veux abolir cette taxe.": [("alice", "cette taxe", -1)],
    "Il faut protéger les forêts.": [("alice", "forêts", 1)],
    "Je suis contre cette loi.": [("alice", "cette loi", -1)],
    "Je ne crois pas que Paul soutienne la réforme.": [("Paul", "réforme", -1)],
    "Paul dit qu'il faut protéger les forêts.": [("Paul", "forêts", 1)],
    "Ils veulent abolir cette taxe.": [],
    "La digue protège le village.": [],
    "Soutenez-vous la réforme ?": [],
}


@pytest.fixture(scope="module")
def found(pipeline):
    documents = pipeline.label([Record(text=text, meta={"author": "alice"}) for text in CASES], Options())
    return {
        document.text: list(
            stances(Proposition(key="", **each.model_dump()) for each in propositions(document))
        )
        for document in documents
    }


@pytest.mark.parametrize("text", CASES)
def test_a_stance_has_its_holder_its_target_and_its_sign(found, text):
    assert [(each.holder, each.target, pytest.approx(each.attitude)) for each in found[text]] == CASES[text]


def test_bare_english_is_scaled_by_the_negation_and_the_modals_before_the_trigger():
    scored = english_stances("We don't support the plan, but she might oppose the tax.")

    assert [(each.belief_content, each.belief_strength, each.sentiment_strength) for each in scored] == [
        ("the plan", -3, 1),
        ("the tax", 1, -1),
    ]
