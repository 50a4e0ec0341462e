import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support.installs import locked
from support.processes import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
IMAGES = ["gateway", "worker", "projector", "models", "conversion"]


def named(line):
    return canonicalize_name(Requirement(line).name)


def group(name):
    return {
        package
        for entry in PYPROJECT["dependency-groups"][name]
        for package in (group(entry["include-group"]) if isinstance(entry, dict) else [named(entry)])
    }


def test_a_lock_holds_only_exact_versions_and_no_address():
    lines = [line for lock in (ROOT / "locks").iterdir() for line in lock.read_text().splitlines()]
    assert lines
    assert [line for line in lines if not re.fullmatch(r"[\w-]+==[\w.]+( ; [^/]+)?", line)] == []


def test_the_lock_satisfies_the_project_and_its_extras():
    project, pins = PYPROJECT["project"], locked("rolecast")
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    for requirement in map(Requirement, project["dependencies"] + extras):
        [pin] = pins[canonicalize_name(requirement.name)].specifier
        assert pin.version in requirement.specifier


@pytest.mark.parametrize("image", [*IMAGES, "stance"])
def test_an_image_gets_its_whole_group_at_the_tested_versions(image):
    pins, tested = locked(image), locked("dev")
    assert group(image) <= set(pins)
    assert {name: pin.specifier for name, pin in pins.items()} == {
        name: tested[name].specifier for name in pins
    }


def test_a_plain_install_has_what_every_image_has():
    plain = set(map(named, PYPROJECT["project"]["dependencies"]))
    assert {package for image in IMAGES for package in group(image)} <= plain
