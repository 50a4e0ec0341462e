"""The parser stage."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from rolecast_core.document import Word
from rolecast_core.errors import BadInput
from rolecast_core.stages import Parse, ParseRequest
from rolecast_core.tokens import whole_token
from rolecast_models.feeds import Array, VisibleWords, by_length, layout
from rolecast_models.model import Model
from rolecast_parser.arborescence import best_tree, find_cycle
from rolecast_parser.discourse import read_discourse
from rolecast_parser.lemmas import BUNDLES, lemma_and_features
from rolecast_parser.mentions import ParsedSentence
from rolecast_parser.segments import BareWord, segment, split_contractions

_NOISE_TAGS = {"emoji": ("SYM", "discourse"), "mention": ("PROPN", "vocative"), "other": ("PUNCT", "punct")}
_FORCED = 1e6
_SENTENCES_AT_ONCE = 128
_LENGTH_STEP = 32
_ARCS_AT_ONCE = 2048
"""Words."""

_Tags = tuple[str, tuple[str, ...], str]
"""The word class, the likeliest features and the relation."""


class Parser:
    _segment, _lemma_and_features = staticmethod(segment), staticmethod(lemma_and_features)
    """A language with word lists of its own replaces these."""

    def __init__(self, model: Model) -> None:
        self.models, self._model, self._manifest = model.models, model, model.manifest

    def __call__(self, batch: Sequence[ParseRequest]) -> list[Parse]:
        if unknown := {request.lang for request in batch}.difference(self._manifest.languages):
            raise BadInput(f"This parser reads {' and '.join(self._manifest.languages)}, not {min(unknown)}.")
        segmented = [self._segment(request) for request in batch]
        sentences = [(words, batch[at]) for at, (split, _) in enumerate(segmented) for words in split]
        starts = range(0, len(sentences), _SENTENCES_AT_ONCE)
        with self._model.turn:
            parsed = (each for at in starts for each in self._parse(sentences[at : at + _SENTENCES_AT_ONCE]))
            documents = [list(islice(parsed, len(split))) for split, _ in segmented]
            read = [at for at, each in enumerate(batch) if each.lang in self._manifest.discourse]
            found = read_discourse(self._model, [(batch[at].text, documents[at]) for at in read])
        discourses, parses = dict(zip(read, found, strict=True)), []
        for at, (own, (_, flags)) in enumerate(zip(documents, segmented, strict=True)):
            words = tuple(each.words for each in own)
            encodings = tuple(each.encoding for each in own if batch[at].with_encodings)
            mentions, claims = discourses.get(at, ((), ()))
            parses.append(
                Parse(sentences=words, flags=flags, encodings=encodings, mentions=mentions, claims=claims)
            )
        return parses

    def _parse(self, sentences: Sequence[tuple[list[BareWord], ParseRequest]]) -> Iterator[ParsedSentence]:
        model, bare = self._model, [words for words, _ in sentences]
        visible = [VisibleWords.of(words, request.lang) for words, request in sentences]
        encodings = model.encodings(visible, inner=any(request.to_align for _, request in sentences))
        tokens = model.vectors(*(each.vectors for each in encodings))
        scores = model.engine.run("syntax.contractions", tokens)[0].tolist() if len(tokens) else []
        verdicts = (score > 0 for score in scores)
        for at, (words, request) in enumerate(sentences):
            contracted = list(islice(verdicts, len(visible[at].tokens)))
            split = split_contractions(words, contracted, request.lang) if request.words is None else words
            if len(split) > len(words):
                bare[at], visible[at] = split, VisibleWords.of(split, request.lang)
        analysed: dict[int, tuple[list[int], list[_Tags]]] = {}
        lengths = [len(each.positions) for each in visible]
        for length, group in by_length(lengths, _LENGTH_STEP, _ARCS_AT_ONCE):
            members = [visible[at] for at in group]
            inputs = model.head_inputs(members, [encodings[at] for at in group])
            analyses = self._analyse([bare[at] for at in group], members, inputs, length)
            analysed.update(zip(group, analyses, strict=True))
        for at, (words, seen, encoding) in enumerate(zip(bare, visible, encodings, strict=True)):
            heads, tags = analysed.get(at) or (_decode_heads(np.zeros((0, 1)), (), words), [])
            if encoding.inner and not sentences[at][1].to_align:
                encoding = encoding.model_copy(update={"inner": b""})
            yield ParsedSentence(tuple(self._words(words, seen, heads, tags)), seen, encoding)

    def _analyse(
        self, bare: list[list[BareWord]], visible: list[VisibleWords], inputs: Sequence[Array], length: int
    ) -> list[tuple[list[int], list[_Tags]]]:
        """Each sentence's heads, and the tags of its visible words."""
        manifest, lengths = self._manifest, [len(each.positions) for each in visible]
        padding = layout(lengths, length)[:2]
        classes, features, arcs, *ends = self._model.engine.run("syntax.analyse", *inputs, *padding)
        heads = []
        chosen: list[int] = []
        for words, seen, count, scores in zip(bare, visible, lengths, arcs, strict=True):
            heads.append(own := _decode_heads(scores[:count, : count + 1], seen.positions, words))
            rows = {position + 1: row for row, position in enumerate(seen.positions, len(chosen) + 1)}
            chosen += [rows.get(own[position], 0) for position in seen.positions]
        [relations] = self._model.engine.run("syntax.relations", *ends, np.array(chosen, np.int64))
        relations[:, manifest.relations.index("root")] = -np.inf
        bundles = []
        for _ in range(min(BUNDLES, len(manifest.feats))):
            best = features.argmax(1)
            features[np.arange(len(best)), best] = -np.inf
            bundles.append([manifest.feats[at] for at in best.tolist()])
        tags = zip(
            [manifest.upos[at] for at in classes.argmax(1).tolist()],
            zip(*bundles, strict=True),
            [manifest.relations[at] for at in relations.argmax(1).tolist()],
            strict=True,
        )
        return [(own, list(islice(tags, count))) for own, count in zip(heads, lengths, strict=True)]

    def _words(
        self, words: Sequence[BareWord], visible: VisibleWords, heads: Sequence[int], tags: Sequence[_Tags]
    ) -> Iterator[Word]:
        lang = visible.lang
        tagged = dict(zip(visible.positions, zip(tags, visible.parts, strict=True), strict=True))
        objects = {heads[at] for at, (each, _) in tagged.items() if each[2] in ("obj", "ccomp")}
        listed = self._model.folder.lexicon.lemmas.get(lang)
        for at, ((form, start, end, norm, given), head) in enumerate(zip(words, heads, strict=True)):
            (upos, bundles, deprel), is_contracted = tagged.get(at) or (_noise_tags(form), 0)
            deprel = deprel if head else "root"
            if given:
                upos, deprel = given.upos or upos, given.deprel or deprel
                bundles = (given.feats,) if given.feats else bundles
            spelling = form if is_contracted or not norm or (upos == "PROPN" and form[0] in "@#") else norm
            lemma, feats = self._lemma_and_features(spelling, upos, bundles, lang, at + 1 in objects)
            if listed:
                lemma = listed.get(f"{spelling if upos == 'PROPN' else spelling.lower()} {upos}", lemma)
            if given:
                lemma, feats = given.lemma or lemma, given.feats or feats
            yield Word(
                id=at + 1, form=form, lemma=lemma, upos=upos, feats=feats,
                head=head, deprel=deprel, start=start, end=end, norm=norm,
            )  # fmt: skip


