"""Runs a network's graphs with ONNX Runtime, in int8 on the CPU."""

import os
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime

from rolecast_core.errors import ModelError
from rolecast_models.feeds import Array


class Engine(Protocol):
    """Several threads may run it at once, and Python goes on meanwhile."""

    batch_pieces: int
    fills_batches: bool

    def run(self, graph: str, *inputs: Array) -> list[Array]:
        """A graph is a method of one of the networks, named as in "syntax.analyse"."""

    def roleset_table(self, prefix: str) -> Array:
        """A vector for each roleset of the frame files."""


def session_options(threads: int) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.enable_mem_pattern = threads, False
    # Fusions could change the arithmetic, and looking for them only delays the start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # A thread that spins while it waits takes a core from another batch.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


class OnnxEngine:
    """It opens a graph when it is first run, so a stage that is sent encodings never holds the encoder."""

    batch_pieces, fills_batches = 768, False

    def __init__(self, graphs: Path, threads: int) -> None:
        self._graphs, self._threads = graphs, threads
        self._session = cache(self._open)

    def _open(self, graph: str, _process: int) -> onnxruntime.InferenceSession:
        """A forked process opens its own if it has threads, which do not survive a fork."""
        is_encoder = graph.startswith("encoder")
        options = session_options(self._threads if is_encoder else 1)
        # The encoder's buffers are large and of a bounded size, so keeping them saves a fifth of its time.
        options.enable_cpu_mem_arena = is_encoder
        path = self._graphs / f"{graph}.onnx"
        try:
            return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower class.
            raise ModelError(f"Cannot load {path}: {error}") from error

    def run(self, graph: str, *inputs: Array) -> list[Array]:
        named = {f"input{at}": each for at, each in enumerate(inputs)}
        outputs: list[Array] = self._session(graph, os.getpid() if self._threads > 1 else 0).run(None, named)
        return outputs

    def roleset_table(self, prefix: str) -> Array:
        table: Array = np.load(self._graphs / f"{prefix}.npy")
        return table
