"""On each macOS, the newest OpenCV that pyproject.toml allows has a wheel, so that pip does not compile it."""

import tomllib

import pytest
from packaging.requirements import Requirement

from .support import ROOT

# The oldest macOS that each release's wheels are for, as their names on PyPI give it.
OLDEST_MACOS = {
    "4.10.0.84": {"arm64": 11, "x86_64": 12},
    "4.11.0.86": {"arm64": 13, "x86_64": 13},
    "4.12.0.88": {"arm64": 13, "x86_64": 13},
    "4.13.0.92": {"arm64": 13, "x86_64": 14},
    "4.14.0.94": {"arm64": 13, "x86_64": 14},
    "5.0.0.93": {"arm64": 13, "x86_64": 14},
    "5.1.0.95": {"arm64": 15, "x86_64": 15},
}


@pytest.mark.parametrize("machine", ["arm64", "x86_64"])
@pytest.mark.parametrize("macos", [12, 13, 14, 15])
def test_pip_takes_the_newest_opencv_that_has_a_wheel(macos, machine):
    declared = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    system = {"platform_machine": machine, "platform_version": f"Darwin Kernel Version {macos + 9}.6.0: root:xnu"}
    allowed = list(OLDEST_MACOS)
    for each in declared:
        if each.name == "opencv-python-headless" and (each.marker is None or each.marker.evaluate(system)):
            allowed = list(each.specifier.filter(allowed))
    assert allowed == [release for release, oldest in OLDEST_MACOS.items() if oldest[machine] <= macos]
