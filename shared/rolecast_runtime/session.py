"""Runs a graph."""

import onnxruntime


def open_session(graph: bytes, threads: int) -> onnxruntime.InferenceSession:
    """Several threads may run it at once, and Python goes on meanwhile."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Fusions could change the arithmetic, and looking for them only delays the start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    # A thread that spins while it waits takes a core from another batch.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    # It would keep a second copy of the weights, for falling back to another provider.
    session.disable_fallback()
    session._model_bytes = None
    return session
