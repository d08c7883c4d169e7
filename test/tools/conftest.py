import pytest

from machine import Machine


@pytest.fixture
def machine(build, tmp_path):
    return Machine(build, tmp_path.resolve())
