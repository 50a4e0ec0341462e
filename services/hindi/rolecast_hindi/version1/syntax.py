"""Tags and parses sentences, and gives each word its language and its normal form."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import torch

from rolecast_core.document import Word
from rolecast_core.tokens import Token
from rolecast_core.tree import Tree
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.normal_forms import NEGATION, NormalForm, normal_forms, word_language
from rolecast_hindi.version1.copulas import Arc
from rolecast_hindi.version1.cues import cues_of
from rolecast_hindi.version1.network import SyntaxNetwork
from rolecast_hindi.version1.projective import best_projective_tree

_BATCH_WORDS = 2000
_FIXED_TAGS = {"link": "X", "emoji": "SYM", "mention": "PROPN"}
_OF_NOUNS = frozenset({"amod", "det", "nmod", "nummod"})
_VERBAL_TAGS = {"aux": "AUX"} | dict.fromkeys(("root", "conj", "parataxis", "ccomp", "advcl"), "VERB")


class Tagged(NamedTuple):
    token: Token
    lang: str
    arc: Arc
    confidence: float = 1.0
    """In the tag."""


@dataclass(frozen=True)
class Parsed:
    """A sentence under a tree that verbs head."""

    tagged: Sequence[Tagged]
    forms: Sequence[NormalForm]

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.words([word.arc for word in self.tagged]))

    def words(self, arcs: Sequence[Arc]) -> tuple[Word, ...]:
        return tuple(
            Word(
                id=at + 1,
                form=word.token.form,
                lemma=form.lemma,
                upos=arc.upos,
                feats="Polarity=Neg" if NEGATION in form.senses else "_",
                head=arc.head,
                deprel=arc.deprel,
                start=word.token.start,
                end=word.token.end,
                norm=form.norm,
                lang=word.lang,
            )
            for at, (word, form, arc) in enumerate(zip(self.tagged, self.forms, arcs, strict=True))
        )


def normalised(tagged: Sequence[Tagged], lexicon: Lexicon) -> Parsed:
    return Parsed(tagged, normal_forms([(each.token, each.lang, each.arc.upos) for each in tagged], lexicon))


class Tagger:
    def __init__(self, network: SyntaxNetwork, lexicon: Lexicon) -> None:
        self._network = network
        self._lexicon = lexicon
        self._cue_ids = {cue: at for at, cue in enumerate(network.vocabulary.cues)}
        self._verb = network.vocabulary.upos.index("VERB")
        self._under_nouns_only = torch.tensor([each in _OF_NOUNS for each in network.vocabulary.relations])

    def cue_ids(self, token: Token) -> list[int]:
        return [self._cue_ids[cue] for cue in cues_of(token, self._lexicon) if cue in self._cue_ids]

    def __call__(self, sentences: Sequence[Sequence[Token]]) -> list[list[Tagged]]:
        """Sentences of one length go together, so none is ever padded."""
        by_length = defaultdict(list)
        for at, sentence in enumerate(sentences):
            by_length[len(sentence)].append(at)
        tagged: dict[int, list[Tagged]] = {}
        for length, group in by_length.items():
            step = _BATCH_WORDS // length + 1
            for batch in (group[start : start + step] for start in range(0, len(group), step)):
                tagged.update(zip(batch, self._tag([sentences[at] for at in batch]), strict=True))
        return [tagged[at] for at in range(len(sentences))]

    def _tag(self, sentences: Sequence[Sequence[Token]]) -> list[list[Tagged]]:
        names = self._network.vocabulary
        with torch.inference_mode():
            scores = self._network([[self.cue_ids(token) for token in sentence] for sentence in sentences])
            heads = [best_projective_tree(arcs) for arcs in scores.arcs.log_softmax(-1).numpy()]
            relations = self._network.relations(scores, torch.tensor(heads))
            relations[..., names.relations.index("root")] = -torch.inf
            confidences, tags = scores.upos.softmax(-1).max(-1)
            is_verb = torch.nn.functional.pad(tags == self._verb, (1, 0))
            under_verb = is_verb.gather(1, torch.tensor(heads))
            relations[under_verb[..., None] & self._under_nouns_only] = -torch.inf
            columns = (scores.languages.argmax(-1), tags, relations.argmax(-1), confidences)
        return [
            [
                Tagged(
                    token,
                    word_language(token, names.languages[lang]),
                    _arc(token, names.upos[tag], head, names.relations[relation] if head else "root"),
                    confidence,
                )
                for token, head, lang, tag, relation, confidence in zip(*sentence, strict=True)
            ]
            for sentence in zip(sentences, heads, *(column.tolist() for column in columns), strict=True)
        ]


def _arc(token: Token, upos: str, head: int, deprel: str) -> Arc:
    """The tag and the tree are guessed apart. Whether a verb is an auxiliary, the tree knows better."""
    if upos in ("VERB", "AUX") and deprel in _VERBAL_TAGS:
        upos = _VERBAL_TAGS[deprel]
    if token.kind == "other" and upos not in ("SYM", "CCONJ", "ADP"):
        upos = "PUNCT"
    return Arc(_FIXED_TAGS.get(token.kind, upos), head, deprel)
