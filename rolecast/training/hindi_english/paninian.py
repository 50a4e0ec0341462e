"""Pal and Sharma's two steps on given Paninian trees, and our additions to them."""

from collections.abc import Collection

from rolecast.corpora.hindi_english.tweets import Node, UdWord
from rolecast_hindi.linear import Features

ALL_FOURTEEN = range(1, 15)
FEATURE_NAMES = (
    "predicate",
    "head word",
    "the head's tag",
    "phrase type",
    "predicate with phrase type",
    "predicate with head word",
    "Paninian dependency label",
    "named entity",
    "tag with phrase type",
    "head word with phrase type",
    "UD tag",
    "UD relation",
    "predicate with its language",
    "head word with its language",
)
_FUNCTION_TAGS = frozenset({"VAUX", "PSP", "RP", "PUNC", "PUNCT", "SYM"})
_FUNCTION_RELATIONS = ("rsym", "lwg__vaux", "lwg__psp", "lwg__rp", "psp__cl", "fragof")
_UNKNOWN = "?"
_UNJOINED = UdWord(-1, _UNKNOWN, _UNKNOWN, _UNKNOWN, _UNKNOWN, 0, _UNKNOWN, _UNKNOWN)
_ABOVE_THE_ROOT = Node(-1, _UNKNOWN, _UNKNOWN, _UNKNOWN, None, is_empty=True)
_RULE_ROLES = {
    "k2": "ARG1",
    "k3": "ARG3",
    "k4": "ARG2",
    "k4a": "ARG0",
    "k5": "ARG2-SOU",
    "k1s": "ARG2-ATTR",
    "k2s": "ARG2-ATTR",
    "k2p": "ARG2-GOL",
    "k7": "ARGM-LOC",
    "k7p": "ARGM-LOC",
    "k7t": "ARGM-TMP",
    "k7a": "ARGM-ADV",
    "k1u": "ARGM-EXT",
    "k2u": "ARGM-EXT",
    "pof": "ARGM-PRX",
    "adv": "ARGM-MNR",
    "sent-adv": "ARGM-ADV",
    "rad": "ARGM-DIS",
    "rd": "ARGM-DIR",
    "rh": "ARGM-CAU",
    "rt": "ARGM-PRP",
}


def is_candidate(node: Node) -> bool:
    """The published rule: a child of a verb that is neither a function word nor punctuation."""
    is_function_word = node.tag in _FUNCTION_TAGS or node.relation.startswith(_FUNCTION_RELATIONS)
    return node.parent is not None and node.parent.tag == "VM" and not is_function_word


def rule_role(node: Node) -> str:
    """Our baseline: each karaka has its usual role, and the subject of a verb with an object is an agent."""
    if node.tag == "NEG":
        return "ARGM-NEG"
    if node.relation == "k1":
        return "ARG0" if "k2" in _sibling_relations(node) else "ARG1"
    return _RULE_ROLES.get(node.relation, "ARG1")


def published_features(node: Node, numbers: Collection[int] = ALL_FOURTEEN) -> Features:
    verb, ud = node.parent or _ABOVE_THE_ROOT, node.ud or _UNJOINED
    predicate, head = _word(verb), _word(node)
    phrase = ud.chunk.removeprefix("chunkId-").partition("|")[0].rstrip("0123456789")
    values = (
        predicate,
        head,
        node.tag,
        phrase,
        f"{predicate} {phrase}",
        f"{predicate} {head}",
        node.relation,
        str(node.lang == "ne"),
        f"{node.tag} {phrase}",
        f"{head} {phrase}",
        ud.upos,
        ud.deprel,
        f"{predicate} {verb.lang}",
        f"{head} {node.lang}",
    )
    return [(FEATURE_NAMES[number - 1], values[number - 1]) for number in numbers]


def tree_context_features(node: Node) -> Features:
    """The fourteen, and the argument's neighbours: whether a subject is an agent shows in its siblings."""
    verb = node.parent or _ABOVE_THE_ROOT
    siblings, published = _sibling_relations(node), published_features(node)
    marker = " ".join(_word(child) for child in node.children if child.tag in ("PSP", "NST"))
    context = [
        *published,
        *(("sibling", relation) for relation in siblings),
        *(("child", child.relation) for child in node.children),
        *(("auxiliary", _word(each)) for each in verb.children if each.tag == "VAUX"),
        *(("host", _word(each)) for each in verb.children if each.relation == "pof"),
        ("core siblings", " ".join(sorted(siblings & {"k1", "k1s", "k2", "k2s", "k4", "k4a", "pof"}))),
        ("case marker", marker),
        ("case marker with predicate", f"{marker} {_word(verb)}"),
        ("predicate's start", _word(verb)[:2]),
        ("predicate's UD tag", (verb.ud or _UNJOINED).upos),
        ("predicate's relation", verb.relation),
        ("side", str(node.position < verb.position)),
    ]
    return [*published, *((f"label with {name}", f"{node.relation} {value}") for name, value in context)]


def _sibling_relations(node: Node) -> set[str]:
    return {each.relation for each in (node.parent or _ABOVE_THE_ROOT).children if each is not node}


def _word(node: Node) -> str:
    """Most words that are not Hindi are masked down to their first letter."""
    return "NULL" if node.is_empty else (node.ud or _UNJOINED).norm.lower()
