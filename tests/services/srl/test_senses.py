import pytest

from rolecast_core.tree import Tree
from rolecast_srl.senses import Senses
from support.built import words

SENSES = Senses(
    {
        "rendre": {"return.02": 40.0},
        "se rendre": {"go.02": 3.0},
        "se rendre compte": {"realize.01": 3.0},
        "prendre": {"take.01": 90.0},
        "s'en prendre": {"attack.01": 3.0},
        "mettre": {"put.01": 90.0},
        "mettre en cause": {"accuse.01": 3.0},
    },
    "fr",
)


@pytest.mark.parametrize(
    ("sentence", "position", "roleset"),
    [
        ("Il/PRON/3/nsubj se/PRON/3/expl:pv rendre/VERB/0/root", 2, "go.02"),
        ("Il/PRON/3/nsubj le/PRON/3/obj rendre/VERB/0/root", 2, "return.02"),
        ("se/PRON/2/expl:pv rendre/VERB/0/root bien/ADV/2/advmod compte/NOUN/2/obj", 1, "realize.01"),
        ("se/PRON/2/expl:pv rendre/VERB/0/root compte/NOUN/2/obj", 2, "realize.01"),
        ("se/PRON/3/expl:pv en/PRON/3/iobj prendre/VERB/0/root", 2, "attack.01"),
        ("en/PRON/2/iobj prendre/VERB/0/root", 1, "take.01"),
        ("mettre/VERB/0/root en/ADP/3/case cause/NOUN/1/obl", 0, "accuse.01"),
        ("mettre/VERB/0/root en/ADP/3/case rayon/NOUN/1/obl", 0, "put.01"),
    ],
)
def test_the_longest_expression_has_its_own_senses_however_common_the_plain_verb(sentence, position, roleset):
    counts = SENSES.candidates(Tree(words(sentence)), position)

    assert max(counts, key=counts.get) == roleset
