"""A model folder's whole network: the encoder and every head."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from operator import attrgetter
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from rolecast_core.errors import ModelError
from rolecast_core.rolesets import rolesets
from rolecast_models.feeds import Array
from rolecast_models.folder import WEIGHTS, Manifest, ModelFolder
from rolecast_models.networks.discourse import DiscourseHeads
from rolecast_models.networks.encoder import Encoder
from rolecast_models.networks.pretrained import our_name, pretrained
from rolecast_models.networks.roles import RoleHeads, RolesetVectors
from rolecast_models.networks.syntax import SyntaxHeads
from rolecast_models.subwords import Subwords

Weights = dict[str, Tensor]


class Network(nn.Module):
    def __init__(
        self, manifest: Manifest, encoder: Encoder, roleset_vectors: Callable[[], nn.Module]
    ) -> None:
        super().__init__()
        self.manifest, self.encoder = manifest, encoder
        self.syntax = SyntaxHeads(manifest)
        self.roles = RoleHeads(manifest, roleset_vectors())
        if manifest.french_roles:
            self.french_roles = RoleHeads(manifest, roleset_vectors())
        if manifest.discourse:
            self.discourse = DiscourseHeads(manifest)

    def role_heads(self, lang: str) -> RoleHeads:
        heads: RoleHeads = getattr(self, self.manifest.roles_prefix(lang))
        return heads

    @torch.no_grad()
    def roleset_table(self, prefix: str) -> Array:
        rows = torch.arange(len(rolesets()), device=next(self.parameters()).device)
        vectors: Tensor = self.get_submodule(f"{prefix}.rolesets")(rows)
        return vectors.half().cpu().numpy()

    def trained_weights(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def part(self, graph: str) -> Callable[..., tuple[Tensor, ...]]:
        """The method that a graph's name, such as "syntax.analyse", stands for."""
        found: Callable[..., tuple[Tensor, ...]] = attrgetter(graph)(self)
        return found


def on_pretrained(manifest: Manifest, path: Path) -> Network:
    """With new adapters and heads. Its manifest has the encoder's fingerprint."""
    encoder, fingerprint = pretrained(path, manifest.layers, manifest.inner_layer)
    if manifest.fingerprint not in ("", fingerprint):
        raise ModelError(f"The model was trained on {manifest.encoder}, not on {path}.")
    encoder.attach_adapters(manifest.frozen_layers, manifest.rank)
    manifest = manifest.model_copy(update={"fingerprint": fingerprint})
    embed = partial(_embed, Subwords(path), encoder)
    return Network(manifest, encoder, partial(RolesetVectors, manifest, embed))


def _embed(subwords: Subwords, encoder: Encoder, phrases: Sequence[str]) -> Tensor:
    """The mean of each phrase's subword embeddings, out of context."""
    pieces = [subwords.split(phrase, False) for phrase in phrases]
    ids, starts = [id_ for each in pieces for id_ in each], [0, *accumulate(map(len, pieces[:-1]))]
    table = encoder.get_parameter("pieces.weight")
    return nn.functional.embedding_bag(torch.tensor(ids), table, torch.tensor(starts))


def stored_weights(folder: ModelFolder) -> Weights:
    """Before version 3, adapters had the names that the pretrained checkpoint has."""
    try:
        stored = load_file(folder.path / WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"Cannot load the weights in {folder.path}: {error}") from error
    return {our_name(name.replace("encoder.model.", "encoder.")): each for name, each in stored.items()}


def load_network(folder: ModelFolder, encoder: Path) -> Network:
    """Ready to label, with its adapters merged."""
    network, stored = on_pretrained(folder.manifest, encoder), stored_weights(folder)
    for name, weight in network.trained_weights().items():
        if name not in stored or stored[name].shape != weight.shape:
            raise ModelError(f"The weights in {folder.path} do not fit their manifest: {name}.")
        weight.data.copy_(stored[name])
    network.encoder.merge_adapters()
    return network.requires_grad_(False).eval()
