"""The parser stage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from rolecast_core.document import Flag, GivenWord, Lang, Word
from rolecast_core.errors import BadInput, TooLarge
from rolecast_core.stages import LONGEST_GIVEN_SENTENCE, Parse, ParseRequest
from rolecast_encoder.shared import TOP, SharedEncoder
from rolecast_encoder.words import Reading
from rolecast_parser.arborescence import best_tree, find_cycle
from rolecast_parser.cleaning import clean
from rolecast_parser.contractions import words_of
from rolecast_parser.flags import flags_of
from rolecast_parser.lemmas import lemmatize
from rolecast_parser.network import SyntaxHeads
from rolecast_parser.sentences import split_sentences
from rolecast_parser.tokens import tokenize, whole_token

_NOISE_TAGS = {"emoji": ("SYM", "discourse"), "mention": ("PROPN", "vocative"), "other": ("PUNCT", "punct")}
_FORCED = 1e6


@dataclass(frozen=True)
class _Slot:
    """A word, with whatever columns came with it."""

    given: GivenWord
    norm: str

    @property
    def start(self) -> int:
        return self.given.start


class Parser:
    def __init__(self, encoder: SharedEncoder) -> None:
        self.models = encoder.models
        self._encoder = encoder
        self._manifest = encoder.folder.manifest
        self._heads = encoder.load(SyntaxHeads(self._manifest), "syntax")

    def __call__(self, batch: Sequence[ParseRequest]) -> list[Parse]:
        documents = [_segment(request) for request in batch]
        readings = [
            Reading.of(slots, request.lang)
            for request, (sentences, _) in zip(batch, documents, strict=True)
            for slots in sentences
        ]
        with self._encoder.turn():
            vectors = iter(self._encoder.vectors(readings))
            return [
                Parse(
                    sentences=tuple(self._parse(slots, next(vectors)[TOP], request) for slots in sentences),
                    flags=flags,
                )
                for request, (sentences, flags) in zip(batch, documents, strict=True)
            ]

    def _parse(self, slots: list[_Slot], tokens: Tensor, request: ParseRequest) -> tuple[Word, ...]:
        if request.lang == "fr" and request.words is None:
            slots = self._split_contractions(slots, tokens)
        reading = Reading.of(slots, request.lang)
        # Noise hangs from the root, which is why a sentence's heads are decoded over all its words.
        arcs = np.zeros((len(slots), len(slots) + 1))
        tags: dict[int, tuple[str, str, str]] = {}
        if reading.tokens:
            words = self._heads.words(tokens[None], [reading])
            dependents, governors = self._heads.ends(words)
            ids = [0, *(position + 1 for position in reading.positions)]
            scores = self._heads.arcs(
                dependents, governors, torch.tensor([len(ids) - 1], device=words.device)
            )
            arcs -= _FORCED / 10
            arcs[np.ix_(reading.positions, ids)] = scores[0].log_softmax(-1).cpu().numpy()
        heads = _decode_heads(arcs, slots)
        if reading.tokens:
            rows = {id_: row for row, id_ in enumerate(ids)}
            chosen = torch.tensor([[rows.get(heads[at], 0) for at in reading.positions]], device=words.device)
            relations = self._heads.relations(dependents, governors, chosen)[0]
            relations[:, self._manifest.relations.index("root")] = -torch.inf
            columns = (
                (self._manifest.upos, self._heads.upos(words)[0]),
                (self._manifest.feats, self._heads.feats(words)[0]),
                (self._manifest.relations, relations),
            )
            upos, feats, deprels = ([names[at] for at in each.argmax(-1).tolist()] for names, each in columns)
            tags = dict(zip(reading.positions, zip(upos, feats, deprels, strict=True), strict=True))
        contracted = {at for at, part in zip(reading.positions, reading.parts, strict=True) if part}
        return tuple(
            self._word(at + 1, slot, heads[at], tags.get(at), at in contracted, request.lang)
            for at, slot in enumerate(slots)
        )

    def _split_contractions(self, slots: list[_Slot], tokens: Tensor) -> list[_Slot]:
        verdicts = iter((self._heads.contracted(self._heads.words.standardise(tokens))[:, 0] > 0).tolist())
        return [
            _Slot(slot.given.model_copy(update={"form": form}), slot.norm)
            for slot in slots
            for form in words_of(slot.given.form, bool(slot.norm) and next(verdicts))
        ]

    def _word(
        self,
        id_: int,
        slot: _Slot,
        head: int,
        tags: tuple[str, str, str] | None,
        contracted: bool,
        lang: Lang,
    ) -> Word:
        given = slot.given
        if tags is None:
            noise_upos, noise_deprel = _NOISE_TAGS.get(whole_token(given.form, 0).kind, ("X", "dep"))
            tags = noise_upos, "_", noise_deprel
        upos = given.upos or tags[0]
        is_name = upos == "PROPN" and given.form[0] in "@#"
        spelling = given.form if contracted or is_name or not slot.norm else slot.norm
        return Word(
            id=id_,
            form=given.form,
            lemma=given.lemma or lemmatize(spelling, upos, lang, self._encoder.folder.lexicon.lemmas[lang]),
            upos=upos,
            feats=given.feats or tags[1],
            head=head,
            deprel=given.deprel or (tags[2] if head else "root"),
            start=given.start,
            end=given.end,
            norm=slot.norm,
        )


def _segment(request: ParseRequest) -> tuple[list[list[_Slot]], tuple[Flag, ...]]:
    if request.words is None:
        tokens = tokenize(request.text, request.lang)
        words = [
            GivenWord(form=request.text[each.start : each.end], start=each.start, end=each.end)
            for each in tokens
        ]
    else:
        words = list(request.words)
        forms = {word.start: request.text[word.start : word.end] for word in words}
        tokens = [whole_token(form, start) for start, form in forms.items()]
    norms = clean(tokens, request.lang)
    norm_at = {token.start: norm for token, norm in zip(tokens, norms, strict=True)}
    slots = [_Slot(word, norm_at[word.start]) for word in words]
    flags = flags_of(tokens, norms, request.lang)
    if request.words is None and not request.one_sentence:
        sentences = split_sentences(request.text, tokens, norms, request.lang)
        return [slots[sentence.start : sentence.stop] for sentence in sentences], flags
    if len(slots) > LONGEST_GIVEN_SENTENCE:
        raise TooLarge(
            f"A sentence has {len(slots):,} words, and the limit for one that comes ready split is "
            f"{LONGEST_GIVEN_SENTENCE:,}. Split it, or send it as plain text."
        )
    return [slots] if slots else [], flags


def _decode_heads(arcs: np.ndarray, slots: Sequence[_Slot]) -> list[int]:
    given = {at: slot.given.head for at, slot in enumerate(slots) if slot.given.head is not None}
    if not all(0 <= head <= len(slots) for head in given.values()):
        raise BadInput("A HEAD names a word that the sentence does not have.")
    if cycle := find_cycle([given.get(at, 0) for at in range(len(slots))]):
        raise BadInput(f"The HEAD column is not a tree: words {sorted(cycle)} form a cycle.")
    free = [at for at, slot in enumerate(slots) if slot.norm or given] or [0]
    arcs[list(given), list(given.values())] = _FORCED
    ids = [0, *(at + 1 for at in free)]
    heads = {at: ids[head] for at, head in zip(free, best_tree(arcs[np.ix_(free, ids)]), strict=True)} | given
    root = next(at for at, head in heads.items() if head == 0) + 1
    return [heads.get(at, root) for at in range(len(slots))]
