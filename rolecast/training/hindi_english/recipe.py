"""Trains a whole Hindi-English model folder."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from rolecast.corpora.gold import GoldSentence, Passage
from rolecast.corpora.hindi_english.data_files import DataFiles, numbered_lines
from rolecast.corpora.hindi_english.real_tweets import far_from, read_labels, sentences_of
from rolecast.corpora.hindi_english.treebanks import code_mixed_sentence, read_conllu
from rolecast.corpora.hindi_english.tweets import ROLES, Tweet, UdTweet, fold_of, read_tweets
from rolecast.corpora.hindi_english.word_frames import read_word_frames
from rolecast.corpora.labelled_texts import is_dev
from rolecast.hindi_stage import HindiEnglish
from rolecast.training.calibrating import fitted, judge
from rolecast.training.export import write_manifest, write_whole
from rolecast.training.hindi_english.spellings import Typist
from rolecast.training.hindi_english.svm import CLASSIFIERS, roles_of
from rolecast.training.hindi_english.word_lists import build_lexicon
from rolecast.training.loop import CHECKPOINT, Run
from rolecast.training.mixture import TrainingCorpus
from rolecast.training.trainer import train
from rolecast_core.document import Frame
from rolecast_core.offsets import OffsetDocument, offset_frame
from rolecast_core.settings import Settings
from rolecast_core.spans import locate
from rolecast_core.stages import TextRequest
from rolecast_hindi import folder
from rolecast_hindi.lexicon import Lexicon
from rolecast_models import folder as models
from rolecast_models.hub import fetch_encoder
from rolecast_models.networks.pretrained import depth_and_width
from rolecast_models.networks.whole import stored_weights

_FIRST_ROUND = 0.6
"""Of the epochs and of the minutes."""
_SECOND_PACE = 0.6
_SUREST = 0.7
"""The share of the unlabelled tweets that the second round learns from."""
_TREEBANK_SENTENCES = {"*.conllup": 2000, "*.conllu": 250}
"""In an epoch."""
_NO_ROLESETS = models.Lexicon(rolesets={})

Say = Callable[[str], None]


def train_folder(files: DataFiles, run: Run, say: Say) -> None:
    """Without real tweets, only the classifiers for given trees are trained."""
    tweets, ud_tweets = read_tweets(files)
    training = [tweet for tweet in tweets if fold_of(tweet.id)]
    say(f"Training on {len(training):,} of {len(tweets):,} tweets. The rest are for `rolecast evaluate`.")
    if files.named("*.txt", "*.words", "*-labels.jsonl"):
        lexicon = _train_for_raw_text(files, training, ud_tweets, run, say)
    else:
        say("The data has no raw-tweets.txt, so the model for raw text is a copy of the shipped one.")
        lexicon = folder.load_lexicon(folder.SHIPPED)
        for name in (models.MANIFEST, models.WEIGHTS, models.LEXICON):
            write_whole(run.output / name, (folder.SHIPPED / name).read_bytes())
    for file, svm in CLASSIFIERS.values():
        svm.fit(roles_of(training)).save(run.output / file)
    folder.seal(run.output, lexicon)


def _train_for_raw_text(
    files: DataFiles, tweets: Sequence[Tweet], ud_tweets: Mapping[str, UdTweet], run: Run, say: Say
) -> Lexicon:
    labelled, dev, unlabelled = _real_tweets(files, ud_tweets)
    say(f"{len(labelled):,} real tweets have labels to learn from, and {len(unlabelled):,} have none.")
    whole, masked = _code_mixed(tweets, ud_tweets)
    treebanks = [
        (read_conllu(path), size) for name, size in _TREEBANK_SENTENCES.items() for path in files.named(name)
    ]
    others = [sentence for each, _ in treebanks for sentence in each]
    lexicon = folder.load_lexicon(folder.SHIPPED)
    if files.named("*.words"):
        hindi, english = (files.one(f"{name}.words", "a word list") for name in ("hindi", "english"))
        lexicon = build_lexicon(hindi, english, [*whole, *masked, *others], lexicon)
    typed = " ".join([*(each.text for each in labelled), *unlabelled]).split()
    typist = Typist(lexicon, typed, [*others, *whole * 5], run.recipe.seed)
    corpora = [
        _corpus(typist, _sentences(labelled, lexicon), 1.5, 4),
        _corpus(typist, whole, 2.0, 4),
        _corpus(typist, masked, 1.3, 8, is_masked=True),
        *(_corpus(typist, each, min(size / max(len(each), 1), 1), 1) for each, size in treebanks),
    ]
    first = replace(_part(run, _FIRST_ROUND), output=run.output / "first-round")
    if (first.output / CHECKPOINT).exists() or not (first.output / models.MANIFEST).exists():
        train(first, corpora, _manifest(run, corpora), _NO_ROLESETS, {}, 1.0)
    surest = _surest(first.output, lexicon, unlabelled)
    say(f"The second round adds {len(surest):,} tweets that the first has labelled.")
    corpora.append(_corpus(typist, _sentences(surest, lexicon), 0.6, 1))
    start, second = models.ModelFolder.open(first.output), _part(run, 1 - _FIRST_ROUND)
    train(second, corpora, start.manifest, _NO_ROLESETS, stored_weights(start), _SECOND_PACE)
    _calibrate(run.output, lexicon, dev)
    shutil.rmtree(first.output)
    return lexicon


def _real_tweets(
    files: DataFiles, ud_tweets: Mapping[str, UdTweet]
) -> tuple[list[OffsetDocument], list[OffsetDocument], list[str]]:
    """To learn from, to calibrate on and to label. Near copies of a text that measures are left out."""
    raw = numbered_lines(files.one("raw-tweets.txt", "real tweets, one a line"))
    set_aside, labels = files.named("set-aside*-labels.jsonl"), files.named("*-labels.jsonl")
    labelled = [each for path in labels if path not in set_aside for each in read_labels(path, raw)]
    dev = list(filter(is_dev, labelled))
    named = (path for path in files.named("*.jsonl") if path not in labels)
    measuring = [
        *(each.text for path in set_aside for each in read_labels(path, raw)),
        *(text for path in named for text, _ in read_word_frames(path)),
        *(" ".join(ud.tweet) for id_, ud in ud_tweets.items() if not fold_of(id_)),
        *(each.text for each in dev),
    ]
    free = set(far_from(raw.values(), measuring))
    unlabelled = sorted(free - {each.text for each in labelled})
    return [each for each in labelled if each.text in free], dev, unlabelled


def _code_mixed(tweets: Sequence[Tweet], ud_tweets: Mapping[str, UdTweet]) -> list[list[GoldSentence]]:
    """The treebank's unmasked tweets, and its masked ones."""
    joined = {tweet.id: tweet for tweet in tweets if tweet.ud}
    trees = {id_: ud for id_, ud in ud_tweets.items() if fold_of(id_) and ud.is_tree}
    return [
        [code_mixed_sentence(ud, joined.get(id_)) for id_, ud in trees.items() if ud.deleted == is_whole]
        for is_whole in (True, False)
    ]


