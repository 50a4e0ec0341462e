"""Which named actors a phrase is: "le président Macron" is one, and "le projet de Macron" is none."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from rolecast_claims.attribution import Attribution, name_key
from rolecast_claims.clauses import Clauses
from rolecast_core.document import Document, Mention

_LONGEST_ALIAS = 10
"""Words."""


def is_handle(form: str) -> bool:
    return form.startswith("@") and len(form) > 1


def mentions_of(document: Document, sentences: Sequence[Clauses]) -> Sequence[Mention]:
    """The model's, or the proper nouns where it has not learnt any."""
    if document.mentions or any(sentence.claims for sentence in document.sentences):
        return document.mentions
    return [mention for clauses in sentences for mention in _proper_names(clauses, document.text)]


def mentions_by_word(clauses: Clauses, mentions: Sequence[Mention]) -> dict[int, Mention]:
    """The shortest, where several hold a word."""
    starts = [word.start for word in clauses.words]
    inside = (each for each in mentions if clauses.sentence.start <= each.start < clauses.sentence.end)
    return {
        at: mention
        for mention in sorted(inside, key=lambda each: each.start - each.end)
        for at in range(bisect_left(starts, mention.start), bisect_left(starts, mention.end))
    }


def referring_words(clauses: Clauses, head: int, span: range) -> Iterator[list[int]]:
    """For each conjunct of a phrase, the words that may name it: itself, then those in apposition."""
    tree, words = clauses.tree, clauses.words
    if "PronType=Rel" in words[head].feats:
        relative = next(
            (at for at in clauses.ancestry(head) if words[at].deprel in ("acl:relcl", "advcl:cleft")), None
        )
        if relative is not None and words[relative].head:
            head = words[relative].head - 1
    for at in (head, *(each for each in tree.children(head, "conj") if each in span)):
        # In "il dit que c'est Macron", the argument is a clause.
        if words[at].upos != "VERB" and not any(each in span for each in tree.children(at, "cop")):
            beside = tree.children(at, "appos", "flat", "nmod", "compound")
            bare = [
                each
                for each in beside
                if not tree.children(each, "case") and words[each].deprel != "nmod:poss"
                # "Le groupe Total" is Total, but "la réforme Blanquer" is not Blanquer.
                if words[each].deprel != "nmod" or clauses.spellings[at] in clauses.cues.kinds
            ]
            yield [at, *(each for each in bare if each > at and words[each].upos != "PRON")]


def listed_alias(clauses: Clauses, head: int, span: range, attribution: Attribution) -> str | None:
    """The entity of the longest alias that holds this word."""
    if not attribution.entities:
        return None
    first = max(span.start, head - _LONGEST_ALIAS)
    keys = [name_key(word.form) for word in clauses.words[first : min(span.stop, head + _LONGEST_ALIAS)]]
    at = head - first
    phrases = ("".join(keys[start:end]) for start in range(at + 1) for end in range(len(keys), at, -1))
    longest = max(filter(attribution.entities.__contains__, phrases), key=len, default="")
    return attribution.entities.get(longest)


def _proper_names(clauses: Clauses, text: str) -> Iterator[Mention]:
    words, start = clauses.words, None

    def is_name(at: int) -> bool:
        word = words[at]
        is_particle = (
            word.form in ("Le", "De", "Du", "Van")
            and words[at + 1 : at + 2]
            and words[at + 1].upos == "PROPN"
        )
        is_acronym = word.upos == "NOUN" and word.norm.isupper()
        is_title = clauses.spellings[at] in clauses.cues.titles
        return bool(word.norm and (word.upos == "PROPN" or is_particle or is_acronym) and not is_title)

    for at, word in enumerate(words):
        if is_name(at) and not is_handle(word.form):
            start = word.start if start is None else start
            # A handle is a whole name, and a hashtag can only end one.
            if (
                word.form[0] == "#"
                or at + 1 == len(words)
                or not is_name(at + 1)
                or is_handle(words[at + 1].form)
            ):
                name = text[start : word.end]
                yield Mention(start=start, end=word.end, text=name, kind="name", entity=name.replace("#", ""))
                start = None
