"""Tags and parses sentences with the network."""

from collections.abc import Iterator, Sequence

import torch

from rolecast_core.tokens import Token
from rolecast_hindi.lexicon import CLOSE, Lexicon, Readings
from rolecast_hindi.normal_forms import word_language
from rolecast_hindi.version1.network import SyntaxNetwork
from rolecast_hindi.version1.sentence import TaggedWord
from rolecast_models.feeds import by_length

_BATCH_WORDS = 2000
_FIXED_TAGS = {"link": "X", "emoji": "SYM", "mention": "PROPN"}
_VERBAL_TAGS = {"aux": "AUX"} | dict.fromkeys(("root", "conj", "parataxis", "ccomp", "advcl"), "VERB")


class Tagger:
    def __init__(self, network: SyntaxNetwork, lexicon: Lexicon) -> None:
        self._network, self._names, self._lexicon = network, network.vocabulary, lexicon
        self._cue_ids = {cue: at for at, cue in enumerate(self._names.cues)}

    @torch.inference_mode()
    def __call__(self, sentences: Sequence[Sequence[Token]]) -> list[list[TaggedWord]]:
        """Sentences of one length go together, so none is ever padded."""
        tagged = {}
        for _, batch in by_length([len(each) for each in sentences], 1, _BATCH_WORDS):
            columns = self._network([list(map(self._known_cues, sentences[at])) for at in batch])
            for at, *own in zip(batch, *(column.tolist() for column in columns), strict=True):
                rows = zip(sentences[at], *own, strict=True)
                tagged[at] = [self._word(id_, *row) for id_, row in enumerate(rows, 1)]
        return [tagged[at] for at in range(len(sentences))]

    def _known_cues(self, token: Token) -> list[int]:
        return [self._cue_ids[cue] for cue in _cues(token, self._lexicon) if cue in self._cue_ids]

    def _word(
        self, id_: int, token: Token, lang: int, tag: int, head: int, relation: int, confidence: float
    ) -> TaggedWord:
        """The tag and the tree are guessed apart. Whether a verb is an auxiliary, the tree knows better."""
        upos, deprel = self._names.upos[tag], self._names.relations[relation] if head else "root"
        if upos in ("VERB", "AUX"):
            upos = _VERBAL_TAGS.get(deprel, upos)
        if token.kind == "other" and upos not in ("SYM", "CCONJ", "ADP"):
            upos = "PUNCT"
        return TaggedWord(
            id=id_,
            token=token,
            form=token.form,
            start=token.start,
            end=token.end,
            lang=word_language(token, self._names.languages[lang]),
            upos=_FIXED_TAGS.get(token.kind, upos),
            head=head,
            deprel=deprel,
            confidence=confidence,
        )


def _cues(token: Token, lexicon: Lexicon) -> list[str]:
    """What the network is told of a token: its letters, and what each lexicon makes of it."""
    kind = f"kind {token.kind}"
    if token.kind == "other":
        return [kind, f"mark {token.form[:2].replace('।', '.')}"]
    if token.kind in ("link", "emoji", "mention"):
        return [kind]
    typed = token.form.removeprefix("#")
    readings = lexicon.readings(typed)
    spelling = "".join("0" if letter.isdigit() else letter for letter in readings.spelling[-20:])
    case = "upper" if typed.isupper() else "title" if typed[:1].isupper() else "lower"
    cues = (
        kind,
        f"case {case}",
        f"word {spelling}",
        f"prefix {spelling[:2]}",
        *(f"suffix {spelling[-length:]}" for length in (1, 2, 3)),
        *_hindi(readings),
        *_english(readings, lexicon),
    )
    return list(dict.fromkeys(cues))


def _hindi(readings: Readings) -> Iterator[str]:
    if not readings.hindi:
        yield "not hindi"
    for far, entry in readings.hindi:
        is_nearest = far <= readings.hindi[0].distance + 0.05
        fit = "rival" if not is_nearest else "exact" if far < 0.05 else "close" if far <= CLOSE else "far"
        yield f"{fit} {entry.upos}"
        if fit in ("exact", "close"):
            yield f"word hi {entry.form}"
            yield f"word lemma {entry.lemma}"
            yield f"{entry.upos} {entry.sense}"
            yield f"inflection {entry.inflection}"
        else:
            yield f"perhaps {entry.upos} {entry.inflection or entry.sense}"


def _english(readings: Readings, lexicon: Lexicon) -> Iterator[str]:
    if not readings.english:
        yield "not english"
    for form in readings.english:
        word = lexicon.lists.english_words[form]
        tags = word.tags.split()
        yield f"word en {form}"
        yield f"band {word.band}"
        yield from (f"cluster {bits} {word.cluster % 2**bits}" for bits in (4, 7, 10, 20))
        yield from (f"mostly {tag}" for tag in tags[:1])
        yield from (f"can be {tag}" for tag in tags)
        for entry in lexicon.english.get(form, ()):
            yield from [f"{entry.upos} {entry.sense}"] if entry.sense else []
            yield from [f"english {entry.inflection}"] if entry.inflection else []
