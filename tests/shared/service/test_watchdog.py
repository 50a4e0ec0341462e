import subprocess
import sys

from support.processes import PATIENCE, environment

PROGRAM = """
from functools import cached_property
import re, time
from rolecast_service.watchdog import WatchedStage
from rolecast_core.stages import TranslationRequest

class Backtracking:
    @cached_property
    def models(self):
        time.sleep(1.2)

    def __call__(self, batch):
        return [re.fullmatch("(a+)+b", item.text) for item in batch]

stage = WatchedStage(Backtracking())
for text in ("ab", "a" * 100):
    print("next", flush=True)
    stage([TranslationRequest(text=text)])
"""


def test_a_stage_that_hangs_with_the_gil_ends_its_process_but_one_that_loads_slowly_does_not():
    ended = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        env=environment({"ROLECAST_STAGE_TIMEOUT_SECONDS": 1}),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert (ended.returncode, ended.stdout) == (1, "next\nnext\n")
    assert "fullmatch" in ended.stderr
    assert "aaa" not in ended.stderr
