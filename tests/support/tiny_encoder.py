"""A random encoder with the real one's tokenizer, small enough to train in seconds."""

import shutil

import torch
import transformers

from rolecast.training.recipe import ENCODER, REVISION
from rolecast_models.hub import fetch_encoder


def tiny_encoder(parent, layers=9):
    torch.manual_seed(0)
    config = transformers.XLMRobertaConfig(
        vocab_size=250_002,
        hidden_size=32,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=514,
    )
    folder = parent / "encoder"
    transformers.XLMRobertaModel(config).save_pretrained(folder)
    shutil.copyfile(fetch_encoder(ENCODER, REVISION) / "tokenizer.json", folder / "tokenizer.json")
    return folder
