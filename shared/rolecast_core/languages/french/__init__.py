"""French."""

from rolecast_core.languages.description import TargetLanguage
from rolecast_core.languages.french.grammar import GRAMMAR
from rolecast_core.languages.french.writing import AMBIGUOUS_CONTRACTIONS, CONTRACTIONS, WRITING


def _without_euphonic_t(token: str) -> str:
    """With it, the pronoun of "a-t-il" passes for an expletive."""
    return token.replace("-t-i", "-i")


FRENCH = TargetLanguage(
    code="fr",
    name="French",
    writing=WRITING,
    lead_in=("Voici", "ce", "que", "l'", "on", "dit", ":"),
    for_encoder=_without_euphonic_t,
    contractions=CONTRACTIONS,
    ambiguous_contractions=AMBIGUOUS_CONTRACTIONS,
    grammar=GRAMMAR,
)
