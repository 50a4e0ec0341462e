"""Trains the network that tags and parses."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import cross_entropy

from rolecast.hindi_english.gold import GoldSentence
from rolecast_core.errors import BadInput
from rolecast_core.tokens import whole_token
from rolecast_hindi.cues import WORD, cues_of
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.network import SyntaxNetwork, Vocabulary
from rolecast_hindi.syntax import Tagger

CHECKPOINT = "checkpoint.safetensors"

_MOST_CUES = 11_000
_BATCH_WORDS = 450
_LEARNING_RATE = 3e-3
_WARM_UP = 100
_CHECKPOINT_STEPS = 500


def vocabulary_of(sentences: Sequence[GoldSentence], lexicon: Lexicon) -> Vocabulary:
    words = [word for sentence in sentences for word in sentence]
    cues: Counter[str] = Counter()
    for form, count in Counter(word.form for word in words).items():
        cues.update(dict.fromkeys(cues_of(whole_token(form, 0), lexicon), count))
    return Vocabulary(
        cues=tuple(cue for cue, count in cues.most_common(_MOST_CUES) if count > 2),
        languages=tuple(sorted({word.lang for word in words})),
        upos=tuple(sorted({word.upos for word in words})),
        relations=tuple(sorted({word.deprel for word in words})),
    )


def train_syntax(
    network: SyntaxNetwork,
    lexicon: Lexicon,
    sentences: Iterator[GoldSentence],
    steps: int,
    checkpoint: Path,
    show: Callable[[int, float], None],
) -> None:
    """Goes on from the checkpoint, if there is one."""
    done = 0
    origin = torch.tensor(zlib.crc32(network.vocabulary.model_dump_json().encode()))
    if checkpoint.exists():
        weights = load_file(checkpoint)
        if weights.pop("origin") != origin:
            raise BadInput(f"{checkpoint} comes from other data or options. Choose another --output.")
        done = int(weights.pop("step"))
        network.load_state_dict(weights)
    tagger = Tagger(network, lexicon)
    cue_ids = lru_cache(maxsize=None)(lambda form: tagger.cue_ids(whole_token(form, 0)))
    hiding = torch.tensor([0.2 if cue.startswith(WORD) else 0.07 for cue in network.vocabulary.cues])
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.97), weight_decay=0.02, fused=True)
    network.train()
    for step, batch in enumerate(islice(_batches(sentences), max(steps - done, 0)), done + 1):
        rate = min((step - done) / _WARM_UP, 1, 1.4 * (1 - step / steps) + 0.01)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * rate
        loss = _loss(
            network, batch, [[cue_ids(word.form) for word in sentence] for sentence in batch], hiding
        )
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        show(step, loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            partial = checkpoint.with_suffix(".part")
            save_file({**network.state_dict(), "step": torch.tensor(step), "origin": origin}, partial)
            partial.replace(checkpoint)
    network.eval()


def _batches(sentences: Iterator[GoldSentence]) -> Iterator[list[GoldSentence]]:
    waiting: dict[int, list[GoldSentence]] = defaultdict(list)
    for sentence in sentences:
        waiting[len(sentence)].append(sentence)
        if len(waiting[len(sentence)]) * len(sentence) >= _BATCH_WORDS:
            yield waiting.pop(len(sentence))


def _loss(
    network: SyntaxNetwork, batch: list[GoldSentence], cues: list[list[list[int]]], hiding: Tensor
) -> Tensor:
    names = network.vocabulary
    words = [word for sentence in batch for word in sentence]
    heads = torch.tensor([word.head for word in words])
    scores = network(cues, hiding)

    def wrong(predicted: Tensor, known: Sequence[str], truths: list[str]) -> Tensor:
        ids = {name: at for at, name in enumerate(known)}
        # A label too rare to be in the vocabulary gets the index that the loss ignores.
        return cross_entropy(predicted.flatten(0, 1), torch.tensor([ids.get(each, -100) for each in truths]))

    relations = network.relations(scores, heads.view(len(batch), -1))
    return (
        cross_entropy(scores.arcs.flatten(0, 1), heads)
        + wrong(relations, names.relations, [word.deprel for word in words])
        + wrong(scores.upos, names.upos, [word.upos for word in words])
        + wrong(scores.languages, names.languages, [word.lang for word in words]) / 2
    )
