"""Each head's loss on a batch, summed over its labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from rolecast.training.corpora import GoldFrame, GoldSentence
from rolecast_core.rolesets import lemma_of
from rolecast_models.folder import Manifest
from rolecast_models.subwords import Pieces
from rolecast_models.words import Reading
from rolecast_parser.contractions import depends_on_context
from rolecast_parser.network import SyntaxHeads
from rolecast_srl.network import RoleHeads
from rolecast_srl.senses import english_candidates

_UNLABELLED = -100
_RANDOM_ROLESETS = 192


@dataclass(frozen=True)
class Example:
    sentence: GoldSentence
    reading: Reading
    pieces: Pieces
    size: int


def syntax_losses(
    syntax: SyntaxHeads, manifest: Manifest, tokens: Tensor, batch: Sequence[Example]
) -> dict[str, Tensor]:
    readings = [example.reading for example in batch]
    gold = [[example.sentence.words[at] for at in example.reading.positions] for example in batch]

    def classes(column: str, names: Sequence[str]) -> Tensor:
        index = {name: at for at, name in enumerate(names)}
        return _padded(
            tokens, [[index.get(getattr(word, column), _UNLABELLED) for word in row] for row in gold]
        )

    head_rows, split_rows = [], []
    for reading, row in zip(readings, gold, strict=True):
        ids = {None: _UNLABELLED, 0: 0} | {at + 1: id_ for id_, at in enumerate(reading.positions, 1)}
        head_rows.append([ids.get(word.head, _UNLABELLED) for word in row])
        firsts = [part for part in reading.parts if part < 2]
        split_rows.append(
            [
                part if depends_on_context(token) else _UNLABELLED
                for token, part in zip(reading.tokens, firsts, strict=True)
            ]
        )
    heads, splits = _padded(tokens, head_rows), _padded(tokens, split_rows)
    lengths = torch.tensor([len(row) for row in gold], device=tokens.device)
    words = syntax.words(tokens, readings)
    dependents, governors = syntax.ends(words)
    contracted = syntax.contracted(syntax.words.standardise(tokens[:, : splits.shape[1]]))
    relations = syntax.relations(dependents, governors, heads.clamp(min=0))
    return {
        "upos": _summed(syntax.upos(words), classes("upos", manifest.upos)),
        "feats": _summed(syntax.feats(words), classes("feats", manifest.feats)),
        "contracted": _summed_binary(contracted, splits),
        "arcs": _summed(syntax.arcs(dependents, governors, lengths), heads),
        "relations": _summed(relations, classes("deprel", manifest.relations)),
    }


def role_losses(
    roles: RoleHeads, manifest: Manifest, tokens: Tensor, batch: Sequence[Example]
) -> dict[str, Tensor]:
    words = roles.words(tokens, [example.reading for example in batch])
    index = roles.rolesets.index
    marks, frames, tags = [], [], []
    for row, example in enumerate(batch):
        positions = example.reading.positions
        gold = [frame for frame in example.sentence.frames or () if frame.predicate in positions]
        known = dict.fromkeys(example.sentence.unknown, _UNLABELLED) | {frame.predicate: 1 for frame in gold}
        marks.append([known.get(at, 0) for at in positions])
        for frame in gold:
            if frame.roleset in index:
                frames.append((row, positions.index(frame.predicate), index[frame.roleset]))
                tags.append(_tags(frame, positions, manifest.roles))
    losses = {"predicates": _summed_binary(roles.is_predicate(words), _padded(tokens, marks))}
    if not frames:
        return losses

    rows, predicates, rolesets = torch.tensor(frames, device=tokens.device).T
    lemmas = {lemma_of(roles.rolesets.ids[at]).partition("_")[0] for _, _, at in frames}
    rivals = [index[rival] for lemma in sorted(lemmas) for rival in english_candidates(lemma)]
    others = torch.cat(
        [torch.tensor(rivals, dtype=torch.long), torch.randint(len(index), (_RANDOM_ROLESETS,))]
    )
    candidates, answers = torch.unique(torch.cat([rolesets, others.to(tokens.device)]), return_inverse=True)
    senses = roles.roleset_scores(words[rows, predicates], candidates)
    lengths = torch.tensor([len(row) for row in marks], device=tokens.device)
    gold_tags = _padded(tokens, tags)
    scores = roles.tag_scores(words[:, : gold_tags.shape[1]], lengths, rows, predicates, rolesets)
    return losses | {
        "rolesets": _summed(senses, answers[: len(frames)]),
        "roles": _summed(scores, gold_tags),
    }


def _tags(frame: GoldFrame, positions: Sequence[int], roles: Sequence[str]) -> list[int]:
    """0 outside any argument; then a beginning and an inside tag for each role."""
    tags = [_UNLABELLED if position in frame.unknown else 0 for position in positions]
    for role, start, end in frame.arguments:
        inside = [at for at, position in enumerate(positions) if start <= position < end]
        for at in inside:
            known = role in roles
            tags[at] = 2 * roles.index(role) + 1 + (at > inside[0]) if known else _UNLABELLED
    return tags


def _padded(beside: Tensor, rows: Sequence[Sequence[int]]) -> Tensor:
    tensors = [torch.tensor(row) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=_UNLABELLED).to(beside.device)


def _summed(scores: Tensor, gold: Tensor) -> Tensor:
    return cross_entropy(scores.flatten(0, -2), gold.flatten(), ignore_index=_UNLABELLED, reduction="sum")


def _summed_binary(scores: Tensor, gold: Tensor) -> Tensor:
    labelled = gold != _UNLABELLED
    return binary_cross_entropy_with_logits(scores[..., 0][labelled], gold[labelled].float(), reduction="sum")
