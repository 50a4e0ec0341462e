"""Turns a document into its propositions."""

from collections import Counter
from collections.abc import Iterator

from rolecast_claims.attribution import Attribution
from rolecast_claims.clauses import Clauses, span_of, verb_of
from rolecast_claims.record import Filler, Governor, PredicateKind, Proposition
from rolecast_claims.translation import english_lemma, english_words
from rolecast_claims.voices import Voice, Voices
from rolecast_core.document import Argument, Document, Frame
from rolecast_core.rolesets import participant_roles

_NO_ATTRIBUTION = Attribution()
_KINDS: dict[str, PredicateKind] = {"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective"}


def propositions(document: Document, attribution: Attribution = _NO_ATTRIBUTION) -> list[Proposition]:
    """One for each frame, in order. A failed document has none."""
    return [proposition for proposition, _ in held_propositions(document, Voices(document, attribution))]


def held_propositions(document: Document, voices: Voices) -> Iterator[tuple[Proposition, Voice | None]]:
    """Each with its holder, which is None where the sentence has no claims."""
    for sentence_index, clauses in enumerate(voices.sentences):
        sentence = clauses.sentence
        for frame_index, frame in enumerate(sentence.frames):
            word, head = sentence.words[frame.predicate.word - 1], clauses.head(verb_of(frame))
            claim, nearest = clauses.own_claim(frame), clauses.nearest_claim(head)
            holder = voices.holder(nearest, word) if nearest else None
            speaker, cues = voices.speaker(clauses, head), clauses.modality(head)
            is_nominal = word.upos == "NOUN" and not frame.light_verb and bool(sentence.claims) and not claim
            negations = [each for each in frame.arguments if each.role == "ARGM-NEG"]
            negated = bool(negations) if is_nominal else clauses.is_negated(head)
            is_negative = negated
            if claim and not any(each.source == "corrected" for each in negations):
                is_negative = claim.polarity == "negative" and not clauses.is_restricted(head)
            fillers = _fillers(document, voices, clauses, frame)
            actor, targets = participant_roles(frame.roleset)
            filled = [role for role in targets if role in fillers]
            proposition = Proposition(
                id=document.id,
                sentence_index=sentence_index,
                frame_index=frame_index,
                start=frame.predicate.start,
                end=frame.predicate.end,
                author=voices.author,
                date=document.date,
                meta=document.meta,
                sentence=document.text[sentence.start : sentence.end],
                english=None if sentence.doubtful_translation else sentence.english,
                holder=holder.name if holder else None,
                status=claim.status if claim else None,
                polarity="negative" if is_negative else "positive",
                tense=claim.tense if claim and claim.status == "asserted" else None,
                speaker=None if speaker.is_pronoun else speaker.name,
                quoted=speaker.is_quoted,
                predicate=frame.predicate.text,
                predicate_kind="verb" if frame.light_verb else _KINDS.get(word.upos, "verb"),
                lemma=word.lemma.lower(),
                roleset=frame.roleset,
                english_lemma=english_lemma(frame, sentence),
                arguments=fillers,
                actor_role=actor if actor in fillers else None,
                target_role=min(filled, key=lambda role: not fillers[role].entities, default=None),
                negated=negated,
                modality=tuple(cues),
                english_modality=tuple(dict.fromkeys(cues.values())),
                governor=_governor(voices, clauses, head),
                question=bool(claim and claim.status == "asked") if nearest else clauses.seems_asked(head),
                confidence=min([frame.confidence, *(argument.confidence for argument in frame.arguments)]),
                claim_confidence=nearest.confidence if nearest else None,
                flags=document.flags,
                source=frame.source,
                method=document.method,
                models=document.models,
            )
            yield proposition, holder


def _fillers(document: Document, voices: Voices, clauses: Clauses, frame: Frame) -> dict[str, Filler]:
    def filler(head: int, span: range, start: int, end: int, argument: Argument | None = None) -> Filler:
        entities, word = voices.entities(clauses, head, span), clauses.words[head]
        return Filler(
            text=document.text[start:end],
            start=start,
            end=end,
            cut_off=bool(argument and argument.cut_off),
            lemma=word.lemma,
            english=english_words(argument, frame, clauses.sentence, document.lang) if argument else None,
            entity=entities[0] if entities else None,
            entities=tuple(entities),
            pronoun=word.upos == "PRON" or clauses.pronoun(head) in clauses.cues.me,
        )

    fillers = {}
    seen: Counter[str] = Counter()
    for each in frame.arguments:
        seen[each.role] += 1
        role = each.role if seen[each.role] == 1 else f"{each.role}-{seen[each.role]}"
        fillers[role] = filler(each.head.word - 1, span_of(each), each.start, each.end, each)
    # The one called on is the actor of an imperative.
    actor, verb = participant_roles(frame.roleset)[0], verb_of(frame)
    if actor not in fillers and "Mood=Imp" in clauses.words[verb].feats:
        for at in clauses.children(clauses.head(verb), "vocative")[:1]:
            phrase = clauses.subtree(at)
            if span := clauses.without_outer_punctuation(range(min(phrase), max(phrase) + 1)):
                fillers[actor] = filler(at, span, clauses.words[span[0]].start, clauses.words[span[-1]].end)
    return fillers


def _governor(voices: Voices, clauses: Clauses, head: int) -> Governor | None:
    governor = clauses.governor(head)
    if governor is None:
        return None
    frame, subject, holder = clauses.frames.get(governor), clauses.subject(governor), None
    # In "mentir ne sert à rien", the subject is the clause itself.
    if subject and head not in span_of(subject):
        holder = next(iter(voices.entities(clauses, subject.head.word - 1, span_of(subject))), subject.text)
    return Governor(
        lemma=clauses.words[frame.predicate.word - 1 if frame else governor].lemma.lower(),
        english_lemma=english_lemma(frame, clauses.sentence) if frame else None,
        roleset=frame.roleset if frame else None,
        holder=holder,
        negated=clauses.is_negated(governor),
    )
