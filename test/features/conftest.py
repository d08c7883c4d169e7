import os
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "tools"))
from machine import Machine


@pytest.fixture
def programs(build):
    return build / "test/features"


@pytest.fixture
def machine(build, dpcpp, programs, tmp_path):
    """It has the denying layer, and no driver yet."""
    made = Machine(build, tmp_path.resolve())
    made.variables |= {
        "LD_LIBRARY_PATH": dpcpp / "lib",
        "OPENCL_LAYERS": programs / "libopencl_denying_layer.so",
        "POCL_CACHE_DIR": programs / "cache",
    }
    return made


def _install(machine, name, prefix):
    (icd,) = (prefix / "etc/OpenCL/vendors").glob(f"*{name}*.icd")
    machine.register(name, icd.read_text().strip())


@pytest.fixture
def intel_cpu(machine, dpcpp):
    _install(machine, "intel", dpcpp)


@pytest.fixture
def pocl(machine):
    _install(machine, "pocl", Path(os.environ["URCHIN_POCL_ROOT"]))
