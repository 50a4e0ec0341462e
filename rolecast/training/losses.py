"""Each head's loss on a labelled batch, summed over its labels."""

from operator import itemgetter

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, nll_loss

from rolecast.training.batches import NUMBERED
from rolecast.training.discourse_targets import UNLABELLED
from rolecast_core.rolesets import NUMBERED_ROLES, base_role, rolesets
from rolecast_models.folder import Calibration
from rolecast_models.networks.layers import IMPOSSIBLE, take
from rolecast_models.networks.syntax import SyntaxHeads
from rolecast_models.networks.whole import Network

Tensors = dict[str, Tensor]
Feeds = dict[str, Tensors]
"""A batch, on the device."""

_WEIGHTS = {"upos": 0.3, "feats": 0.3, "contracted": 2.0, "arcs": 0.7, "relations": 0.7, "predicates": 1.5}
_WEIGHTS |= {"rolesets": 1.0, "roles": 0.8, "names": 1.5, "standings": 1.5, "negative": 2.0}
_WEIGHTS |= {"holders": 1.5, "referents": 1.5}
_RANDOM_ROLESETS = 192
_BESIDE_A_VERB = 0.05
"""The weight of the holder of a word that is no verb."""


def encode(network: Network, batch: Feeds) -> tuple[Tensor, ...]:
    device = batch["encoder"]["0"].device.type
    with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
        layers: tuple[Tensor, ...] = network.encoder(*batch["encoder"].values())
    return layers


def labelled_losses(network: Network, batch: Feeds) -> Tensors:
    """Each task's, for a token of the batch."""
    tokens = torch.dropout(encode(network, batch)[0], 0.1, True)
    losses: Tensors = {}
    if "syntax" in batch:
        losses |= _syntax(network.syntax, tokens, batch["syntax"])
    if "roles" in batch:
        losses |= _roles(network, tokens, batch["roles"])
    if "discourse" in batch:
        losses |= _discourse(discourse_scores(network, tokens, batch["discourse"]), batch["discourse"])
    return {task: loss * (_WEIGHTS[task] / len(tokens)) for task, loss in losses.items()}


def _syntax(heads: SyntaxHeads, tokens: Tensor, gold: Tensors) -> Tensors:
    words = gold["words"]
    upos, feats, arcs, as_dependent, as_head = heads.analyse(tokens, words, gold["slots"], gold["mask"])
    [contracted] = heads.contractions(take(tokens, words[0]))
    return {
        "upos": _summed(upos, gold["upos"]),
        "feats": _summed(feats, gold["feats"]),
        "contracted": _summed_binary(contracted, gold["contracted"]),
        "arcs": _summed(take(arcs.flatten(0, 1), gold["places"]), gold["heads"]),
        "relations": _summed(heads.relations(as_dependent, as_head, gold["head_rows"])[0], gold["deprel"]),
    }


def _roles(network: Network, tokens: Tensor, gold: Tensors) -> Tensors:
    heads = network.role_heads(network.manifest.languages[0])
    log_odds, queries, rows, as_word = heads.predicates(tokens, gold["words"])
    losses = {"predicates": _summed_binary(log_odds, gold["marks"])}
    if not len(gold["frames"]):
        return losses
    sentences, places, answers, is_predicate = gold["frames"].T
    slots, lengths = gold["slots"][sentences], gold["mask"].sum(1)[sentences]
    predicates = slots[:, 0] + places
    others = torch.randint(len(rolesets()), (_RANDOM_ROLESETS,), device=tokens.device)
    wanted = torch.cat([gold["choices"].flatten(), gold["rivals"], others])
    candidates, inverse = torch.unique(wanted, return_inverse=True)
    vectors, choices = heads.rolesets(candidates), inverse[: gold["choices"].numel()].view_as(gold["choices"])
    scores = take(queries, predicates) @ vectors.T
    losses["rolesets"] = _summed(scores, choices[:, 0].where(answers != UNLABELLED, UNLABELLED))
    best = weighed_senses(scores.gather(1, choices), gold["counts"], Calibration()).argmax(1, keepdim=True)
    evokers = torch.cat([take(rows, predicates), take(vectors, choices.gather(1, best)[:, 0])], dim=1)
    [tags] = heads.arguments(as_word, slots, lengths, places, evokers)
    exact = gold["tags"].where(gold["tags"] != NUMBERED, UNLABELLED)
    is_numbered = [
        False,
        *(base_role(role) in NUMBERED_ROLES for role in network.manifest.roles for _ in "BI"),
    ]
    numbered = tags[..., torch.tensor(is_numbered).nonzero()[:, 0]].logsumexp(-1) * (gold["tags"] == NUMBERED)
    # A verb that the scheme may not take for a predicate teaches only where the model does.
    counts = (is_predicate == 1) | (log_odds[predicates] > 0)
    loss = nll_loss(tags.flatten(0, 1), exact.flatten(), reduction="sum")
    return losses | {"roles": loss - 0.3 * (numbered.sum(1) * counts).sum()}


def weighed_senses(scores: Tensor, counts: Tensor, weights: Calibration) -> Tensor:
    """The choices' scores as serving weighs them."""
    weighed = weights.sense * scores + weights.count * (counts.abs() + 0.02).log()
    return weighed.masked_fill(counts < 0, IMPOSSIBLE)


def discourse_scores(network: Network, tokens: Tensor, feed: Tensors) -> Tensors:
    scores = network.discourse.read(tokens, *itemgetter("words", "marks", "slots", "mask", "places")(feed))
    return dict(zip(("names", "standings", "negative", "holders", "referents"), scores, strict=True))


def _discourse(scores: Tensors, gold: Tensors) -> Tensors:
    holders = _any_of(scores["holders"], gold["holders"]) * gold["is_verb"].float().clamp(min=_BESIDE_A_VERB)
    return {
        "names": _summed(scores["names"], gold["names"]),
        "standings": _summed(scores["standings"], gold["standings"]),
        "negative": _summed_binary(scores["negative"], gold["negative"]),
        "holders": holders.sum(),
        "referents": _any_of(scores["referents"], gold["referents"]).sum(),
    }


def _any_of(log_probabilities: Tensor, right: Tensor) -> Tensor:
    return -log_probabilities.masked_fill(~right, IMPOSSIBLE).logsumexp(1) * right.any(1)


def _summed(scores: Tensor, gold: Tensor) -> Tensor:
    return cross_entropy(scores, gold, ignore_index=UNLABELLED, reduction="sum")


def _summed_binary(scores: Tensor, gold: Tensor) -> Tensor:
    is_known = (gold >= 0).float()
    return binary_cross_entropy_with_logits(scores, gold.clamp(min=0).float(), is_known, reduction="sum")
