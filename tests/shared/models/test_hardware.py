"""Falling back to the CPU. No test machine has an old card, so torch is made to fail as it does on one."""

import logging
import warnings
from types import SimpleNamespace

import pytest
import torch

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_models import hardware

NO_KERNEL = "CUDA error: no kernel image is available for execution on the device"


@pytest.fixture
def card_without_kernels(monkeypatch):
    def fail(*_, device):
        warnings.warn("Found GPU0 GeForce GTX 1080 which is of compute capability (CC) 6.1.", stacklevel=1)
        raise torch.AcceleratorError(f"{NO_KERNEL}\nFor debugging consider passing CUDA_LAUNCH_BLOCKING=1")

    monkeypatch.setattr(hardware, "distributions", lambda name: [SimpleNamespace(version="2.13.0")])
    monkeypatch.setattr(hardware.shutil, "which", lambda program: f"/usr/bin/{program}")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    hardware._gpu_fault.cache_clear()
    yield
    hardware._gpu_fault.cache_clear()


def test_a_card_without_kernels_gives_way_to_the_cpu_in_one_line(card_without_kernels, caplog, recwarn):
    with caplog.at_level(logging.INFO, hardware.logger.name):
        assert [hardware.choose_device(Settings(device="auto")) for _ in range(2)] == ["cpu", "cpu"]
    assert caplog.messages == [f"Running on the CPU: torch cannot use a GPU ({NO_KERNEL})."]
    assert not recwarn.list


def test_a_stage_that_must_use_that_card_stops_with_the_cause(card_without_kernels):
    with pytest.raises(ModelError, match="no kernel image"):
        hardware.choose_device(Settings(device="cuda"))
