from itertools import count
from pathlib import Path

import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode
from transformers import BertConfig, BertModel

from rolecast_pipeline.routes import CORE_STAGES
from speed.compose import local_services
from speed.limit import encoder_operations
from speed.shares import BusyClock
from support.processes import ROOT


def test_the_encoder_s_arithmetic_is_what_torch_counts():
    shape = {"hidden_size": 24, "intermediate_size": 40, "num_hidden_layers": 3, "num_attention_heads": 2}
    model = BertModel(BertConfig(**shape, vocab_size=8, attn_implementation="eager"), add_pooling_layer=False)
    with FlopCounterMode(display=False) as counter:
        model(torch.ones(1, 11, dtype=torch.long))
    assert encoder_operations(11, layers=3, width=24, inner=40) == counter.get_total_flops()


def test_nested_calls_are_timed_once_and_the_time_between_calls_is_not():
    clock = BusyClock(now=iter([0, 1, 2, 3, 100, 104]).__next__)
    inner = clock.timed(lambda: None)
    clock.timed(inner)()
    inner()
    assert clock.seconds == 7


@pytest.fixture
def services(tmp_path):
    return {each.name: each for each in local_services(ROOT / "docker-compose.yml", tmp_path, count(20_000))}


def test_the_worker_of_a_timed_job_reaches_every_french_stage_over_http(services):
    served = {each.url for each in services.values() if each.url}
    names = [f"ROLECAST_{stage.replace('-', '_').upper()}_URL" for stage in CORE_STAGES]
    assert {services["worker"].variables[name] for name in names} <= served
    assert all(each.url.rpartition(":")[2] in each.command for each in services.values() if each.url)


def test_a_timed_job_stays_on_the_loopback_and_in_its_folder(services, tmp_path):
    words = [word for each in services.values() for word in (*each.command, *each.variables.values())]
    assert [word for word in words if "0.0.0.0" in word or "${" in word] == []
    assert {word.split("/")[2].partition(":")[0] for word in words if "://" in word} == {"127.0.0.1"}
    assert Path(services["gateway"].variables["ROLECAST_DATA_DIR"]) == tmp_path
