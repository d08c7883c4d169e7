"""`urchin info`, which is also `urinfo`."""

import json
import re

import pytest


@pytest.fixture(autouse=True)
def two_platforms(machine):
    machine.add_device("first")
    machine.add_device("second")


def listing(machine, *words, **variables):
    result = machine.run("info", "--json", *words, **variables)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def devices(data):
    adapters = [each for each in data["adapters"] if each["backend"] == "opencl"]
    return [d for each in adapters for platform in each["platforms"] for d in platform["devices"]]


def test_text(machine):
    text = machine.run("info").stdout
    assert "  UR_LAYER_PARAMETER_VALIDATION\n" in text
    assert f"Adapter opencl ({machine.build}/lib/libur_adapter_opencl.so.0)\n" in text
    assert "(OpenCL 3.0 fake)\n    [opencl:cpu][opencl:1] Fake CPU [1.0]\n" in text
    assert "UR_DEVICE_INFO" not in text
    assert "\x1b" not in text


def test_urinfo_is_the_same(machine):
    result = machine.run("--json", command="urinfo")
    assert json.loads(result.stdout) == listing(machine)


@pytest.mark.parametrize("words", [["urinfo"], ["urchin", "info"], ["urchin", "doctor"]])
def test_help_has_examples(machine, words):
    assert "Examples:\n  urchin " in machine.run(*words[1:], "--help", command=words[0]).stdout


@pytest.mark.parametrize(
    ("selector", "ids"),
    [
        (None, ["opencl:0", "opencl:1"]),
        ("opencl:1", ["opencl:1"]),
        ("!opencl:0", ["opencl:1"]),
        ("opencl:gpu", []),
        ("opencl:0.*", []),
        ("cuda:*", []),
    ],
)
def test_selector(machine, selector, ids):
    machine.variables["ONEAPI_DEVICE_SELECTOR"] = selector
    assert [each["id"] for each in devices(listing(machine))] == ids
    assert len(devices(listing(machine, "--ignore-device-selector"))) == 2


def test_a_selector_in_the_config_file(machine):
    machine.variables["URCHIN_CONFIG"] = config = machine.root / "config"
    config.write_text("ONEAPI_DEVICE_SELECTOR=cuda:*\n")
    assert devices(listing(machine)) == []
    assert len(devices(listing(machine, "--ignore-device-selector"))) == 2
    machine.doctor().broken("Filters", "selector", "'cuda:*' excludes every", remedy="unset")


def test_a_malformed_selector(machine):
    machine.variables["ONEAPI_DEVICE_SELECTOR"] = "opencl:0x"
    result = machine.run("info")
    assert (result.returncode, result.stdout) == (2, "")
    assert "'0x' is not a device" in result.stderr
    assert len(devices(listing(machine, "--ignore-device-selector"))) == 2


def test_no_device_points_to_doctor(machine):
    assert "urchin doctor" in machine.run("info", OCL_ICD_VENDORS=machine.lib).stdout


def test_verbose_shows_every_query(machine):
    header = (machine.build / "generated/include/ur_api.h").read_text()
    queries = set(re.findall(r"(UR_(?:ADAPTER|PLATFORM|DEVICE)_INFO_(?!FORCE_)\w+) = ", header))
    text = machine.run("info", "--verbose").stdout
    assert set(re.findall(r"^ +(UR_\w+): ", text, re.MULTILINE)) == queries
    assert "UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES: {64, 64, 64}\n" in text
    assert "UR_DEVICE_INFO_UUID: unsupported\n" in text


def test_verbose_json_keeps_types(machine):
    expected = {
        "UR_DEVICE_INFO_TYPE": "UR_DEVICE_TYPE_CPU",
        "UR_DEVICE_INFO_DRIVER_VERSION": "1.0",
        "UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE": 1 << 20,
        "UR_DEVICE_INFO_AVAILABLE": True,
        "UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES": [64, 64, 64],
        "UR_DEVICE_INFO_UUID": None,
    }
    answers = devices(listing(machine, "--verbose"))[0]["queries"]
    assert {name: answers[name] for name in expected} == expected


def test_a_trace_stays_out_of_the_json(machine):
    machine.add_device()
    result = machine.run("info", "--json", SYCL_UR_TRACE="-1")
    assert json.loads(result.stdout)["adapters"]
    assert "---> urAdapterGet" in result.stderr
