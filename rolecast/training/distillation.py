"""Teaches a small network of its own to answer as a model does, on unlabelled French."""

import copy
import json
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from rolecast.corpora.gold import Passage, plain_sentences
from rolecast.training.batches import Batch, Batcher
from rolecast.training.export import write_model, write_whole
from rolecast.training.imitation import Imitation
from rolecast.training.loop import Run, begin, optimise, schedule
from rolecast.training.variation import QUOTING, as_typed
from rolecast_core.errors import BadInput
from rolecast_formats.reading import read_records
from rolecast_models.discourse_labels import PASSAGE_WORDS
from rolecast_models.folder import Body, Lexicon, ModelFolder, Sizes
from rolecast_models.hub import fetch_encoder
from rolecast_models.networks.conversion import convert
from rolecast_models.networks.encoder import Encoder
from rolecast_models.networks.whole import Network, load_network
from rolecast_models.subwords import TOKENIZER, Subwords

_BATCH_CHARACTERS = {"cpu": 4_000, "cuda": 80_000}
_RATE = 2e-3
_LAYERS, _REACH, _HEAD_WIDTH = 4, 12, 32
_SIZES = Sizes(arc=128, relation=96, pair=128, memory=64)
_VOCABULARY = 30_000
_LONGEST_SENTENCE = 90
_WORD = re.compile(r"\w+'?|[^\w\s]")


def distil(run: Run) -> None:
    recipe, device = run.recipe, begin(run.recipe)
    corpora = [[each.text for each in read_records(path) if not each.error] for path in recipe.distil]
    folder, path = ModelFolder.open(recipe.start_from), fetch_encoder(recipe.encoder, recipe.revision)
    teacher = load_network(folder, path)
    words = Counter(word for text in chain(*corpora) for word in _WORD.findall(text.replace("’", "'")))
    kept = _write_tokenizer(path, words, run.output)
    teacher.encoder.pieces = _fixed(teacher.encoder.get_parameter("pieces.weight")[kept])
    student = _student(teacher, recipe.layers or _LAYERS, recipe.width)
    imitation = Imitation(teacher, student).to(device)
    lexicon = Lexicon(rolesets={"fr": folder.lexicon.rolesets["fr"]})
    batcher = Batcher(student.manifest, lexicon, subwords := Subwords(run.output))
    readings = [(each, recipe.epochs) for each in corpora]
    batches = schedule(readings, _size, _BATCH_CHARACTERS[device], recipe.seed)
    alike = defaultdict(list)
    for word in words:
        alike[_kind(word)].append(word)

    def arrays_of(texts: list[str], chance: random.Random) -> Batch:
        passages = (_varied(text, alike, chance) for text in texts)
        return batcher.unlabelled([as_typed(each, chance) for each in passages if each.sentences])

    def export() -> None:
        finished = copy.deepcopy(student).cpu().eval().requires_grad_(False)
        finished.encoder.pieces = _fixed(finished.encoder.pieces(torch.arange(len(kept))))
        finished.encoder.inner_layer = None
        convert(finished, subwords, run.output)
        write_model(student.manifest, lexicon, None, run.output)

    weights = {name: each for name, each in imitation.named_parameters() if each.requires_grad}
    optimise(run, weights, lambda name: _RATE, batches, arrays_of, imitation, export)


def _fixed(table: Tensor) -> nn.Module:
    return nn.Embedding(len(table), table.shape[1], _weight=table, _freeze=True)


def _write_tokenizer(encoder: Path, words: Counter[str], output: Path) -> list[int]:
    """Keeps the commonest pieces and every Latin character, and returns their former ids.

    Any text still encodes: other scripts become the unknown piece.
    """
    described = json.loads((encoder / TOKENIZER).read_bytes())
    if described["model"].get("type", "Unigram") != "Unigram":
        raise BadInput(
            f"Only an encoder with a Unigram tokenizer can be distilled, and {encoder} has another."
        )
    vocabulary, counts = described["model"]["vocab"], Counter[int]()
    spellings = {variant: count for word, count in words.items() for variant in (word.lower(), word)}
    tokenizer = Tokenizer.from_file(str(encoder / TOKENIZER))
    encoded = tokenizer.encode_batch_fast(list(spellings), add_special_tokens=False)
    for pieces, count in zip(encoded, spellings.values(), strict=True):
        counts.update(dict.fromkeys(pieces.ids, count))
    needed = {
        at for at, (piece, _) in enumerate(vocabulary) if len(piece.lstrip("▁")) < 2 and piece[-1] < "ɐ"
    }
    special = [each for each in described["added_tokens"] if each["id"] < 4]
    kept = sorted({0, 1, 2, 3, *needed, *(id_ for id_, _ in counts.most_common(_VOCABULARY))})
    described["model"]["vocab"], described["added_tokens"] = [vocabulary[at] for at in kept], special
    write_whole(output / TOKENIZER, json.dumps(described, ensure_ascii=False, separators=(",", ":")).encode())
    return kept


