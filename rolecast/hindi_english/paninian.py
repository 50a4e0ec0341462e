"""Pal and Sharma's two steps on given Paninian trees, and our additions to them."""

from collections.abc import Callable, Collection, Iterable, Iterator

from rolecast.hindi_english.svm import Example, fit_svm
from rolecast.hindi_english.tweets import Node, Tweet
from rolecast_hindi.linear import Features, LinearModel

Describer = Callable[[Tweet, int], Features]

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


def is_candidate(tweet: Tweet, at: int) -> bool:
    """The published rule: a child of a verb that is neither a function word nor punctuation."""
    node = tweet.nodes[at]
    is_function_word = node.tag in _FUNCTION_TAGS or node.relation.startswith(_FUNCTION_RELATIONS)
    return node.parent is not None and tweet.nodes[node.parent].tag == "VM" and not is_function_word


def rule_role(tweet: Tweet, at: int) -> str:
    """Our baseline: each karaka has its usual role, and the subject of a verb with an object is an agent."""
    node = tweet.nodes[at]
    if node.tag == "NEG":
        return "ARGM-NEG"
    if node.relation == "k1":
        return "ARG0" if "k2" in _sibling_relations(tweet, at) else "ARG1"
    return _RULE_ROLES.get(node.relation, "ARG1")


def arguments_of(tweets: Iterable[Tweet]) -> Iterator[tuple[Tweet, int, str]]:
    return ((tweet, at, node.role) for tweet in tweets for at, node in enumerate(tweet.nodes) if node.role)


def role_examples(tweets: Iterable[Tweet], describe: Describer) -> list[Example]:
    return [(describe(tweet, at), role) for tweet, at, role in arguments_of(tweets)]


def published_features(tweet: Tweet, at: int, numbers: Collection[int] = ALL_FOURTEEN) -> Features:
    node = tweet.nodes[at]
    parent = None if node.parent is None else tweet.nodes[node.parent]
    predicate, head = _word(tweet, parent), _word(tweet, node)
    phrase = ud_tag = ud_relation = _UNKNOWN
    if tweet.ud and node.ud is not None:
        phrase = tweet.ud.chunk[node.ud].removeprefix("chunkId-").partition("|")[0].rstrip("0123456789")
        ud_tag, ud_relation = tweet.ud.pos[node.ud], tweet.ud.drel[node.ud]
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
        ud_tag,
        ud_relation,
        f"{predicate} {parent.lang if parent else _UNKNOWN}",
        f"{head} {node.lang}",
    )
    return [(FEATURE_NAMES[number - 1], values[number - 1]) for number in numbers]


def tree_context_features(tweet: Tweet, at: int) -> Features:
    """The fourteen, and the argument's neighbours: whether a subject is an agent shows in its siblings."""
    node = tweet.nodes[at]
    parent = None if node.parent is None else tweet.nodes[node.parent]
    siblings = _sibling_relations(tweet, at)
    children = [tweet.nodes[child] for child in tweet.children(at)]
    verb = _word(tweet, parent)
    marker = " ".join(_word(tweet, child) for child in children if child.tag in ("PSP", "NST"))
    verb_group = [] if node.parent is None else [tweet.nodes[each] for each in tweet.children(node.parent)]
    verb_tag = tweet.ud.pos[parent.ud] if tweet.ud and parent and parent.ud is not None else _UNKNOWN
    published = published_features(tweet, at)
    context = [
        *published,
        *(("sibling", relation) for relation in siblings),
        *(("child", child.relation) for child in children),
        *(("auxiliary", _word(tweet, each)) for each in verb_group if each.tag == "VAUX"),
        *(("host", _word(tweet, each)) for each in verb_group if each.relation == "pof"),
        ("core siblings", " ".join(sorted(siblings & {"k1", "k1s", "k2", "k2s", "k4", "k4a", "pof"}))),
        ("case marker", marker),
        ("case marker with predicate", f"{marker} {verb}"),
        ("predicate's start", verb[:2]),
        ("predicate's UD tag", verb_tag),
        ("predicate's relation", parent.relation if parent else _UNKNOWN),
        ("side", str(node.parent is not None and at < node.parent)),
    ]
    return [*published, *((f"label with {name}", f"{node.relation} {value}") for name, value in context)]


def fit_published(tweets: Iterable[Tweet]) -> LinearModel:
    return fit_svm(role_examples(tweets, published_features))


def fit_tree_context(tweets: Iterable[Tweet]) -> LinearModel:
    return fit_svm(role_examples(tweets, tree_context_features), cost=0.1, least=2)


def _sibling_relations(tweet: Tweet, at: int) -> set[str]:
    parent = tweet.nodes[at].parent
    siblings = [] if parent is None else tweet.children(parent)
    return {tweet.nodes[sibling].relation for sibling in siblings if sibling != at}


def _word(tweet: Tweet, node: Node | None) -> str:
    """In Devanagari if it is Hindi. Most others are masked down to their first letter."""
    if node is None or node.is_empty:
        return "NULL"
    return tweet.ud.word(node.ud).lower() if tweet.ud and node.ud is not None else _UNKNOWN
