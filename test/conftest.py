"""What CTest tells the Python tests about the build. See urchin_pytest in CMakeLists.txt."""

import os
from pathlib import Path

import pytest


def _folder(variable):
    if not os.environ.get(variable):
        pytest.fail(f"{variable} is not set; run this test through ctest", pytrace=False)
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def build():
    return _folder("URCHIN_BUILD_DIR")


@pytest.fixture(scope="session")
def dpcpp():
    return _folder("URCHIN_DPCPP_ROOT")
