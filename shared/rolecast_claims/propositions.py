"""Turns a document into its propositions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rolecast_claims.attribution import Attribution
from rolecast_claims.clause import Clause
from rolecast_claims.entities import is_first_person, named_entity
from rolecast_claims.languages import STANCE_CUES
from rolecast_claims.modality import is_question, modal_cues
from rolecast_claims.reading import Reading, span_of, verb_of
from rolecast_claims.record import Filler, Governor, Proposition
from rolecast_claims.speakers import Voice, voices
from rolecast_claims.translation import english_lemma, english_words
from rolecast_core.document import Document, Frame

_NO_ATTRIBUTION = Attribution()


def propositions(document: Document, attribution: Attribution = _NO_ATTRIBUTION) -> list[Proposition]:
    """One for each frame, in order. A failed document has none."""
    readings = [
        Reading(sentence, document.text, STANCE_CUES[document.lang]) for sentence in document.sentences
    ]
    heard = voices(readings, attribution.author(document), attribution)
    return [
        _Utterance(document, reading, heard[sentence_index], attribution).proposition(
            sentence_index, frame_index
        )
        for sentence_index, reading in enumerate(readings)
        for frame_index in range(len(reading.sentence.frames))
    ]


@dataclass(frozen=True)
class _Utterance:
    """A sentence, with who says each of its words."""

    document: Document
    reading: Reading
    voices: Sequence[Voice]
    attribution: Attribution

    def proposition(self, sentence_index: int, frame_index: int) -> Proposition:
        document, sentence = self.document, self.reading.sentence
        frame = sentence.frames[frame_index]
        clause = Clause.of(self.reading, verb_of(frame))
        voice = self.voices[frame.predicate.word - 1]
        cues = modal_cues(clause)
        return Proposition(
            id=document.id,
            sentence_index=sentence_index,
            frame_index=frame_index,
            meta=document.meta,
            sentence=document.text[sentence.start : sentence.end],
            english=sentence.english,
            speaker=voice.speaker,
            quoted=voice.quoted,
            predicate=frame.predicate.text,
            lemma=self.reading.lemma(frame.predicate.word - 1),
            roleset=frame.roleset,
            english_lemma=english_lemma(frame, sentence),
            arguments=self._fillers(frame),
            negated=clause.negated,
            modality=tuple(cues),
            english_modality=tuple(dict.fromkeys(cues.values())),
            governor=self._governor(clause),
            question=is_question(clause),
            confidence=min([frame.confidence, *(argument.confidence for argument in frame.arguments)]),
            flags=document.flags,
            source=frame.source,
            method=document.method,
            models=document.models,
        )

    def _fillers(self, frame: Frame) -> dict[str, Filler]:
        fillers = {}
        seen: Counter[str] = Counter()
        for argument in frame.arguments:
            seen[argument.role] += 1
            role = argument.role if seen[argument.role] == 1 else f"{argument.role}-{seen[argument.role]}"
            head = argument.head.word - 1
            fillers[role] = Filler(
                text=argument.text,
                start=argument.start,
                end=argument.end,
                cut_off=argument.cut_off,
                lemma=self.reading.words[head].lemma,
                english=english_words(argument, frame, self.reading.sentence, self.document.lang),
                entity=self._entity(head, span_of(argument)),
                pronoun=self.reading.is_a(head, "PRON") or is_first_person(self.reading, head),
            )
        return fillers

    def _governor(self, clause: Clause) -> Governor | None:
        governor = clause.governor
        if governor is None:
            return None
        frame, subject = governor.frame, governor.subject
        # In "mentir ne sert à rien", the subject is the clause itself.
        is_held = subject is not None and clause.verb not in subject[1]
        return Governor(
            lemma=self.reading.lemma(frame.predicate.word - 1 if frame else governor.verb),
            english_lemma=english_lemma(frame, self.reading.sentence) if frame else None,
            roleset=frame.roleset if frame else None,
            holder=(self._entity(*subject) or self.reading.text(subject[1])) if subject and is_held else None,
            negated=governor.negated and not clause.is_contrasted,
        )

    def _entity(self, head: int, span: range) -> str | None:
        if is_first_person(self.reading, head):
            return self.voices[head].first_person
        return named_entity(self.reading, head, span, self.attribution)