def _sentences(documents: Iterable[OffsetDocument], lexicon: Lexicon) -> list[GoldSentence]:
    return [sentence for each in documents for sentence in sentences_of(each, lexicon)]


def _corpus(
    typist: Typist, sentences: Sequence[GoldSentence], share: float, ways: int, is_masked: bool = False
) -> TrainingCorpus:
    """Each sentence is typed in so many ways."""
    typed = [Passage((typist.retyped(each, is_masked),)) for _ in range(ways) for each in sentences]
    return TrainingCorpus(typed, share / ways)


def _part(run: Run, share: float) -> Run:
    epochs, minutes = run.recipe.epochs * share, run.recipe.minutes and run.recipe.minutes * share
    return replace(run, recipe=run.recipe.model_copy(update={"epochs": epochs, "minutes": minutes}))


def _manifest(run: Run, corpora: Sequence[TrainingCorpus]) -> models.Manifest:
    """Low layers adapt too, since the encoder has read little romanised Hindi."""
    recipe = run.recipe
    depth, width = depth_and_width(fetch_encoder(recipe.encoder, recipe.revision))
    layers = recipe.layers or max(depth * 3 // 4, 1)
    words = [word for corpus in corpora for each in corpus.sentences for word in each.words if word.deprel]
    return models.Manifest(
        encoder=recipe.encoder, revision=recipe.revision, width=width,
        layers=layers, inner_layer=None, frozen_layers=layers // 8, rank=16,
        sizes=models.Sizes(arc=192, relation=96, pair=192, memory=128),
        languages=("hi-en",), lead_in=False, roles=ROLES, rolesets=(),
        upos=tuple(sorted({str(word.upos) for word in words})),
        feats=("hi", "en", "ne", "acro", "univ"),
        relations=tuple(sorted({str(word.deprel) for word in words})),
    )  # fmt: skip


def _frames(path: Path, lexicon: Lexicon, texts: Sequence[str]) -> list[list[Frame]]:
    answers = HindiEnglish(path, lexicon, Settings())([TextRequest(text=each) for each in texts])
    return [
        [locate(frame, each.words, text) for each in answer.sentences for frame in each.frames]
        for text, answer in zip(texts, answers, strict=True)
    ]


def _surest(path: Path, lexicon: Lexicon, texts: Sequence[str]) -> list[OffsetDocument]:
    def doubt(document: OffsetDocument) -> float:
        labels = [each.confidence for frame in document.frames for each in frame.arguments]
        return -fmean([*labels, *(frame.confidence for frame in document.frames)] or [0])

    documents = (
        OffsetDocument(id="", text=text, frames=tuple(map(offset_frame, frames)))
        for text, frames in zip(texts, _frames(path, lexicon, texts), strict=True)
    )
    return sorted(documents, key=doubt)[: round(_SUREST * len(texts))]


def _calibrate(path: Path, lexicon: Lexicon, dev: Sequence[OffsetDocument]) -> None:
    """Fits an uncalibrated folder's `confidence`, unless there is too little to go on."""
    judged = []
    for reference, frames in zip(dev, _frames(path, lexicon, [each.text for each in dev]), strict=True):
        gold = {frame.predicate[0]: frame.arguments for frame in reference.frames}
        judged += [each for frame in frames for each in judge(frame, gold.get(frame.predicate.start, ()))]
    if calibration := fitted(judged):
        manifest = models.ModelFolder.open(path).manifest
        write_manifest(manifest.model_copy(update={"calibration": calibration}), path)
