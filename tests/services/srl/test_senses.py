import pytest

from rolecast_core.tree import Tree
from rolecast_models.folder import Lexicon
from rolecast_srl.senses import candidates
from support.built import words

ENTRIES = {"rendre": {"return.02": 40.0}, "se rendre": {"go.02": 3.0}}


@pytest.mark.parametrize(
    ("clitic", "roleset"), [("se/PRON/3/expl:pv", "go.02"), ("le/PRON/3/obj", "return.02")]
)
def test_a_pronominal_verb_has_its_own_senses_however_common_the_plain_one(clitic, roleset):
    tree = Tree(words(f"Il/PRON/3/nsubj {clitic} rendre/VERB/0/root"))

    counts = candidates(tree, 2, "fr", Lexicon(lemmas={}, rolesets={"fr": ENTRIES}))

    assert max(counts, key=counts.get) == roleset
    assert "return.02" in counts
