"""How far a student's answers are from its teacher's, head by head."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, layer_norm, mse_loss

from rolecast.training.losses import Tensors, encode, weighed_senses
from rolecast_models.networks.layers import take
from rolecast_models.networks.whole import Network

_WEIGHTS = {"vectors": 2.0, "upos": 0.4, "feats": 0.3, "contracted": 0.1, "arcs": 0.7, "relations": 0.6}
_WEIGHTS |= {"predicates": 2.0, "queries": 1.0, "rolesets": 1.5, "roles": 1.0}
_WEIGHTS |= {"names": 2.0, "standings": 2.0, "negative": 3.0, "holders": 2.5, "referents": 2.0}
_TEMPERATURE = 1.5
"""A teacher that is nearly always sure still ranks the wrong answers."""


class Imitation(nn.Module):
    def __init__(self, teacher: Network, student: Network) -> None:
        super().__init__()
        self.teacher, self.student = teacher, student
        self.widen = nn.ModuleList(
            nn.Linear(student.manifest.width, teacher.manifest.width) for _ in range(2)
        )
        for module in student.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0

    def forward(self, batch: dict[str, Tensors]) -> Tensors:
        """Each task's loss for a token of the batch."""
        wanted, made = encode(self.teacher, batch), encode(self.student, batch)
        tokens = wanted[0], made[0]
        losses, is_claim = self._syntax(tokens, batch["roles"])
        losses["vectors"] = (
            len(made[0])
            * torch.stack(
                [
                    mse_loss(widen(own), layer_norm(each, each.shape[1:]))
                    for widen, own, each in zip(self.widen, made, wanted, strict=True)
                ]
            ).sum()
        )
        losses |= self._roles(tokens, batch["roles"])
        if self.student.manifest.discourse:
            losses |= self._discourse(tokens, batch["discourse"], is_claim)
        return {task: loss * (_WEIGHTS[task] / len(made[0])) for task, loss in losses.items()}

    def _syntax(self, tokens: tuple[Tensor, Tensor], feed: Tensors) -> tuple[Tensors, Tensor]:
        """Also how far each word is one whose claim is read."""
        both = (self.teacher.syntax, self.student.syntax)
        inputs = feed["words"], feed["slots"], feed["mask"]
        wanted, made = (heads.analyse(each, *inputs) for heads, each in zip(both, tokens, strict=True))
        arcs = [take(each[2].flatten(0, 1), feed["places"]) for each in (wanted, made)]
        heads, firsts = arcs[0].argmax(1), feed["slots"][:, 0][feed["places"] // feed["slots"].shape[1]]
        chosen = (firsts + heads) * (heads > 0)
        classes = self.teacher.manifest.upos
        is_verb = (
            wanted[0].softmax(1)[:, [at for at, name in enumerate(classes) if name in ("VERB", "AUX")]].sum(1)
        )
        return {
            "upos": _divergence(wanted[0], made[0]).sum(),
            "feats": _divergence(wanted[1], made[1]).sum(),
            "arcs": _divergence(*arcs).sum(),
            "relations": _divergence(
                *(
                    own.relations(each[3], each[4], chosen)[0]
                    for own, each in zip(both, (wanted, made), strict=True)
                )
            ).sum(),
            "contracted": _binary(
                *(own.contractions(each)[0] for own, each in zip(both, tokens, strict=True))
            ).sum(),
        }, is_verb.maximum((heads == 0) * 0.3)

    def _roles(self, tokens: tuple[Tensor, Tensor], feed: Tensors) -> Tensors:
        both = (self.teacher.role_heads("fr"), self.student.roles)
        wanted, made = (
            heads.predicates(each, feed["words"]) for heads, each in zip(both, tokens, strict=True)
        )
        losses = {"predicates": _binary(wanted[0], made[0]).sum()}
        if not len(predicates := (wanted[0] > -1.5).nonzero()[:, 0]):
            return losses
        vectors, queries = (
            both[1].rolesets(feed["choices"][predicates]),
            [take(each[1], predicates) for each in (wanted, made)],
        )
        weights, counts = self.student.manifest.calibration, feed["counts"][predicates]
        senses = [weighed_senses((vectors @ each[..., None])[..., 0], counts, weights) for each in queries]
        best = vectors[torch.arange(len(vectors), device=vectors.device), senses[0].argmax(1)]
        length = feed["slots"].shape[1]
        sentences, places = feed["places"][predicates] // length, feed["places"][predicates] % length
        slots, mask = feed["slots"][sentences], feed["mask"][sentences]
        tags = (
            heads.arguments(
                each[3], slots, mask.sum(1), places, torch.cat([take(each[2], predicates), best], 1)
            )[0]
            for heads, each in zip(both, (wanted, made), strict=True)
        )
        return losses | {
            "queries": (queries[0] - queries[1]).square().sum() / queries[0].square().sum(1).mean(),
            "rolesets": _divergence(*senses).sum(),
            "roles": (_divergence(*tags) * mask).sum(),
        }

    def _discourse(self, tokens: tuple[Tensor, Tensor], feed: Tensors, is_claim: Tensor) -> Tensors:
        inputs = [feed[name] for name in ("words", "marks", "slots", "mask", "places")]
        wanted, made = (
            self.teacher.discourse.read(tokens[0], *inputs),
            self.student.discourse.read(tokens[1], *inputs),
        )
        return {
            "names": _divergence(wanted[0], made[0]).sum(),
            "standings": _divergence(wanted[1], made[1]) @ is_claim,
            "negative": _binary(wanted[2], made[2]) @ is_claim,
            "holders": _divergence(wanted[3], made[3]) @ is_claim,
            "referents": _divergence(wanted[4], made[4]).sum(),
        }


def _divergence(wanted: Tensor, made: Tensor) -> Tensor:
    teachers, students = ((each / _TEMPERATURE).log_softmax(-1) for each in (wanted, made))
    return (teachers.exp() * (teachers - students)).sum(-1) * _TEMPERATURE


def _binary(wanted: Tensor, made: Tensor) -> Tensor:
    return (
        binary_cross_entropy_with_logits(
            made / _TEMPERATURE, (wanted / _TEMPERATURE).sigmoid(), reduction="none"
        )
        * _TEMPERATURE
    )
