"""The training data, and an endless supply of sentences drawn from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from rolecast.hindi_english.gold import GoldSentence, Phrase, flatten
from rolecast.hindi_english.rewording import Reworder
from rolecast.hindi_english.tweeting import Tweeter
from rolecast_hindi.lexicon import Lexicon

_SHARES = {"typed": 0.70, "tweets": 0.11, "english": 0.165, "hindi": 0.025}
"""Of the sentences. The treebanks' are longer, so the typed ones make about 60% of the words."""
_LONGEST = 28


@dataclass(frozen=True)
class Corpora:
    typed: Sequence[Phrase]
    tweets: Sequence[GoldSentence]
    english: Sequence[GoldSentence]
    hindi: Sequence[GoldSentence]
    lexicon: Lexicon


def draw_sentences(corpora: Corpora, random: Random) -> Iterator[tuple[str, GoldSentence]]:
    """Each with the name of its corpus."""
    reword = Reworder(corpora.typed, corpora.lexicon, random)
    tweeter = Tweeter(corpora.lexicon, corpora.english, random)
    english, hindi = (
        [each for each in treebank if 3 <= len(each) <= _LONGEST]
        for treebank in (corpora.english, corpora.hindi)
    )
    treebanks = {"tweets": corpora.tweets, "english": english, "hindi": hindi}
    names = [name for name in _SHARES if treebanks.get(name, corpora.typed)]
    shares = [_SHARES[name] for name in names]

    def typed() -> GoldSentence:
        phrase = random.choice(corpora.typed)
        sentence = flatten(reword(phrase) if random.random() < 0.92 else phrase)
        return sentence[:-1] if sentence[-1].upos == "PUNCT" and random.random() < 0.5 else sentence

    while True:
        [name] = random.choices(names, shares)
        sentence = typed() if name == "typed" else random.choice(treebanks[name])
        if name == "tweets":
            sentence = tweeter.unmasked(sentence)
        elif name == "typed":
            while len(sentence) < _LONGEST and random.random() < 0.27:
                sentence = tweeter.run_together(sentence, typed())
            sentence = tweeter.decorated(sentence)
        elif sentence[-1].upos == "PUNCT" and all(word.head < len(sentence) for word in sentence):
            sentence = tweeter.decorated(sentence[:-1]) if sentence[-1].head else sentence
        yield name, tweeter.typed(sentence)
