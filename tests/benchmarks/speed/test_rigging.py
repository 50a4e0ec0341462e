import torch
from torch.utils.flop_counter import FlopCounterMode
from transformers import BertConfig, BertModel

from rolecast.evaluation.counts import Counts
from speed.accuracy import attachment
from speed.limit import encoder_operations


def test_the_encoder_s_arithmetic_is_what_torch_counts():
    shape = {"hidden_size": 24, "intermediate_size": 40, "num_hidden_layers": 3, "num_attention_heads": 2}
    model = BertModel(BertConfig(**shape, vocab_size=8, attn_implementation="eager"), add_pooling_layer=False)
    with FlopCounterMode(display=False) as counter:
        model(torch.ones(1, 11, dtype=torch.long))
    assert encoder_operations(11, layers=3, width=24, inner=40) == counter.get_total_flops()


def test_a_contraction_left_whole_and_punctuation_cost_nothing():
    # "Parle du vent."
    verb, noun = (0, 5, None, "root"), (9, 13, 0, "obl")
    gold = [verb, (6, 8, 9, "case"), (6, 8, 9, "det"), noun, (13, 14, 0, "punct")]
    assert attachment(gold, [verb, (6, 8, 9, "case"), noun, (13, 14, 9, "punct")]) == Counts(2, 2, 2)
    assert attachment(gold, [verb, (9, 13, 0, "obj")]) == Counts(1, 2, 2)
