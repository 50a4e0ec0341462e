"""Which named actors a phrase is: "le président Macron" is one, and "le projet de Macron" is none."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from rolecast_claims.attribution import Attribution, name_key
from rolecast_claims.clauses import Clauses
from rolecast_core.document import Document, Mention

_PARTICLES = ("Le", "De", "Du", "Van")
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
    words = clauses.words
    if clauses.is_relative_pronoun(head):
        relatives = (at for at in clauses.ancestry(head) if words[at].deprel in ("acl:relcl", "advcl:cleft"))
        antecedent = next(map(clauses.parent, relatives), None)
        head = head if antecedent is None else antecedent
    for at in (head, *(each for each in clauses.children(head, "conj") if each in span)):
        # In "il dit que c'est Macron", the argument is a clause.
        if words[at].upos != "VERB" and not any(each in span for each in clauses.children(at, "cop")):
            beside = (
                each
                for each in clauses.children(at, "appos", "flat", "nmod", "compound")
                if not clauses.children(each, "case") and words[each].deprel != "nmod:poss"
                # "Le groupe Total" is Total, but "la réforme Blanquer" is not Blanquer.
                if words[each].deprel != "nmod" or clauses.spellings[at] in clauses.cues.kinds
            )
            yield [at, *(each for each in beside if each > at and words[each].upos != "PRON")]


def listed_alias(clauses: Clauses, head: int, span: range, attribution: Attribution) -> str | None:
    """The entity of the longest alias that holds this word."""
    if not attribution.entities or head not in span or clauses.words[head].upos == "PRON":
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
        if at == len(words) or not (word := words[at]).norm or is_handle(word.form):
            return False
        is_particle = word.form in _PARTICLES and at + 1 < len(words) and words[at + 1].upos == "PROPN"
        is_acronym = word.upos == "NOUN" and word.norm.isupper()
        is_title = clauses.spellings[at] in clauses.cues.titles
        return (word.upos == "PROPN" or is_particle or is_acronym) and not is_title

    for at in filter(is_name, range(len(words))):
        start, end = words[at].start if start is None else start, words[at].end
        # A handle is a whole name, and a hashtag can only end one.
        if words[at].form[0] == "#" or not is_name(at + 1):
            name = text[start:end]
            yield Mention(start=start, end=end, text=name, kind="name", entity=name.replace("#", ""))
            start = None
