"""Repairs frames on nouns and adjectives, whose arguments lie in their own phrase."""

from rolecast_core.rolesets import NUMBERED_ROLES, base_role
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair
from rolecast_projector.span_repairs import conflict, loose_piece
from rolecast_projector.syntax import GrammarTree

_ROLES = (*NUMBERED_ROLES, "ARGM-NEG", "ARGM-TMP", "ARGM-LOC")
_COMPLEMENTS = ("nmod", "obl", "acl", "ccomp", "xcomp", "amod", "det", "nsubj", "advmod")


def own_phrase(draft: Draft, pair: Pair) -> None:
    """In "son refus de la loi", the possessive and the complement are the arguments."""
    tree, predicate = pair.french, draft.evoker.predicate
    for argument in draft.arguments:
        head = _complement_around(tree, argument.head, predicate)
        claimed = {predicate} | {other.head for other in draft.arguments if other != argument}
        if base_role(argument.role) not in _ROLES:
            draft.record("own-phrase", f"A noun or an adjective takes no {argument.role}.", removed=argument)
        elif head is None or head in claimed or not (span := tree.constituent(head, predicate, claimed)):
            reason = f"{pair.quote(argument.positions)} is no complement of {pair.quote(predicate)}."
            draft.record("own-phrase", reason, removed=argument)
        else:
            reason = f"The complement of {pair.quote(predicate)} is {pair.quote(span)}."
            draft.reshape("own-phrase", reason, argument, span, head)


def _complement_around(tree: GrammarTree, word: int, predicate: int) -> int | None:
    """Also the noun that an adjective qualifies."""
    if tree.relation(predicate) == "amod" and word == tree.parent(predicate):
        return word
    while (parent := tree.parent(word)) != predicate:
        if parent is None:
            return None
        word = parent
    is_article = tree.relation(word) == "det" and "Poss=Yes" not in tree.words[word].feats
    is_subject_of_a_noun = tree.relation(word) == "nsubj" and tree.words[predicate].upos != "ADJ"
    is_complement = tree.relation(word) in _COMPLEMENTS and tree.words[word].deprel != "acl:relcl"
    return word if is_complement and not (is_article or is_subject_of_a_noun) else None


def no_core_argument(draft: Draft, pair: Pair) -> None:
    """ "La hausse des prix" has a frame, and "une hausse" has none. It runs after the check."""
    if not (pair.french.is_verb(draft.verb) or any(each.role in NUMBERED_ROLES for each in draft.arguments)):
        reason = f"{pair.quote(draft.verb)} is no verb and has no core argument, so it is not a predicate."
        draft.record("no-core-argument", reason, drops_frame=True)


NOUN_REPAIRS = (loose_piece, own_phrase, conflict)
