"""A converted graph and its weights as one file, and how to open it."""

import onnxruntime

from rolecast_models.engine import session_options

FARTHEST = 512
"""Tokens that are further apart count as this far."""
MATRICES = "matrices"
"""The name under which a graph asks for its large weights."""
_LENGTH_BYTES = 8


def bundled(graph: bytes, matrices: bytearray) -> bytes:
    """Inside the graph, the weights would be copied twice more at every start."""
    return b"".join([len(graph).to_bytes(_LENGTH_BYTES), graph, matrices])


def open_session(bundle: bytes, threads: int) -> onnxruntime.InferenceSession:
    """Several threads may run it at once, and Python goes on meanwhile."""
    end = _LENGTH_BYTES + int.from_bytes(bundle[:_LENGTH_BYTES])
    graph, matrices = bundle[_LENGTH_BYTES:end], memoryview(bundle)[end:]
    options = session_options(threads)
    options.add_external_initializers_from_files_in_memory([MATRICES], [matrices], [len(matrices)])
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    # Falling back to another provider would read the bundle again, and by then it is gone.
    session.disable_fallback()
    return session
