import pytest

from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.tree import Tree
from rolecast_hindi.conventions import conventional
from support.built import words


@pytest.mark.parametrize(
    ("sentence", "labelled", "expected"),
    [
        ("vote/NOUN mat/PART do/VERB", {2: []}, [[1]]),
        ("wo/PRON nhiii/PART aaya/VERB", {2: []}, [[1]]),
        ("chalo/VERB na/PART dekhte/VERB", {0: [], 2: []}, [[], []]),
        ("wo/PRON bhi/PART aaya/VERB", {2: [(1, 0.9)]}, [[]]),
        ("bina/ADP kuch/PRON khaye/VERB", {2: [(0, 0.9)]}, [[0]]),
        ("khelna/VERB nhi/PART bhula/VERB", {0: [(1, 0.5)], 2: [(1, 0.9)]}, [[], [1]]),
    ],
)
def test_a_negative_word_and_no_other_negates_one_verb(lexicon, sentence, labelled, expected):
    tree = Tree(words(" ".join(f"{each}/{3 * (at < 2)}/dep" for at, each in enumerate(sentence.split()))))
    frames = [
        SpanFrame(
            evoker=Evoker(predicate=verb, roleset=""),
            arguments=tuple(
                RoleSpan(role="ARGM-NEG", start=at, end=at + 1, head=at, confidence=sure) for at, sure in own
            ),
        )
        for verb, own in labelled.items()
    ]
    found = conventional(frames, tree, lexicon)
    assert [[each.head for each in frame.arguments] for frame in found] == expected
