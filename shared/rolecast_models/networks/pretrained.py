"""Reads a pretrained BERT or RoBERTa checkpoint into our encoder."""

import hashlib
import json
import re
from pathlib import Path

from safetensors import safe_open

from rolecast_core.errors import ModelError
from rolecast_models.folder import Body
from rolecast_models.networks.encoder import Encoder

_RENAMED = {
    "encoder.layer.": "layers.",
    "attention.self.query": "attend.0",
    "attention.self.key": "attend.1",
    "attention.self.value": "attend.2",
    "attention.output.dense": "mix",
    "attention.output.LayerNorm": "mix_norm",
    "intermediate.dense": "widen",
    "output.dense": "narrow",
    "output.LayerNorm": "norm",
    "embeddings.word_embeddings": "pieces",
    "embeddings.position_embeddings": "places",
    "embeddings.LayerNorm": "norm",
}
_WEIGHT = re.compile(r"(?:^|\.)((?:embeddings|encoder\.layer\.(\d+))\..*)\.(weight|bias|gamma|beta)$")


def our_name(name: str) -> str:
    for theirs, ours in _RENAMED.items():
        name = name.replace(theirs, ours)
    return name


def depth_and_width(path: Path) -> tuple[int, int]:
    config = json.loads((path / "config.json").read_bytes())
    kinds = ("bert", "roberta", "xlm-roberta", "camembert")
    if config.get("model_type") not in kinds or config.get("hidden_act") != "gelu":
        raise ModelError(f"{path} is no encoder that Rolecast can run: one of {', '.join(kinds)}, with GELU.")
    return config["num_hidden_layers"], config["hidden_size"]


def pretrained(path: Path, layers: int, inner_layer: int | None) -> tuple[Encoder, str]:
    """Its first layers, frozen, and a digest of a sample of each of their weights."""
    depth, width = depth_and_width(path)
    if layers > depth:
        raise ModelError(f"{path} has {depth} layers, and the model needs {layers}.")
    config = json.loads((path / "config.json").read_bytes())
    with safe_open(path / "model.safetensors", "pt") as file:
        names = file.keys()
        weights = {
            f"{found[1]}.{'weight' if found[3] in ('weight', 'gamma') else 'bias'}": file.get_tensor(name)
            for name in names
            if (found := _WEIGHT.search(name)) and int(found[2] or 0) < layers
        }
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].flatten()[:256].float().numpy().tobytes())
    ours = {our_name(name): weight.float() for name, weight in weights.items()}
    first_place = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    kind = ours.pop("embeddings.token_type_embeddings.weight")[0]
    ours["places.weight"] = ours["places.weight"][first_place:] + kind
    body = Body(
        vocabulary=config["vocab_size"],
        places=len(ours["places.weight"]),
        heads=config["num_attention_heads"],
        inner=config["intermediate_size"],
        epsilon=config["layer_norm_eps"],
    )
    encoder = Encoder(width, layers, body, inner_layer)
    encoder.load_state_dict(ours, assign=True)
    return encoder.requires_grad_(False), digest.hexdigest()[:16]