def _noise_tags(form: str) -> _Tags:
    upos, deprel = _NOISE_TAGS.get(whole_token(form, 0).kind, ("X", "dep"))
    return upos, ("_",), deprel


def _decode_heads(scores: Array, visible: Sequence[int], words: Sequence[BareWord]) -> list[int]:
    """Noise hangs from the root, which is why a sentence's heads are decoded over all its words."""
    stated = (word.given.head if word.given else None for word in words)
    given = {at: head for at, head in enumerate(stated) if head is not None}
    free = list(visible)
    if given or not visible:
        if not all(0 <= head <= len(words) for head in given.values()):
            raise BadInput("A HEAD names a word that the sentence does not have.")
        if cycle := find_cycle([given.get(at, 0) for at in range(len(words))]):
            raise BadInput(f"The HEAD column is not a tree: words {sorted(cycle)} form a cycle.")
        arcs = np.full((len(words), len(words) + 1), -_FORCED / 10)
        arcs[np.ix_(visible, [0, *(at + 1 for at in visible)])] = scores
        arcs[list(given), list(given.values())] = _FORCED
        free = list(range(len(words))) if given else [0]
        scores = arcs[np.ix_(free, [0, *(at + 1 for at in free)])]
    ids = [0, *(at + 1 for at in free)]
    heads = {at: ids[head] for at, head in zip(free, best_tree(scores), strict=True)} | given
    root = next(at for at, head in heads.items() if head == 0) + 1
    return [heads.get(at, root) for at in range(len(words))]
