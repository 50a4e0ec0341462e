"""Brings three treebanks to one scheme: the code-mixed tweets, Hindi PUD and the English PropBank."""

import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import conllu

from rolecast.hindi_english.gold import GoldSentence, GoldWord
from rolecast.hindi_english.text_files import read_text
from rolecast.hindi_english.tweets import ROLES, Tweet, UdTweet
from rolecast_core.errors import BadInput
from rolecast_formats.conllu_blocks import propbank_role
from rolecast_hindi.copulas import ATTRIBUTE, Arc, raise_copulas
from rolecast_hindi.devanagari import is_devanagari

_KEPT_SUBTYPES = frozenset({"acl:relcl", "compound:lvc", "compound:prt", "nsubj:pass", "obl:tmod"})
_DEGREE = frozenset(
    {"very", "so", "too", "really", "quite", "pretty", "more", "most", "much", "extremely", "super", "how"}
    | {"बहुत", "बोहत", "बोहोत", "काफी", "इतना", "इतनी", "इतने", "ज्यादा", "बिल्कुल", "सबसे", "अधिक", "भी", "ही"}
)
_HINDI_PROPBANK = {"ARG4": "ARG2-GOL", "ARGM-GOL": "ARG2-GOL", "ARGM-COM": "ARGM-MNR", "ARGM-PRR": "ARGM-PRX"}
_MANNER_IN_HINDI = frozenset({"always", "again", "then", "why", "really"})


def read_conllu(path: Path) -> list[GoldSentence]:
    """Hindi in Devanagari or English, with roles where it has the columns of Universal Propositions."""
    try:
        parsed = conllu.parse_incr(io.StringIO(read_text(path)))
        sentences = [_conllu_sentence([row for row in rows if isinstance(row["id"], int)]) for rows in parsed]
    except (conllu.exceptions.ParseException, KeyError, ValueError, TypeError) as error:
        raise BadInput(f"{path} is not a CoNLL-U treebank: {error!r}") from error
    if not any(sentences):
        raise BadInput(f"{path} holds no sentences.")
    return sentences


def _conllu_sentence(rows: Sequence[conllu.Token]) -> GoldSentence:
    forms = [row["form"] for row in rows]
    arcs = _verb_headed(forms, [Arc(row["upos"], row["head"], row["deprel"]) for row in rows])
    roles = {
        int(id_) - 1: propbank_role(role).removeprefix("R-")
        for verb, row in enumerate(rows, 1)
        for role, _, id_ in (entry.rpartition(":") for entry in row.get("up:argheads", "").split("|"))
        if role and arcs[int(id_) - 1].head == verb
    }
    words = []
    for at, (form, arc) in enumerate(zip(forms, arcs, strict=True)):
        markers = {forms[child].lower() for child, each in enumerate(arcs) if each[1:] == (at + 1, "case")}
        role = _in_hindi_propbank(roles.get(at, ""), form.lower(), arc, markers)
        words.append(_word(form, _language(form, arc.upos), arc, role))
    return words


def _language(form: str, upos: str) -> str:
    if upos in ("PUNCT", "SYM", "X") or form[0].isdigit():
        return "univ"
    if upos == "PROPN":
        return "ne"
    return "hi" if is_devanagari(form) else "en"


def _in_hindi_propbank(role: str, form: str, arc: Arc, markers: set[str]) -> str:
    """It has one set of numbered roles for all verbs, where English PropBank numbers each verb's own."""
    if role in ("ARG2", "ARG3"):
        if arc.deprel == ATTRIBUTE or (arc.deprel == "xcomp" and arc.upos != "VERB"):
            return "ARG2-ATTR"
        if "from" in markers:
            return "ARG2-SOU"
        return "ARGM-LOC" if markers & {"in", "at", "on"} or arc.upos == "ADV" else "ARG2"
    role = "ARGM-MNR" if role and form in _MANNER_IN_HINDI else _HINDI_PROPBANK.get(role, role)
    return role if role in ROLES else ""


def _verb_headed(forms: Sequence[str], arcs: Sequence[Arc]) -> list[Arc]:
    return raise_copulas(arcs, {at for at, form in enumerate(forms) if form.lower() in _DEGREE})


def _word(form: str, lang: str, arc: Arc, role: str) -> GoldWord:
    deprel = arc.deprel if arc.deprel in _KEPT_SUBTYPES else arc.deprel.partition(":")[0]
    if deprel == "obl" and role == "ARGM-TMP":
        deprel = "obl:tmod"
    return GoldWord(form, lang, arc.upos, arc.head, deprel if arc.head else "root", role)


def code_mixed_sentence(ud: UdTweet, tweet: Tweet | None) -> GoldSentence:
    """A masked word stays one letter long. The roles come from the Paninian tree, where there is one."""
    forms = [ud.word(at) for at in range(len(ud.tweet))]
    arcs = _verb_headed(forms, [Arc(*row) for row in zip(ud.pos, ud.parent, ud.drel, strict=True)])
    roles = {head: role for verb, head, role in _placed_roles(tweet, arcs) if arcs[head].head == verb + 1}
    return [
        _word(
            form, ud.lid[at].replace("mixed", "en"), _in_our_scheme(forms, arcs, at, roles), roles.get(at, "")
        )
        for at, form in enumerate(forms)
    ]


def _placed_roles(tweet: Tweet | None, arcs: Sequence[Arc]) -> Iterator[tuple[int, int, str]]:
    """Verb, head and role. A Paninian conjunction heads its clause or its conjuncts, and in UD it hangs."""
    for node in tweet.nodes if tweet else ():
        verb = tweet.nodes[node.parent].ud if tweet and node.parent is not None else None
        if node.role and node.ud is not None and verb is not None:
            head = node.ud
            while arcs[head].deprel in ("cc", "mark", "conj", "flat") and arcs[head].head not in (
                0,
                verb + 1,
            ):
                head = arcs[head].head - 1
            yield verb, head, node.role


def _in_our_scheme(forms: Sequence[str], arcs: Sequence[Arc], at: int, roles: Mapping[int, str]) -> Arc:
    """The treebank calls obliques nmod and hosts compound, as UD once did."""
    arc, role = arcs[at], roles.get(at)
    if not arc.head or arcs[arc.head - 1].upos != "VERB":
        return arc
    if role == "ARGM-PRX" or (arc.deprel == "compound" and arc.upos in ("NOUN", "ADJ")):
        return arc._replace(deprel="compound:lvc")
    if role == "ARG1" and arc.deprel in ("advcl", "acl"):
        return arc._replace(deprel="ccomp")
    if forms[at] in ("न", "ना") and at >= arc.head:
        return arc._replace(deprel="discourse")
    return arc._replace(deprel="obl") if arc.deprel == "nmod" else arc
