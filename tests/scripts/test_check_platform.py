import subprocess
import sys

import pytest

from check_platform import fault
from support.processes import ROOT


@pytest.mark.parametrize(
    ("platform", "named"),
    [
        (((3, 10), "Linux", "x86_64", "2.36"), "Python 3.11 to 3.14"),
        (((3, 15), "Linux", "x86_64", "2.36"), "Python 3.11 to 3.14"),
        (((3, 12), "Linux", "x86_64", "2.17"), "glibc 2.28"),
        (((3, 12), "Linux", "x86_64", ""), "glibc 2.28"),
        (((3, 12), "Linux", "armv7l", "2.36"), "arm64"),
        (((3, 12), "Darwin", "x86_64", "15.1"), "Apple silicon"),
        (((3, 12), "Darwin", "arm64", "13.6.1"), "macOS 14"),
        (((3, 12), "Windows", "AMD64", ""), "WSL"),
    ],
)
def test_a_platform_with_no_wheels_is_told_what_it_lacks(platform, named):
    assert named in fault(*platform)


def test_platforms_with_wheels_pass_and_so_does_this_one():
    assert fault((3, 14), "Darwin", "arm64", "14.0") is fault((3, 11), "Linux", "aarch64", "2.28") is None
    assert subprocess.run([sys.executable, ROOT / "scripts" / "check_platform.py"]).returncode == 0
