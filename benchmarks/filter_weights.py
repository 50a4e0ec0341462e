"""Fits the weights of the occurrence filter, for rolecast/parallelism/evidence.py. No model runs.

    python benchmarks/filter_weights.py FRAMES.jsonl CORPUS.jsonl...

It learns from the sentences of the bilingual corpora that are also documents of FRAMES.jsonl.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from rolecast.corpora.labelled_texts import read_offset_documents
from rolecast.corpora.parallelism.evidence import CLUES, evidence
from rolecast.corpora.parallelism.landings import Landing, landing_of, landings
from rolecast.corpora.parallelism.sense_counts import SenseCounts
from rolecast.evaluation.roles import pair_frames
from rolecast_core.offsets import OffsetDocument
from rolecast_core.spans import locate, positioned
from rolecast_core.stages import ProjectRequest
from rolecast_formats.bilingual import SentencePair, read_bilingual
from rolecast_projector.projector import project

SMALL_CORPUS = 200


def outcomes(pair: SentencePair, reference: OffsetDocument) -> Iterator[tuple[Landing, bool]]:
    """Projects again with no check, and says whether each frame is right."""
    french, english = pair.french, pair.english
    assert french is not None and english is not None
    request = ProjectRequest(
        method="projection",
        french=french.words,
        english=english.words,
        frames=english.span_frames,
        links=pair.links,
        trust_links=True,
    )
    frames = [
        locate(each.frame, french.words, french.text) for each in project(request).predicates if each.frame
    ]
    landed = list(landings(pair))
    for expected, got in pair_frames(reference.frames, frames):
        if got and (landing := landing_of(positioned(got).evoker, pair, landed)):
            yield landing, expected is not None and expected.roleset == got.roleset


def main(frames: Path, *corpora: Path) -> None:
    references = {each.text: each for each in read_offset_documents(frames)}
    everything, labelled = SenseCounts(), []
    for pair in (pair for corpus in corpora for pair in read_bilingual(corpus)):
        everything.add(pair)
        if pair.french and pair.english and (reference := references.pop(pair.french.text, None)):
            labelled.append((pair, reference))
    rows, answers = [], []
    # Each frame is seen with ample counts and with those of a small corpus, since users have both.
    for start in range(0, len(labelled), SMALL_CORPUS):
        part = labelled[start : start + SMALL_CORPUS]
        few = SenseCounts(pair for pair, _ in part)
        for pair, reference in part:
            for landing, is_right in outcomes(pair, reference):
                for counts in (everything, few):
                    clues = evidence(landing, pair, counts, SenseCounts([pair]))
                    rows.append([clues[name] for name in CLUES])
                    answers.append(is_right)
    model = LogisticRegression(max_iter=1000).fit(rows, answers)
    print(f"{len(rows) // 2:,} frames in {len(labelled):,} sentences; {everything.pairs:,} pairs counted")
    for name, weight in zip(("BIAS", *CLUES), (*model.intercept_, *model.coef_[0]), strict=True):
        print(f"{name:<22}{weight:6.2f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
