"""Scores from raw text, through the same pipeline that users call."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from rolecast.evaluation.bootstrap import Scores, scores
from rolecast.evaluation.counts import Counts, percent
from rolecast.evaluation.roles import compare, pair_frames
from rolecast.hindi_english.tweets import Tweet, UdTweet, fold_of
from rolecast.hindi_english.word_frames import WordFrame, WordFrames, score_frames
from rolecast_core.document import Document, GivenWord, Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetArgument, OffsetDocument, as_offsets
from rolecast_core.tree import Tree
from rolecast_pipeline.pipeline import Pipeline

_OPTIONS = Options(lang="hi-en")
_PREDICATES = "V"


@dataclass(frozen=True)
class TextReport:
    texts: int
    models: dict[str, str]
    arguments: Scores
    predicates: Scores
    roles: dict[str, Counts]


def score_texts(reference: Sequence[WordFrames], pipeline: Pipeline) -> TextReport:
    documents = list(pipeline.stream((Record(text=line.text) for line in reference), _OPTIONS))
    scored = [
        score_frames(line.frames, [frame for sentence in document.sentences for frame in sentence.frames])
        for line, document in zip(reference, documents, strict=True)
    ]
    return _report(documents, scored)


def score_labels(reference: Sequence[OffsetDocument], pipeline: Pipeline) -> TextReport:
    documents = list(pipeline.stream((Record(text=line.text) for line in reference), _OPTIONS))
    scored = []
    for line, document in zip(reference, documents, strict=True):
        ours = as_offsets(document)
        found = sum(bool(wanted and got) for wanted, got in pair_frames(line.frames, ours))
        predicates = {_PREDICATES: Counts(found, len(ours), len(line.frames))}
        scored.append(compare(_with_heads(line, document), document).by_role | predicates)
    return _report(documents, scored)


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


def _report(documents: Sequence[Document], scored: Sequence[dict[str, Counts]]) -> TextReport:
    predicates = scores([by_role.pop(_PREDICATES) for by_role in scored])
    roles = sorted({role for by_role in scored for role in by_role})
    return TextReport(
        texts=len(documents),
        models={kind: name for document in documents for kind, name in document.models.items()},
        arguments=scores([sum(by_role.values(), Counts()) for by_role in scored]),
        predicates=predicates,
        roles={role: sum((by_role.get(role, Counts()) for by_role in scored), Counts()) for role in roles},
    )


def unmasked_test_tweets(ud_tweets: Mapping[str, UdTweet]) -> dict[str, UdTweet]:
    found = {id_: ud for id_, ud in ud_tweets.items() if ud.deleted and not fold_of(id_)}
    if not found:
        raise BadInput("The data has no unmasked tweet in its test fifth.")
    return found


def as_word_frames(tweet: Tweet, ud: UdTweet) -> WordFrames:
    """Empty nodes have no words, so they and their arguments are left out."""
    frames = []
    for at, verb in enumerate(tweet.nodes):
        if verb.tag == "VM" and verb.ud is not None:
            words = defaultdict(list)
            for node in (tweet.nodes[child] for child in tweet.children(at)):
                if node.role and node.ud is not None:
                    words[node.role].append(ud.tweet[node.ud])
            arguments = {role: tuple(each) for role, each in words.items()}
            frames.append(WordFrame.model_validate({"predicate": ud.tweet[verb.ud], "arguments": arguments}))
    return WordFrames(text=" ".join(ud.tweet), frames=tuple(frames))


def score_words(tweets: Sequence[UdTweet], pipeline: Pipeline) -> dict[str, float]:
    """Languages, tags and heads, with the words given."""
    documents = pipeline.stream(map(_record, tweets), _OPTIONS)
    verdicts = [
        each for ud, document in zip(tweets, documents, strict=True) for each in _verdicts(ud, document)
    ]
    columns = zip(("Language", "UPOS", "UAS"), zip(*verdicts, strict=True), strict=True)
    return {name: percent(sum(column), len(column)) for name, column in columns}


def _record(ud: UdTweet) -> Record:
    starts = accumulate((len(form) + 1 for form in ud.tweet), initial=0)
    words = (
        GivenWord(form=form, start=at, end=at + len(form)) for form, at in zip(ud.tweet, starts, strict=False)
    )
    return Record(text=" ".join(ud.tweet), words=tuple(words))


def _verdicts(ud: UdTweet, document: Document) -> list[tuple[bool, bool, bool]]:
    if document.error:
        return [(False, False, False)] * len(ud.tweet)
    return [
        (word.lang == lang, word.upos == upos, word.head == head)
        for word, lang, upos, head in zip(document.sentences[0].words, ud.lid, ud.pos, ud.parent, strict=True)
    ]
