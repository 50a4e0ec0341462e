"""How far a student's answers are from its teacher's, head by head."""

from operator import itemgetter

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, layer_norm, mse_loss

from rolecast.training.losses import Feeds, Tensors, discourse_scores, encode, weighed_senses
from rolecast_models.networks.layers import take
from rolecast_models.networks.whole import Network

_WEIGHTS = {"vectors": 2.0, "upos": 0.4, "feats": 0.3, "contracted": 0.1, "arcs": 0.7, "relations": 0.6}
_WEIGHTS |= {"predicates": 2.0, "queries": 1.0, "rolesets": 1.5, "roles": 1.0}
_WEIGHTS |= {"names": 2.0, "standings": 2.0, "negative": 3.0, "holders": 2.5, "referents": 2.0}
_OF_CLAIMS = ("standings", "negative", "holders")
"""These count as far as a word is one whose claim is read."""
_TEMPERATURE = 1.5
"""A teacher that is nearly always sure still ranks the wrong answers."""


class Imitation(nn.Module):
    def __init__(self, teacher: Network, student: Network) -> None:
        super().__init__()
        self.teacher, self.student = teacher, student
        widths = student.manifest.width, teacher.manifest.width
        self.widen = nn.ModuleList(nn.Linear(*widths) for _ in ("last", "inner"))
        for module in student.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0

    def forward(self, batch: Feeds) -> Tensors:
        """Each task's loss for a token of the batch."""
        teachers, students = encode(self.teacher, batch), encode(self.student, batch)
        wanted = self._scores(self.teacher, teachers[0], batch, {})
        made = self._scores(self.student, students[0], batch, wanted)
        is_verb = [at for at, name in enumerate(self.teacher.manifest.upos) if name in ("VERB", "AUX")]
        is_claim = wanted["upos"].softmax(1)[:, is_verb].sum(1).maximum((wanted["arcs"].argmax(1) == 0) * 0.3)
        losses = {}
        for task in wanted:
            distances = _DISTANCES.get(task, _divergence)(wanted[task], made[task])
            losses[task] = distances @ is_claim if task in _OF_CLAIMS else distances.sum()
        layers = zip(self.widen, students, teachers, strict=True)
        errors = [mse_loss(widen(own), layer_norm(each, each.shape[1:])) for widen, own, each in layers]
        losses["vectors"] = len(students[0]) * torch.stack(errors).sum()
        return {task: loss * (_WEIGHTS[task] / len(students[0])) for task, loss in losses.items()}

    def _scores(self, network: Network, tokens: Tensor, batch: Feeds, teachers: Tensors) -> Tensors:
        """By task. Where one builds on another's answer, the student builds on the teacher's."""
        scores: Tensors = {}
        guide, feed = teachers or scores, batch["roles"]
        words, slots, mask, places = itemgetter("words", "slots", "mask", "places")(feed)
        syntax, roles, sentences = network.syntax, network.role_heads("fr"), places // slots.shape[1]

        upos, feats, arcs, as_dependent, as_head = syntax.analyse(tokens, words, slots, mask)
        scores |= {"upos": upos, "feats": feats, "arcs": take(arcs.flatten(0, 1), places)}
        heads = guide["arcs"].argmax(1)
        head_rows = (slots[sentences, 0] + heads) * (heads > 0)
        [scores["relations"]] = syntax.relations(as_dependent, as_head, head_rows)
        [scores["contracted"]] = syntax.contractions(tokens)

        scores["predicates"], queries, rows, as_word = roles.predicates(tokens, words)
        if len(predicates := (guide["predicates"] > -1.5).nonzero()[:, 0]):
            scores["queries"] = take(queries, predicates)
            vectors = self.student.roles.rolesets(feed["choices"][predicates])
            senses, counts = (vectors @ scores["queries"][..., None])[..., 0], feed["counts"][predicates]
            scores["rolesets"] = weighed_senses(senses, counts, network.manifest.calibration)
            best = vectors[torch.arange(len(vectors), device=vectors.device), guide["rolesets"].argmax(1)]
            evokers = torch.cat([take(rows, predicates), best], 1)
            own, at = sentences[predicates], places[predicates] % slots.shape[1]
            [tags] = roles.arguments(as_word, slots[own], mask[own].sum(1), at, evokers)
            scores["roles"] = tags * mask[own][..., None]
        if network.manifest.discourse:
            scores |= discourse_scores(network, tokens, batch["discourse"])
        return scores


def _divergence(wanted: Tensor, made: Tensor) -> Tensor:
    teachers, students = ((each / _TEMPERATURE).log_softmax(-1) for each in (wanted, made))
    return (teachers.exp() * (teachers - students)).sum(-1) * _TEMPERATURE


def _binary(wanted: Tensor, made: Tensor) -> Tensor:
    likelihoods = (wanted / _TEMPERATURE).sigmoid()
    return binary_cross_entropy_with_logits(made / _TEMPERATURE, likelihoods, reduction="none") * _TEMPERATURE


def _relative_error(wanted: Tensor, made: Tensor) -> Tensor:
    return (wanted - made).square() / wanted.square().sum(1).mean()


_DISTANCES = {"contracted": _binary, "predicates": _binary, "negative": _binary, "queries": _relative_error}
