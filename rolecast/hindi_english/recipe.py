"""Trains a whole Hindi-English model folder."""

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save

from rolecast.hindi_english.corpora import Corpora, draw_sentences
from rolecast.hindi_english.data_files import DataFiles
from rolecast.hindi_english.gold import Phrase
from rolecast.hindi_english.paninian import fit_published, fit_tree_context
from rolecast.hindi_english.role_training import train_roles
from rolecast.hindi_english.syntax_training import CHECKPOINT, train_syntax, vocabulary_of
from rolecast.hindi_english.treebanks import code_mixed_sentence, read_conllu
from rolecast.hindi_english.tweets import Tweet, UdTweet, fold_of
from rolecast.hindi_english.typed_sentences import read_typed_sentences
from rolecast.hindi_english.word_frames import read_word_frames
from rolecast.hindi_english.word_lists import build_lexicon
from rolecast_hindi import folder
from rolecast_hindi.network import SyntaxNetwork
from rolecast_hindi.sounds import skeleton
from rolecast_hindi.syntax import Tagger

STEPS_PER_EPOCH = 1000

_NEARLY_THE_SAME = 0.6
"""The share of two sentences' words that are in both."""
_SENTENCES_PER_STEP = 8
_MOST_SENTENCES = 40_000


def train_folder(
    files: DataFiles,
    output: Path,
    steps: int,
    seed: int,
    say: Callable[[str], None],
    show: Callable[[int, float], None],
) -> None:
    """Without typed sentences, only the classifiers for given trees are trained."""
    tweets, ud_tweets = files.tweets()
    training = [tweet for tweet in tweets if fold_of(tweet.id)]
    say(f"Training on {len(training):,} of {len(tweets):,} tweets. The rest are for `rolecast evaluate`.")
    corpora = _read_corpora(files, training, ud_tweets, say) if files.named("*.txt", "*.words") else None
    output.mkdir(parents=True, exist_ok=True)
    fit_published(training).save(output / folder.PUBLISHED)
    fit_tree_context(training).save(output / folder.TREE_CONTEXT)
    if corpora:
        _train_for_raw_text(corpora, output, steps, seed, show)
    else:
        say("The data has no typed sentences, so the models for raw text are copies of the shipped ones.")
        for name in folder.RAW_TEXT_FILES:
            shutil.copyfile(folder.SHIPPED / name, output / name)
    folder.seal(output)
    (output / CHECKPOINT).unlink(missing_ok=True)


def _read_corpora(
    files: DataFiles, tweets: Sequence[Tweet], ud_tweets: Mapping[str, UdTweet], say: Callable[[str], None]
) -> Corpora:
    joined = {tweet.id: tweet for tweet in tweets if tweet.ud}
    code_mixed = [
        code_mixed_sentence(ud, joined.get(id_))
        for id_, ud in ud_tweets.items()
        if fold_of(id_) and ud.is_tree
    ]
    english = [sentence for path in files.named("*.conllup") for sentence in read_conllu(path)]
    hindi = [sentence for path in files.named("*.conllu") for sentence in read_conllu(path)]
    lexicon = build_lexicon(
        files.one("hindi.words", "the Hindi word list"),
        files.one("english.words", "the English word list"),
        [*code_mixed, *english, *hindi],
    )
    files.one("sentences.txt", "typed sentences")
    typed = [sentence for path in files.named("*.txt") for sentence in read_typed_sentences(path, lexicon)]
    measuring = [line.text for path in files.named("*.jsonl") for line in read_word_frames(path)]
    kept = far_from(typed, measuring)
    say(f"Left out {len(typed) - len(kept)} of {len(typed):,} typed sentences as too like one that measures.")
    return Corpora(kept, code_mixed, english, hindi, lexicon)


def far_from(sentences: Sequence[Phrase], texts: Sequence[str]) -> list[Phrase]:
    """Those that do not nearly match any text, however either is spelt."""

    def words(text: str) -> set[str]:
        return set(map(skeleton, re.findall(r"\w+", text.lower())))

    others = [words(text) for text in texts]

    def is_near(sentence: Phrase) -> bool:
        own = words(" ".join(word.form for word in sentence.walk()))
        return any(len(own & other) >= _NEARLY_THE_SAME * len(own | other) for other in others)

    return [sentence for sentence in sentences if not is_near(sentence)]


def _train_for_raw_text(
    corpora: Corpora, output: Path, steps: int, seed: int, show: Callable[[int, float], None]
) -> None:
    lexicon = corpora.lexicon
    drawn = draw_sentences(corpora, Random(seed))
    sample_size = min(_SENTENCES_PER_STEP * steps + 200, _MOST_SENTENCES)
    vocabulary = vocabulary_of([sentence for _, sentence in islice(drawn, sample_size)], lexicon)
    torch.manual_seed(seed)
    network = SyntaxNetwork(vocabulary)
    train_syntax(network, lexicon, (sentence for _, sentence in drawn), steps, output / CHECKPOINT, show)
    roles = train_roles(list(islice(drawn, sample_size // 2)), Tagger(network, lexicon), lexicon)
    folder.save_packed(output / folder.LEXICON, lexicon.lists)
    folder.save_packed(output / folder.VOCABULARY, vocabulary)
    halved = {name: weight.half() for name, weight in network.state_dict().items()}
    (output / folder.NETWORK).write_bytes(save(halved))
    roles.save(output / folder.ROLES)
