"""Our ur_api.h against the one that DPC++ installs: nothing missing, extra or different."""

import pytest

import c_header


@pytest.fixture(scope="module")
def ours(dpcpp, build, tmp_path_factory):
    header = build / "generated/include/ur_api.h"
    return c_header.facts(dpcpp, header, tmp_path_factory.mktemp("ours"))


@pytest.fixture(scope="module")
def intels(dpcpp, tmp_path_factory):
    return c_header.facts(dpcpp, dpcpp / "include/ur_api.h", tmp_path_factory.mktemp("intel"))


@pytest.mark.parametrize(
    "topic", ["macros", "enums", "enumerators", "typedefs", "records", "packs", "functions"]
)
def test_same(ours, intels, topic):
    assert intels[topic]
    assert ours[topic] == intels[topic]


def test_every_function_was_seen(intels):
    assert sum(name.startswith("ur") for name in intels["functions"]) == 221
