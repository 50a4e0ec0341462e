"""The Hindi-English stage: the shared parser and labeller, with this language's words and spellings."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from rolecast.one_stage import OneStage
from rolecast_core.document import Flag, GivenWord
from rolecast_core.settings import Settings
from rolecast_core.stages import Labelling, LabelRequest, ParseRequest, Stage, TextRequest, TracedText
from rolecast_core.tokens import Token, whole_token
from rolecast_core.trace import SentenceTrace
from rolecast_core.tree import Tree
from rolecast_hindi import folder
from rolecast_hindi.conventions import conventional
from rolecast_hindi.flags import flags_of
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.normal_forms import for_encoder, normal_forms, word_language
from rolecast_hindi.sentences import kept_columns, token_sentences
from rolecast_models.feeds import Array
from rolecast_models.folder import ModelFolder
from rolecast_models.model import Model
from rolecast_parser.parser import Parser
from rolecast_parser.segments import BareWord
from rolecast_srl.decoding import TaggedSpan
from rolecast_srl.labeller import Labeller

_OPENING_COST = 1.0
"""Of a span, in log probability. Without it, the heads cut phrases in two."""


def load(settings: Settings) -> Stage[TextRequest, TracedText]:
    path = settings.hindi_model_dir or folder.SHIPPED
    with folder.reading(path) as manifest:
        is_current = manifest.format_version > 1
    if is_current:
        return HindiEnglish(path, folder.load_lexicon(path), settings)
    from rolecast_hindi.version1.stage import Version1Stage

    return Version1Stage(path, settings)


class _Parser(Parser):
    """Its features are the words' languages."""

    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        super().__init__(model)
        self._lexicon = lexicon

    def _segment(self, request: ParseRequest) -> tuple[list[list[BareWord]], tuple[Flag, ...]]:
        sentences = token_sentences(request.text, request.words)
        return [list(self._bare(each, request)) for each in sentences], flags_of(sentences, self._lexicon)

    def _bare(self, tokens: Sequence[Token], request: ParseRequest) -> Iterator[BareWord]:
        for at, (token, norm) in enumerate(zip(tokens, for_encoder(tokens, self._lexicon), strict=True)):
            given = request.words[at].model_copy(update={"feats": None}) if request.words else None
            form = given.form if given else request.text[token.start : token.end]
            yield BareWord(form, token.start, given.end if given else token.end, norm, given)

    def _lemma_and_features(  # type: ignore[override]
        self, form: str, _: str, languages: tuple[str, ...], *__: object
    ) -> tuple[str, str]:
        return form, languages[0]


class _Labeller(Labeller):
    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        super().__init__(model, "hi-en")
        self._lexicon = lexicon

    def __call__(self, batch: Sequence[LabelRequest]) -> list[Labelling]:
        return [
            Labelling(frames=tuple(conventional(labelling.frames, Tree(request.words), self._lexicon)))
            for request, labelling in zip(batch, super().__call__(batch), strict=True)
        ]

    def _decode(self, senses: Any, scores: Array, forbidden: Array) -> list[list[TaggedSpan]]:
        scores[..., 1::2] -= _OPENING_COST
        return super()._decode(senses, scores, forbidden)


class HindiEnglish(OneStage):
    def __init__(self, path: Path, lexicon: Lexicon, settings: Settings) -> None:
        model, self._lexicon = Model(ModelFolder.open(path), settings), lexicon
        super().__init__(_Parser(model, lexicon), _Labeller(model, lexicon), "hi-en")

    def __call__(self, batch: Sequence[TextRequest]) -> list[TracedText]:
        answers = []
        for request, text in zip(batch, super().__call__(batch), strict=True):
            sentences = tuple(self._normalised(each, request.words) for each in text.sentences)
            answers.append(text.model_copy(update={"sentences": sentences}))
        return answers

    def _normalised(self, sentence: SentenceTrace, given: Sequence[GivenWord] | None) -> SentenceTrace:
        """Tags and frames are guessed apart. Whether a word is a verb, the labeller knows better."""
        verbs = {frame.evoker.predicate for frame in sentence.frames}
        tagged = []
        for at, word in enumerate(sentence.words):
            token = whole_token(word.form, word.start)
            is_verb = at in verbs and word.upos != "AUX" and not (given and given[at].upos)
            lang = word_language(token, word.feats) if word.norm else "univ"
            tagged.append((token, lang, "VERB" if is_verb else word.upos))
        words = []
        for at, form in enumerate(normal_forms(tagged, self._lexicon)):
            word, (_, lang, upos) = sentence.words[at], tagged[at]
            norm = form.norm if word.norm else ""
            columns = {"norm": norm, "lemma": form.lemma, "feats": form.feats, "lang": lang, "upos": upos}
            words.append(word.model_copy(update=columns | (kept_columns(given[at]) if given else {})))
        return sentence.model_copy(update={"words": tuple(words)})
