"""What runs a translation model. Decoding is greedy: a beam multiplies the cost of the dearest stage."""

import ctypes
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import distributions
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

import ctranslate2
from safetensors.numpy import load

from rolecast_core.settings import Settings
from rolecast_models.hardware import lane_count, model_threads, thread_count
from rolecast_models.session import open_session
from rolecast_translator.models import TranslationModel, quiet_transformers
from rolecast_translator.t5 import Int8T5, Shape
from rolecast_translator.vocabulary import T5Vocabulary, Vocabulary

if TYPE_CHECKING:
    from rolecast_translator.t5_conversion import Conversion

Engine = Callable[[Sequence[list[str]], Sequence[int]], list[list[str]]]
"""From sources, and the most tokens for each one's translation, to the translations' tokens."""

_BATCH_TOKENS = {"cpu": 1600, "cuda": 8000}
_CUBLAS = "libcublas.so.12"


def open_engine(model: TranslationModel, vocabulary: Vocabulary, settings: Settings) -> Engine:
    """Flan-T5 overflows in float16, so every precision but float32 means int8 here, on a GPU too."""
    device, is_int8 = _device(settings), settings.precision != "float32"
    is_flan = model.config["model_type"] == "t5" and model.config.get("feed_forward_proj") == "gated-gelu"
    if isinstance(vocabulary, T5Vocabulary) and is_flan and is_int8 and device == "cpu":
        return _int8_t5(model, vocabulary, model_threads(settings))
    return _ctranslate(model, device, is_int8, settings)


def _int8_t5(model: TranslationModel, vocabulary: T5Vocabulary, threads: int) -> Engine:
    @cache
    def conversion() -> "Conversion":
        quiet_transformers()
        from rolecast_translator.t5_conversion import Conversion

        return Conversion(model.path, model.prompt)

    words = load(model.converted("embeddings", lambda: conversion().embeddings()))["words"]
    reader = model.converted("reader", lambda: conversion().reader())
    step = model.converted("step", lambda: conversion().step())
    conversion.cache_clear()
    t5 = Int8T5(Shape.of(model.config), words, open_session(reader, threads), open_session(step, threads))
    return lambda sources, limits: [
        vocabulary.spelt(ids) for ids in t5([vocabulary.ids(tokens) for tokens in sources], limits)
    ]


def _ctranslate(model: TranslationModel, device: str, is_int8: bool, settings: Settings) -> Engine:
    precision = "int8_float32" if is_int8 else "float32"
    with ZipFile(BytesIO(model.converted(precision, lambda: _archive(model.path, precision)))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    lanes = lane_count(settings) if device == "cpu" else 1
    translator = ctranslate2.Translator(
        model.name,
        device=device,
        compute_type=precision,
        inter_threads=lanes,
        intra_threads=thread_count(settings) // lanes,
        files=files,
    )

    def translate(sources: Sequence[list[str]], limits: Sequence[int]) -> list[list[str]]:
        results = translator.translate_batch(
            sources,
            beam_size=1,
            batch_type="tokens",
            max_batch_size=_BATCH_TOKENS[device],
            max_input_length=0,
            max_decoding_length=max(limits),
            return_end_token=True,
        )
        return [result.hypotheses[0][:limit] for result, limit in zip(results, limits, strict=True)]

    return translate


def _archive(source: Path, precision: str) -> bytes:
    quiet_transformers()
    packed = BytesIO()
    with tempfile.TemporaryDirectory() as folder, ZipFile(packed, "w") as archive:
        ctranslate2.converters.TransformersConverter(str(source)).convert(
            folder, quantization=precision, force=True
        )
        for file in Path(folder).iterdir():
            archive.write(file, file.name)
    return packed.getvalue()


def _device(settings: Settings) -> str:
    """CTranslate2 needs CUDA 12's cuBLAS, which torch does not bring and the loader does not find."""
    if settings.device == "cpu" or not ctranslate2.get_cuda_device_count():
        return "cuda" if settings.device == "cuda" else "cpu"
    packaged = [
        str(file.locate())
        for package in distributions(name="nvidia-cublas-cu12")
        for file in package.files or ()
        if file.name == _CUBLAS
    ]
    try:
        ctypes.CDLL(packaged[0] if packaged else _CUBLAS)
    except OSError:
        if settings.device == "cuda":
            raise
        return "cpu"
    return "cuda"
