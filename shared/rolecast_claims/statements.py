"""What a document adds to a corpus's claims: one statement for each frame, actor and target."""

import hashlib
import re
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from rolecast_claims.attribution import Attribution, name_key
from rolecast_claims.clauses import Clauses
from rolecast_claims.propositions import held_propositions
from rolecast_claims.record import Filler, Proposition
from rolecast_claims.voices import Voices
from rolecast_core.document import Document, Mention

SOMEONE = "(someone)"
"""The holder who is not the author, and whom no word names."""
_COLON = re.compile(r"\s*(?:#\w+\s*)?:")
_PLAIN_WORD = re.compile(r"(?<!\S)\w")


class _Party(NamedTuple):
    name: str | None = None
    is_named: bool = False


def rows_of(document: Document, attribution: Attribution) -> dict[str, list[dict[str, Any]]]:
    """By table of the corpus."""
    voices = Voices(document, attribution)
    said = document.text[voices.retweeted[-1].end if voices.retweeted else 0 :]
    # Each copy of a tweet can have its own short link.
    wording = name_key("".join(word for word in said.split() if not word.startswith("http")))
    # A heading is a holder only if the rest of the corpus knows it for a person.
    headings = {each.start for each in voices.mentions if _is_heading(each, document.text, attribution)}
    names = [
        (each.entity or each.text, None if each.start in headings else each.type)
        for each in voices.mentions
        if each.kind == "name"
    ]
    names += [(name, None) for name in (document.author, *(each.form for each in voices.retweeted)) if name]
    columns = {name: str(cell) for name, cell in document.meta.items() if isinstance(cell, str | int | float)}
    text = {
        # Read back from CoNLL-U, each sentence is a document.
        "id": str(document.meta.get("newdoc id", document.id)),
        "date": document.date,
        "wording": hashlib.blake2b(wording.encode(), digest_size=8).hexdigest(),
        "text": document.text,
        "columns": columns | ({"author": voices.author} if voices.author else {}),
    }
    return {
        "texts": [text],
        "names": [{"name": " ".join(name.split()).lstrip("@#"), "type": kind} for name, kind in names],
        "statements": list(_statements(document, voices, headings, attribution)),
    }


def _is_heading(name: Mention, text: str, attribution: Attribution) -> bool:
    """A hashtag or an organisation that opens a line before a colon. Most are topics, whatever their type."""
    is_doubtful = name.text == f"#{name.entity}" or (name.type == "ORG" and name.text[0] != "@")
    if not (is_doubtful and _COLON.match(text, name.end)) or attribution.lists(name.text):
        return False
    return not _PLAIN_WORD.search(text, text.rfind("\n", 0, name.start) + 1, name.start)


def _statements(
    document: Document, voices: Voices, headings: set[int], attribution: Attribution
) -> Iterator[dict[str, Any]]:
    author = name_key(voices.author or "")
    for proposition, holder in held_propositions(document, voices):
        clauses = voices.sentences[proposition.sentence_index]
        sentence = clauses.sentence
        claim = clauses.nearest_claim(sentence.frames[proposition.frame_index].predicate.word - 1)
        roles = {"actor": proposition.actor_role, "target": proposition.target_role}
        fillers = {part: proposition.arguments[role] for part, role in roles.items() if role}
        marks = [("act", proposition.start, proposition.end)]
        marks += [(part, each.start, each.end) for part, each in fillers.items()]
        source = claim.holder if claim else None
        if source and source.start is not None and source.end is not None:
            marks.append(("holder", source.start, source.end))
        is_stated = source and (source.start is not None or source.entity or source.text)
        tag = None if is_stated else voices.tag_beside(proposition.start)
        shared = {
            "start": proposition.start,
            "holder": holder and (holder.name or (SOMEONE if holder.is_quoted else None)),
            "holder_named": bool(holder and holder.name and holder.is_named),
            "tag": tag,
            "lemma": _act(proposition, fillers.get("target"), clauses),
            **{field: getattr(proposition, field) for field in ("roleset", "status", "polarity", "tense")},
            "confidence": min(proposition.confidence, proposition.claim_confidence or 1),
            "sentence": [sentence.start, sentence.end],
            "marks": [{"part": part, "start": start, "end": end} for part, start, end in marks],
        }
        # The corpus decides for a heading, and for a handle that is only shaped like a name: @FranceInfo.
        is_guessed = (
            tag and tag == shared["holder"] and not (attribution.lists(tag) or name_key(tag) == author)
        )
        if is_guessed or (source and source.start in headings):
            shared |= {"holder_named": False, "tag": shared["holder"]}
        # The "je" of "le maire" is no more a name than he is.
        words_used = holder.name if holder and not holder.is_named else None
        actors, targets = (_parties(fillers.get(part), clauses, document.text, words_used) for part in roles)
        for (actor, actor_named), (target, target_named) in product(actors, targets):
            # "C'est grave" and "il est temps" are about nobody.
            if actor or target_named or (target and proposition.roleset != "be.01"):
                named = {"actor_named": actor_named, "target_named": target_named}
                yield shared | named | {"actor": actor, "target": target}