class _ReducedEmbedding(nn.Module):
    """The teacher's through a learnt projection, so that a rare piece starts from what the teacher knows."""

    def __init__(self, teachers: Tensor, width: int) -> None:
        super().__init__()
        self.teachers = nn.Buffer((teachers - teachers.mean(0)) / teachers.std(0), persistent=False)
        self.reduce, self.own = nn.Linear(teachers.shape[1], width), nn.Embedding(len(teachers), width)
        nn.init.zeros_(self.own.weight)

    def forward(self, ids: Tensor) -> Tensor:
        vectors: Tensor = self.reduce(self.teachers[ids]) + self.own(ids) * 2
        return vectors


def _student(teacher: Network, layers: int, width: int) -> Network:
    if width % _HEAD_WIDTH:
        raise BadInput(f"--width must be a multiple of {_HEAD_WIDTH}.")
    pieces = teacher.encoder.get_parameter("pieces.weight")
    body = Body(vocabulary=len(pieces), heads=width // _HEAD_WIDTH, inner=3 * width, reach=_REACH)
    manifest = teacher.manifest.uncalibrated().model_copy(
        update={"body": body, "layers": layers, "width": width, "sizes": _SIZES, "inner_layer": None}
        | {"languages": ("fr",), "french_roles": False, "rolesets": (), "lead_in": False}
    )
    encoder = Encoder(width, layers, body, inner_layer=layers * 2 // 3)
    encoder.pieces = _ReducedEmbedding(pieces, width)
    nn.init.normal_(encoder.places.weight, std=0.02)
    # Each head starts by looking at one neighbour or another, which random weights are slow to find.
    offsets, heads = torch.arange(-_REACH, _REACH + 1)[:, None], torch.arange(body.heads)
    encoder.nearness.weight.data = -(offsets - (1 - heads % 2 * 2)).abs() * 1.5 * 0.4 ** (heads // 2)
    table = torch.from_numpy(teacher.roleset_table(teacher.manifest.roles_prefix("fr"))).float()
    return Network(manifest, encoder, lambda: _fixed(table))


def _size(text: str) -> tuple[int, int]:
    """Texts of several sentences go together, since the discourse heads pad to the longest."""
    return len(text) // 400 * 1000 + max(map(len, re.split(r"[.!?]\s", text))), len(text)


def _kind(word: str) -> str:
    """Words of a kind can stand in for each other: names, and long words with one ending."""
    if len(word) < 4 or not word.isalpha():
        return ""
    return "name" if word.istitle() else word[-3:] if len(word) > 6 and word.islower() else ""


def _varied(text: str, alike: dict[str, list[str]], chance: random.Random) -> Passage:
    """The teacher labels whatever comes of it, so rare words and quotations can be made as needed."""

    def swapped(word: re.Match[str]) -> str:
        kind = _kind(word[0])
        share = 0.25 if kind == "name" and text[max(word.start() - 2, 0)].islower() else 0.06
        return chance.choice(alike[kind]) if kind and alike[kind] and chance.random() < share else word[0]

    varied = re.sub(r"\w{4,}", swapped, text) if chance.random() < 0.5 else text
    if len(text) < 300 and alike["name"] and chance.random() < 0.06:
        before, after = chance.choice(QUOTING)
        name = " ".join(chance.choices(alike["name"], k=chance.randint(1, 2)))
        varied = (before + varied + after).replace("NAME", name)
    sentences, size = [], 0
    for sentence in plain_sentences(varied, "fr"):
        sentences.append(replace(sentence, words=sentence.words[:_LONGEST_SENTENCE]))
        if (size := size + len(sentence.words)) > PASSAGE_WORDS:
            break
    return Passage(tuple(sentences))
