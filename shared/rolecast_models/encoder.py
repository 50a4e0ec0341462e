"""The pretrained encoder, read token by token, as training runs it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel
from transformers.utils import logging

from rolecast_core.document import Lang
from rolecast_models.subwords import WINDOW, Pieces, Subwords

__all__ = ["WINDOW", "Encoder", "Pieces"]


class Encoder(nn.Module):
    def __init__(self, path: Path, layers: int, subwords: Subwords | None = None) -> None:
        super().__init__()
        # Leaving the upper layers out is deliberate, and transformers would report each one.
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self.model = AutoModel.from_pretrained(
            path,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            dtype=torch.float32,
        ).requires_grad_(False)
        self.width: int = self.model.config.hidden_size
        self._subwords = subwords or Subwords(path)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def fingerprint(self) -> str:
        """A digest of a sample of every pretrained weight. Take it before adapters are attached."""
        digest = hashlib.sha256()
        for _, weight in sorted(self.model.named_parameters()):
            digest.update(weight.detach().flatten()[:256].cpu().numpy().tobytes())
        return digest.hexdigest()[:16]

    def pieces(self, tokens: Sequence[str]) -> Pieces:
        return self._subwords.pieces(tokens)

    def embed(self, phrases: Sequence[str]) -> Tensor:
        return self._subwords.embed(phrases, lambda ids: self.model.get_input_embeddings().weight[ids])

    def size(self, pieces: Pieces, lang: Lang) -> int:
        """How many positions a sentence takes."""
        return sum(map(len, self._subwords.framed(pieces, lang)))

    def forward(self, sentences: Sequence[tuple[Pieces, Lang]], layers: Sequence[int] = (-1,)) -> Tensor:
        """Vectors [layer, sentence, token, width]. A token is the mean of its pieces."""
        rows = [
            torch.tensor(
                [
                    (id_, owner if owner < len(pieces) else -1)
                    for owner, token in enumerate(self._subwords.framed(pieces, lang), -1)
                    for id_ in token
                ]
            )
            for pieces, lang in sentences
        ]
        padded, owners = pad_sequence(rows, batch_first=True, padding_value=-1).unbind(-1)
        mask = padded >= 0
        ids = padded.where(mask, self.model.config.pad_token_id)
        pooling = (owners[:, None, :] == torch.arange(int(owners.max()) + 1)[:, None]).float()
        pooling /= pooling.sum(-1, keepdim=True).clamp(min=1)
        states = self.model(
            input_ids=ids.to(self.device), attention_mask=mask.to(self.device), output_hidden_states=True
        ).hidden_states
        return torch.stack([pooling.to(self.device) @ states[layer] for layer in layers])
