"""The features by which an argument of raw text gets its role. Their names are shown to users."""

from rolecast_hindi.linear import Features
from rolecast_hindi.version1.sentence import WHEN, Sentence

_FUSED_MARKERS = {"ergative": "ne", "dative": "ko", "ablative": "se", "locative": "mein", "possessive": "ka"}
"""The postposition inside a pronoun: "maine" is "main ne"."""

_SAME_MARKER = {"ki": "ka", "ke": "ka", "pe": "par", "keliye": "liye"}
_NONE = "none"


def role_features(tree: Sentence, verb: int, head: int) -> Features:
    word = tree.words[head]
    relation, marker = word.deprel, _marker(tree, head)
    if tree.parent(head) != verb:
        # A shared subject takes its case from the other verb.
        marker = _NONE
    if relation == "nmod":
        # Older treebanks, the code-mixed one among them, call an oblique so.
        relation = "obl"
    if (relation, marker) == ("iobj", "ko"):
        # "Ko" marks patients and recipients alike. The verb and its other arguments tell them apart.
        relation = "obj"
    slot = f"{relation}, {marker}"
    lemma, verb_lemma = word.lemma.lower(), tree.words[verb].lemma
    siblings = [child for child in tree.children(verb) if child != head]
    hosts = [
        tree.words[child] for child in siblings if tree.words[child].deprel.endswith(("compound", "lvc"))
    ]
    core = sorted({tree.relation(child) for child in siblings} & {"nsubj", "obj", "ccomp", "xcomp", "attr"})
    company = " ".join([*core, *(["host"] if hosts else [])]) or _NONE
    verb_class = next(iter(tree.words[verb].senses), "unknown")
    features = [
        ("relation", relation),
        ("case marker", marker),
        ("relation, case marker", slot),
        ("head word", lemma),
        ("head word, case marker", f"{lemma}, {marker}"),
        ("head tag, relation", f"{word.upos}, {relation}"),
        ("relation, case marker, verb", f"{slot}, {verb_lemma}"),
        ("relation, case marker, other arguments", f"{slot}, {company}"),
        ("relation, verb, other arguments", f"{relation}, {verb_lemma}, {company}"),
        ("relation, case marker, verb class", f"{slot}, {verb_class}"),
    ]
    for sense in word.senses or (word.upos,):
        features += [
            ("head class", sense),
            ("head class, relation, case marker", f"{sense}, {slot}"),
            ("head class, relation, case marker, verb class", f"{sense}, {slot}, {verb_class}"),
        ]
    for host in hosts[-1:]:
        features.append(("relation, case marker, host", f"{slot}, {host.lemma}"))
        features += [("relation, case marker, host class", f"{slot}, {each}") for each in host.senses]
    return features


def _marker(tree: Sentence, head: int) -> str:
    """Its postpositions or prepositions. In "ke liye" and "mere liye", only "liye" tells anything."""
    words = [_FUSED_MARKERS[sense] for sense in tree.words[head].senses if sense in _FUSED_MARKERS][:1]
    words += [word.norm for word in tree.dependents(head, "case", "mark")]
    words += ["when" for word in tree.dependents(head, "advmod") if word.norm in WHEN]
    words = [_SAME_MARKER.get(word, word) for word in words]
    return " ".join([word for word in words if word != "ka"] or words[:1]) or _NONE