def _act(proposition: Proposition, target: Filler | None, clauses: Clauses) -> str:
    """With a word without which the row would mislead: "voter contre", "être avec", "virodh karna"."""
    if host := proposition.arguments.get("ARGM-PRX"):
        return f"{host.lemma.lower()} {proposition.lemma}"
    after = [word for word in clauses.words if word.start >= proposition.end and word.upos != "ADV"][:2]
    phrase = [proposition.lemma, *(word.norm.lower() for word in after)]
    if " ".join(phrase[:2]) in clauses.cues.phrasing and after[-1].upos in ("NOUN", "ADJ"):
        return " ".join(phrase).replace("oeu", "œu")
    is_causative = proposition.lemma in clauses.cues.causatives
    for word in clauses.words:
        is_marker = target and word.start == target.start and word.upos == "ADP"
        is_telling = word.lemma in clauses.cues.against or proposition.roleset == "be.01"
        is_caused = is_causative and word.start == proposition.end + 1 and word.upos == "VERB"
        if (is_marker and is_telling) or is_caused:
            return f"{proposition.lemma} {word.lemma.lower()}"
    return proposition.lemma


def _parties(filler: Filler | None, clauses: Clauses, text: str, words_used: str | None) -> list[_Party]:
    """Its names, or else its noun with the words that complete it: "pouvoir d'achat"."""
    words = clauses.words
    inside = [at for at, word in enumerate(words) if filler and filler.start <= word.start < filler.end]
    if not filler or not inside:
        return [_Party()]
    head = next((at for at in inside if words[at].lemma == filler.lemma), inside[0])
    # "Macron nous ment" is not about the speaker alone.
    if (pronoun := clauses.pronoun(head)) in clauses.cues.us:
        return [_Party(pronoun)]
    if filler.entities:
        return [_Party(name, name != words_used) for name in filler.entities]
    word, copulas = words[head], clauses.children(head, "cop")
    is_nominal = word.upos in ("NOUN", "PROPN", "ADJ") or ("VerbForm=Part" in word.feats and copulas)
    is_clause = any(at in inside for at in copulas)
    if not is_nominal or is_clause or filler.cut_off or len(word.form) < 2:
        return [_Party()]
    last = head
    for at in clauses.children(head, "amod", "nmod", "flat", "fixed", "compound"):
        between = [each.deprel for each in words[last + 1 : at]]
        if last < at <= inside[-1] and len(between) <= 2 and {"case", "det"}.issuperset(between):
            last = max([at, *clauses.children(at, "flat")])
            # "La crise sanitaire" is not "la crise".
            last += last < inside[-1] and last + 1 in clauses.children(at, "amod")
    noun = word.form if word.upos == "PROPN" else word.form.lower()
    phrase = noun + text[word.end : words[last].end]
    return [_Party(" ".join(phrase.replace("#", "").split()))]
