"""Stops an install at once where the locked dependencies publish no wheels. Any Python 3 can run it."""

import platform
import sys


def _numbers(version):
    return tuple(int(part) for part in version.split(".")[:2] if part.isdigit())


def fault(python, system, machine, version):
    """`version` is that of macOS, or of glibc on Linux."""
    if not (3, 11) <= python <= (3, 14):
        return "Python 3.11 to 3.14: name one, as in `make PYTHON=python3.13`"
    if system == "Darwin":
        fits = machine == "arm64" and _numbers(version) >= (14,)
        return None if fits else "macOS 14 or later and a Python for Apple silicon: here, use Docker Compose"
    if system == "Linux":
        fits = machine in ("x86_64", "aarch64") and _numbers(version) >= (2, 28)
        return None if fits else "x86-64 or arm64 with glibc 2.28 or later"
    return "Linux or macOS for `make`: on Windows, use WSL, Docker Compose or pip"


if __name__ == "__main__":
    version = platform.mac_ver()[0] or platform.libc_ver()[1]
    needed = fault(sys.version_info[:2], platform.system(), platform.machine(), version)
    sys.exit(needed and "Rolecast needs " + needed + ".")
