"""The parser stage."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

import numpy as np
import torch
from torch import Tensor, nn

from rolecast_core.document import Flag, GivenWord, Lang, Word
from rolecast_core.errors import BadInput, TooLarge
from rolecast_core.languages import TARGET
from rolecast_core.stages import LONGEST_GIVEN_SENTENCE, Encoding, Parse, ParseRequest
from rolecast_core.tokens import whole_token
from rolecast_models.batches import by_length
from rolecast_models.shared import SharedEncoder
from rolecast_models.words import Reading
from rolecast_parser.arborescence import best_tree, find_cycle
from rolecast_parser.cleaning import clean
from rolecast_parser.contractions import words_of
from rolecast_parser.flags import flags_of
from rolecast_parser.lemmas import BUNDLES, lemma_and_features
from rolecast_parser.network import SyntaxHeads
from rolecast_parser.sentences import split_sentences
from rolecast_parser.tokens import tokenize

_NOISE_TAGS = {"emoji": ("SYM", "discourse"), "mention": ("PROPN", "vocative"), "other": ("PUNCT", "punct")}
_FORCED = 1e6
_SENTENCES_AT_ONCE = 128
_LENGTH_STEP = 16
_ARCS_AT_ONCE = 2048
"""Words."""

_Tags = tuple[str, tuple[str, ...], str]
"""The word class, the likeliest features and the relation."""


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
        sentences = [
            (slots, request) for request, (split, _) in zip(batch, documents, strict=True) for slots in split
        ]
        starts = range(0, len(sentences), _SENTENCES_AT_ONCE)
        parsed = (each for at in starts for each in self._parse(sentences[at : at + _SENTENCES_AT_ONCE]))
        parses = []
        with self._encoder.turn():
            for request, (split, flags) in zip(batch, documents, strict=True):
                own = list(islice(parsed, len(split)))
                encodings = tuple(encoding for _, encoding in own if request.with_encodings)
                parses.append(
                    Parse(sentences=tuple(words for words, _ in own), flags=flags, encodings=encodings)
                )
        return parses

    def _parse(
        self, sentences: Sequence[tuple[list[_Slot], ParseRequest]]
    ) -> list[tuple[tuple[Word, ...], Encoding]]:
        slots = [each for each, _ in sentences]
        readings = [Reading.of(each, request.lang) for each, request in sentences]
        encodings = self._encoder.encodings(readings)
        tokens = self._encoder.head_inputs(encodings)
        verdicts = self._heads.contracted(self._heads.words.standardise(tokens))[:, 0].cpu() > 0
        for at, contracted in enumerate(verdicts.split_with_sizes([len(each.tokens) for each in readings])):
            request = sentences[at][1]
            if request.lang == TARGET.code and request.words is None:
                split = _split_contractions(slots[at], contracted.tolist())
                if len(split) > len(slots[at]):
                    slots[at], readings[at] = split, Reading.of(split, request.lang)
        heads, tags = self._analyse(slots, readings, tokens)
        visible_tags = iter(tags)
        parsed = []
        for its_slots, reading, its_heads in zip(slots, readings, heads, strict=True):
            parts = dict(zip(reading.positions, reading.parts, strict=True))
            own = [next(visible_tags) if slot.norm else None for slot in its_slots]
            objects = {
                head
                for head, each in zip(its_heads, own, strict=True)
                if each and each[2] in ("obj", "ccomp")
            }
            words = (
                self._word(
                    at + 1,
                    slot,
                    head,
                    own[at],
                    at + 1 in objects,
                    bool(parts.get(at)),
                    reading.lang,
                )
                for at, (slot, head) in enumerate(zip(its_slots, its_heads, strict=True))
            )
            parsed.append(tuple(words))
        return list(zip(parsed, encodings, strict=True))

    def _analyse(
        self, sentences: Sequence[list[_Slot]], readings: Sequence[Reading], tokens: Tensor
    ) -> tuple[list[list[int]], list[_Tags]]:
        """Each sentence's heads, and the tags of all the visible words, end to end."""
        lengths = [len(reading.positions) for reading in readings]
        if not any(lengths):
            return [_decode_heads(np.zeros((0, 1)), (), slots) for slots in sentences], []
        words = self._heads.words.packed(tokens, readings)
        dependents, governors = self._heads.ends(words[None])
        starts = [0, *accumulate(lengths)]
        scores = self._arc_scores(dependents[0], governors[0], starts, lengths)
        heads, chosen = [], []
        for at, (slots, reading) in enumerate(zip(sentences, readings, strict=True)):
            heads.append(_decode_heads(scores.get(at, np.zeros((0, 1))), reading.positions, slots))
            rows = {position + 1: row for row, position in enumerate(reading.positions, starts[at] + 1)}
            chosen += [rows.get(heads[at][position], 0) for position in reading.positions]
        relations = self._heads.relations(dependents, governors, torch.tensor([chosen], device=words.device))[
            0
        ]
        relations[:, self._manifest.relations.index("root")] = -torch.inf
        columns = (
            (self._manifest.upos, self._heads.upos(words)),
            (self._manifest.relations, relations),
        )
        upos, deprels = ([names[at] for at in each.argmax(-1).tolist()] for names, each in columns)
        best = self._heads.feats(words).topk(min(BUNDLES, len(self._manifest.feats))).indices.tolist()
        feats = [tuple(self._manifest.feats[at] for at in each) for each in best]
        return heads, list(zip(upos, feats, deprels, strict=True))

    def _arc_scores(
        self, dependents: Tensor, governors: Tensor, starts: Sequence[int], lengths: Sequence[int]
    ) -> dict[int, np.ndarray]:
        """By sentence, log probabilities [word, head] among its visible words."""
        found = {}
        visible = [at for at, length in enumerate(lengths) if length]
        for length, group in by_length([lengths[at] for at in visible], _LENGTH_STEP, _ARCS_AT_ONCE):
            members = [visible[at] for at in group]
            firsts, sizes = torch.tensor(
                [(starts[at], lengths[at]) for at in members], device=dependents.device
            ).T
            rows = (firsts[:, None] + torch.arange(length, device=firsts.device)).clamp(
                max=len(dependents) - 1
            )
            arcs = self._heads.arcs(dependents[rows], governors[nn.functional.pad(rows + 1, (1, 0))], sizes)
            for at, scores in zip(members, arcs.log_softmax(-1).cpu().numpy(), strict=True):
                found[at] = scores[: lengths[at], : lengths[at] + 1]
        return found

    def _word(
        self,
        id_: int,
        slot: _Slot,
        head: int,
        tags: _Tags | None,
        has_object: bool,
        contracted: bool,
        lang: Lang,
    ) -> Word:
        given = slot.given
        if tags is None:
            noise_upos, noise_deprel = _NOISE_TAGS.get(whole_token(given.form, 0).kind, ("X", "dep"))
            tags = noise_upos, ("_",), noise_deprel
        upos = given.upos or tags[0]
        is_name = upos == "PROPN" and given.form[0] in "@#"
        spelling = given.form if contracted or is_name or not slot.norm else slot.norm
        lemma, feats = lemma_and_features(
            spelling, upos, (given.feats,) if given.feats else tags[1], lang, has_object
        )
        return Word(
            id=id_,
            form=given.form,
            lemma=given.lemma or lemma,
            upos=upos,
            feats=given.feats or feats,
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
    flags = () if request.one_sentence else flags_of(tokens, norms, request.lang)
    if request.words is None and not request.one_sentence:
        sentences = split_sentences(request.text, tokens, norms, request.lang)
        return [slots[sentence.start : sentence.stop] for sentence in sentences], flags
    if len(slots) > LONGEST_GIVEN_SENTENCE:
        raise TooLarge(
            f"A sentence has {len(slots):,} words, and the limit for one that comes ready split is "
            f"{LONGEST_GIVEN_SENTENCE:,}. Split it, or send it as plain text."
        )
    return [slots] if slots else [], flags


def _split_contractions(slots: list[_Slot], contracted: list[bool]) -> list[_Slot]:
    verdicts = iter(contracted)
    return [
        slot if form == slot.given.form else _Slot(slot.given.model_copy(update={"form": form}), slot.norm)
        for slot in slots
        for form in words_of(slot.given.form, bool(slot.norm) and next(verdicts))
    ]


def _decode_heads(scores: np.ndarray, visible: Sequence[int], slots: Sequence[_Slot]) -> list[int]:
    """Noise hangs from the root, which is why a sentence's heads are decoded over all its words."""
    arcs = np.full((len(slots), len(slots) + 1), -_FORCED / 10)
    arcs[np.ix_(visible, [0, *(at + 1 for at in visible)])] = scores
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
