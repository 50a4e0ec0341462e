import torch
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from rolecast.evaluation.counts import Counts
from speed.accuracy import attachment
from speed.limit import encoder_operations


def test_the_encoder_s_arithmetic_is_what_torch_counts():
    layers = nn.Sequential(*(nn.TransformerEncoderLayer(24, 2, 40, batch_first=True) for _ in range(3)))

    # The counter does not see inside the CPU's fused attention.
    with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
        layers(torch.ones(1, 11, 24))

    assert encoder_operations(11, layers=3, width=24, inner=40) == counter.get_total_flops()


def test_a_contraction_left_whole_and_punctuation_cost_nothing():
    # "Parle du vent."
    verb, noun = (0, 5, None, "root"), (9, 13, 0, "obl")
    gold = [verb, (6, 8, 9, "case"), (6, 8, 9, "det"), noun, (13, 14, 0, "punct")]
    assert attachment(gold, [verb, (6, 8, 9, "case"), noun, (13, 14, 9, "punct")]) == Counts(2, 2, 2)
    assert attachment(gold, [verb, (9, 13, 0, "obj")]) == Counts(1, 2, 2)
