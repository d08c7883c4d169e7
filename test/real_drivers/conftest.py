"""The drivers, GPUs, backends and runtimes that the tests on real drivers run over.

A test that takes `gpu`, `backend` or `target` runs once for each that the command line leaves.
"""

import os
from pathlib import Path

import pytest

import rusticl
from intel_gpu import BACKENDS, GPUS, Rig, Target


def pytest_addoption(parser):
    parser.addoption("--driver", choices=("intel-gpu", "rusticl"), help="only this driver")
    parser.addoption("--gpu", action="append", choices=GPUS, help="only this GPU")
    parser.addoption("--backend", action="append", choices=BACKENDS, help="only this backend")


def pytest_generate_tests(metafunc):
    for name, every in (("gpu", GPUS), ("backend", BACKENDS)):
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, metafunc.config.getoption(name, None) or every)


def pytest_collection_modifyitems(config, items):
    if driver := config.getoption("driver", None):
        items[:] = [
            each for each in items if ("mesa" in each.fixturenames) == (driver == "rusticl")
        ]


def _given(variable):
    if not os.environ.get(variable):
        pytest.skip("the tests on real drivers run through scripts/test-drivers")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def rig():
    folders = ("URCHIN_INTEL_GPU_ROOT", "URCHIN_BUILD_DIR", "URCHIN_DPCPP_ROOT")
    return Rig(*map(_given, folders))


@pytest.fixture(scope="session")
def mesa():
    """The rig of Mesa's rusticl."""
    folders = ("URCHIN_RUSTICL_ROOT", "URCHIN_BUILD_DIR", "URCHIN_DPCPP_ROOT")
    return rusticl.Rig(*map(_given, folders))


@pytest.fixture(scope="session")
def urchin():
    """The lib folder of the Urchin under test."""
    return _given("URCHIN_LIB_DIR")


@pytest.fixture(scope="session")
def intel(rig):
    """The lib folder of Intel's runtime."""
    return rig.dpcpp / "lib"


@pytest.fixture(scope="session")
def wheels():
    """Holds the folder wheels-RELEASE for each later release."""
    return _given("URCHIN_WHEELS_ROOT")


@pytest.fixture(params=["urchin", "intel"])
def runtime(request):
    """Each runtime's lib folder. What Intel's passes too is known to be a fair demand."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def target(gpu, backend):
    return Target(gpu, backend)


@pytest.fixture
def two_cards(gpu, backend):
    return Target(gpu, backend, cards=2)


@pytest.fixture
def two_tiles(pytestconfig, backend):
    if "pvc2" not in (pytestconfig.getoption("gpu", None) or GPUS):
        pytest.skip("only pvc2 has two tiles")
    return Target("pvc2", backend)


@pytest.fixture
def report(rig, urchin, intel):
    """Runs one of this folder's programs on Urchin and then on Intel's, and gives both outputs."""

    def run(target, command, variables=None):
        program = rig.build / "test/real_drivers" / command[0]
        for runtime in (urchin, intel):
            done = rig.launch(target, runtime, [program, *command[1:]], variables).run()
            assert done.returncode == 0, f"on {runtime}:\n{done.stderr}"
            yield done.stdout

    return run
