"""What the figures were measured on. Linux only: it reads /proc."""

import os
import platform
from importlib.metadata import version
from pathlib import Path

from rolecast_core.document import Frozen

_INSTRUCTIONS = (
    "avx2",
    "avx512f",
    "avx_vnni",
    "avx512_vnni",
    "avx512_bf16",
    "amx_int8",
    "asimddp",
    "i8mm",
    "bf16",
)
_LIBRARIES = ("torch", "onnxruntime", "transformers")


class Machine(Frozen):
    processor: str
    cpus: int
    instructions: list[str]
    memory_gigabytes: float
    load_before: float
    versions: dict[str, str]

    def __str__(self) -> str:
        versions = ", ".join(f"{name} {number}" for name, number in self.versions.items())
        return (
            f"{self.processor} ({', '.join(self.instructions)}); CPUs used: {self.cpus}; "
            f"{self.memory_gigabytes:.0f} GB of memory; load average before the run: {self.load_before:.1f}; "
            f"{versions}"
        )


def this_machine() -> Machine:
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    cpu = {name.strip(): value.strip() for name, _, value in lines}
    flags = (cpu.get("flags") or cpu.get("Features", "")).split()
    return Machine(
        processor=cpu.get("model name", platform.machine()),
        cpus=len(os.sched_getaffinity(0)),
        instructions=[name for name in _INSTRUCTIONS if name in flags],
        memory_gigabytes=os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9,
        load_before=os.getloadavg()[0],
        versions={"Python": platform.python_version()} | {name: version(name) for name in _LIBRARIES},
    )
