"""Scores from raw text, through the same pipeline that users call."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

from rolecast.assembly import build_pipeline
from rolecast.corpora.hindi_english.tweets import Tweet, UdTweet, fold_of
from rolecast.corpora.hindi_english.word_frames import Named, holds
from rolecast.evaluation.bootstrap import Scores, scores
from rolecast.evaluation.counts import Counts, summed
from rolecast.evaluation.roles import compare, pair_frames
from rolecast_core.document import Document, GivenWord, Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetArgument, OffsetDocument, as_offsets
from rolecast_core.settings import Settings
from rolecast_core.tree import Tree

_PREDICATES = "V"

Reference = TypeVar("Reference")
ByRole = dict[str, Counts]
"""With the predicates under V."""


@dataclass(frozen=True)
class TextReport:
    texts: int
    models: dict[str, str]
    arguments: Scores
    predicates: Scores
    roles: dict[str, Counts]


@dataclass(frozen=True)
class TweetReport:
    tweets: int
    words: dict[str, float]
    roles: TextReport


def score_texts(
    texts: Sequence[tuple[str, Reference]], score: Callable[[Reference, Document], ByRole]
) -> TextReport:
    documents = _labelled(Record(text=text) for text, _ in texts)
    scored = list(map(score, (reference for _, reference in texts), documents))
    predicates = scores([by_role.pop(_PREDICATES) for by_role in scored])
    return TextReport(
        texts=len(documents),
        models={kind: name for document in documents for kind, name in document.models.items()},
        arguments=scores([sum(by_role.values(), Counts()) for by_role in scored]),
        predicates=predicates,
        roles=dict(sorted(summed(each for by_role in scored for each in by_role.items()).items())),
    )


def by_words(reference: Sequence[Named], document: Document) -> ByRole:
    """An argument is right if its predicate and its role are, and it holds the reference's word.

    Every argument of a wrong or a missed predicate counts against the score.
    """
    frames = [frame for sentence in document.sentences for frame in sentence.frames]
    counts = [(_PREDICATES, Counts(predicted=len(frames), reference=len(reference)))]
    counts += [(each.role, Counts(predicted=1)) for frame in frames for each in frame.arguments]
    counts += [(role, Counts(reference=1)) for _, arguments in reference for role, _ in arguments]
    for predicate, arguments in reference:
        if frame := next((each for each in frames if holds(predicate, each.predicate.text)), None):
            frames.remove(frame)
            counts.append((_PREDICATES, Counts(right=1)))
            free = list(frame.arguments)
            for role, word in arguments:
                fitting = (each for each in free if each.role == role and holds(each.text, word))
                if found := next(fitting, None):
                    free.remove(found)
                    counts.append((role, Counts(right=1)))
    return summed(counts)


def by_offsets(reference: OffsetDocument, document: Document) -> ByRole:
    ours = as_offsets(document)
    found = sum(bool(wanted and got) for wanted, got in pair_frames(reference.frames, ours))
    predicates = {_PREDICATES: Counts(found, len(ours), len(reference.frames))}
    return compare(_with_heads(reference, document), document).by_role | predicates


def _with_heads(reference: OffsetDocument, parsed: Document) -> OffsetDocument:
    """The labels give only spans, so each one's head is its highest word in our tree."""

    def headed(argument: OffsetArgument) -> OffsetArgument:
        start, end = argument.span
        for words in (sentence.words for sentence in parsed.sentences):
            if inside := [at for at, word in enumerate(words) if start <= word.start and word.end <= end]:
                head = words[Tree(words).highest(inside)]
                return argument.model_copy(update={"head": (head.start, head.end)})
        return argument

    frames = (
        each.model_copy(update={"arguments": tuple(map(headed, each.arguments))}) for each in reference.frames
    )
    return reference.model_copy(update={"frames": tuple(frames)})


def score_tweets(tweets: Sequence[Tweet], ud_tweets: Mapping[str, UdTweet]) -> TweetReport:
    """The unmasked ones of the test fifth. Languages, tags and heads are scored with the words given."""
    unmasked = {id_: ud for id_, ud in ud_tweets.items() if ud.deleted and not fold_of(id_)}
    if not unmasked:
        raise BadInput("The data has no unmasked tweet in its test fifth.")
    pairs = zip(unmasked.values(), _labelled(map(_record, unmasked.values())), strict=True)
    words = summed(each for pair in pairs for each in _score_words(*pair))
    texts = [(" ".join(each.ud.tweet), _named(each)) for each in tweets if each.ud and each.id in unmasked]
    roles = score_texts(texts, by_words)
    return TweetReport(len(unmasked), {name: each.recall for name, each in words.items()}, roles)


def _named(tweet: Tweet) -> list[Named]:
    """Empty nodes have no words, so they and their arguments are left out."""
    return [
        (word.typed, [(each.role, each.ud.typed) for each in verb.children if each.role and each.ud])
        for verb, word in tweet.verbs
    ]


def _record(ud: UdTweet) -> Record:
    starts = accumulate((len(form) + 1 for form in ud.tweet), initial=0)
    words = (
        GivenWord(form=form, start=at, end=at + len(form)) for form, at in zip(ud.tweet, starts, strict=False)
    )
    return Record(text=" ".join(ud.tweet), words=tuple(words))


def _score_words(ud: UdTweet, document: Document) -> Iterator[tuple[str, Counts]]:
    words = [word for sentence in document.sentences for word in sentence.words]
    for name, column in (("Language", "lang"), ("UPOS", "upos"), ("UAS", "head")):
        pairs = zip(ud.words, words, strict=not document.error)
        right = sum(getattr(gold, column) == getattr(word, column) for gold, word in pairs)
        yield name, Counts(right, reference=len(ud.tweet))


def _labelled(records: Iterable[Record]) -> list[Document]:
    return list(build_pipeline(Settings()).stream(records, Options(lang="hi-en")))
