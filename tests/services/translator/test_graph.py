import numpy as np
import torch
from torch import nn

from rolecast_translator.graph import Graph
from rolecast_translator.session import open_session


def in_int8(linear, samples):
    graph = Graph({linear: samples})
    session = open_session(graph.serialised(graph.linear(graph.input("rows", np.float32, 2), linear)), 1)
    return lambda rows: torch.from_numpy(session.run(None, {"rows": rows.numpy()})[0])


def layer_and_rows():
    torch.manual_seed(0)
    return nn.Linear(256, 64).requires_grad_(False), torch.randn(40, 256)


def test_a_huge_channel_does_not_drown_the_others():
    linear, rows = layer_and_rows()
    rows[:, 7] += 500

    error = in_int8(linear, rows[:20])(rows[20:]) - linear(rows[20:])

    assert error.std() < 0.03 * linear(rows).std(dim=0).mean()


def test_the_largest_weights_and_inputs_do_not_saturate():
    linear, _ = layer_and_rows()
    linear.weight.fill_(1)
    samples = torch.stack([torch.ones(256), -torch.ones(256)])

    assert torch.allclose(in_int8(linear, samples)(samples), linear(samples), rtol=0.02)


def test_a_row_comes_out_the_same_beside_far_larger_ones():
    linear, rows = layer_and_rows()
    multiply = in_int8(linear, rows)

    assert torch.equal(multiply(torch.cat([rows[:1], rows * 1000]))[:1], multiply(rows[:1]))
