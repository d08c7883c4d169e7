"""With no usable driver the adapter has no platform, and the log and the doctor say why."""

import itertools
import re
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[2] / "tools"))
from machine import Machine, as_logged


@pytest.fixture
def machine(build, tmp_path):
    made = Machine(build, tmp_path.resolve())
    made.variables["LD_LIBRARY_PATH"] = build / "test/drivers/cuda"
    return made


def test_a_kernel_runs_on_each_gpu(machine):
    report = machine.doctor()
    assert report.working == ["cuda:0", "cuda:1"]
    report.find("CUDA", "ok", "job", "cuda:1", "ran a kernel")
    assert "<CUDA>" not in machine.log("warning")


@pytest.mark.parametrize(
    ("variables", "quirks"),
    [
        ({}, None),
        ({"CUDA_STAND_IN_VERSION": "12090"}, None),
        ({"CUDA_STAND_IN_VERSION": "12080"}, "neverMoveChildGraphs"),
        (
            {"CUDA_STAND_IN_CONCURRENT_MANAGED": "0"},
            "replaySharedUsmTransfers, ignoreSharedUsmHints",
        ),
    ],
)
def test_the_log_names_the_quirks_of_each_gpu(machine, variables, quirks):
    logged = re.findall(r"driver quirks of (GPU \d): (.*)", machine.log(**variables))
    assert logged == ([("GPU 0", quirks), ("GPU 1", quirks)] if quirks else [])


@pytest.mark.parametrize(
    ("variables", "words", "remedy"),
    [
        ({"CUDA_STAND_IN_INIT_RESULT": "34"}, "the toolkit's stub", "LD_LIBRARY_PATH"),
        ({"CUDA_STAND_IN_INIT_RESULT": "803"}, "SYSTEM_DRIVER_MISMATCH", "reboot"),
        ({"CUDA_STAND_IN_VERSION": "11080"}, "is for CUDA 11.8", "upgrade"),
        ({"CUDA_STAND_IN_DEVICES": "0"}, "CUDA_ERROR_NO_DEVICE", "hardware"),
        ({"CUDA_VISIBLE_DEVICES": "7"}, "CUDA_VISIBLE_DEVICES is '7'", "unset"),
    ],
)
def test_an_unusable_driver(machine, variables, words, remedy):
    report = machine.doctor(**variables)
    assert report.working == []
    assert len(report.findings("CUDA", "broken")) == 1
    finding = report.broken("CUDA", "driver", words, remedy=remedy)
    assert as_logged(finding) in machine.log(**variables)


def test_the_reason_is_a_warning_only_where_cuda_is_all_that_is_wanted(machine):
    machine.add_device()
    machine.variables["CUDA_STAND_IN_DEVICES"] = "0"
    assert "NO_DEVICE" in machine.log("warning", ONEAPI_DEVICE_SELECTOR="cuda:*")
    assert "NO_DEVICE" not in machine.log("warning", ONEAPI_DEVICE_SELECTOR="cuda:*;opencl:*")
    assert "NO_DEVICE" not in machine.log("warning")


def test_a_driver_that_cannot_be_loaded(machine):
    (machine.lib / "libcuda.so.1").write_text("not a library")
    log = machine.log(LD_LIBRARY_PATH=machine.lib)
    assert any("<CUDA>" in line and "libcuda.so.1" in line for line in log.splitlines())
    report = machine.doctor(LD_LIBRARY_PATH=machine.lib)
    assert report.sections["CUDA"]["first_broken_link"] == "vendor loader"


def test_no_driver(machine):
    if "cuda:0" in machine.doctor(LD_LIBRARY_PATH=None).working:
        pytest.skip("this machine has NVIDIA's driver")
    assert "NVIDIA's driver is not installed" in machine.log(LD_LIBRARY_PATH=None)
    machine.doctor(LD_LIBRARY_PATH=None).find("CUDA", "absent", "vendor loader", remedy="install")


def test_each_call_of_discovery_fails_in_turn(machine):
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        void cudaStandInFailNth(unsigned long, int);
        const char* cudaStandInFailedFunction(void);
        __attribute__((constructor)) static void arm(void) {
          cudaStandInFailNth(atoi(getenv("NTH")), 999);
        }
        __attribute__((destructor)) static void tell(void) {
          fprintf(stderr, "hit:%s", cudaStandInFailedFunction());
        }"""
    driver = machine.build / "test/drivers/cuda/libcuda.so.1"
    machine.variables |= {
        "LD_PRELOAD": machine.library("arm.so", source, driver),
        "UR_LOG_CUDA": "info",
        "CUDA_STAND_IN_DEVICES": "1",
    }
    hit = set()
    for nth in itertools.count(1):
        result = machine.run("info", "--verbose", NTH=str(nth))
        assert result.returncode in (0, 1), result.stderr
        log, function = result.stderr.rsplit("hit:", 1)
        if not function:
            break
        hit.add(function)
        assert re.search(f"{function} (returned|gave) CUDA_ERROR_UNKNOWN", log), (nth, function)
    names = "Get GetCount GetName GetUuid GetPCIBusId TotalMem GetAttribute PrimaryCtxRetain"
    assert hit >= {"cuInit", "cuDriverGetVersion", *(f"cuDevice{name}" for name in names.split())}


@pytest.mark.parametrize("name", ["UR_CUDA_MAX_LOCAL_MEM_SIZE", "SYCL_PI_CUDA_MAX_LOCAL_MEM_SIZE"])
def test_the_limit_on_local_memory(machine, name):
    assert "232448" in machine.run("info", "--verbose").stdout
    lowered = machine.run("info", "--verbose", **{name: "12345"}).stdout
    assert "12345" in lowered
    assert "232448" not in lowered
    assert "232448" in machine.run("info", "--verbose", **{name: "99999999"}).stdout


@pytest.mark.parametrize(("selector", "warned_at"), [("*:*", "memory"), ("cuda:*", "queue")])
def test_a_gpu_without_kernels_is_a_warning_once_it_is_used(machine, selector, warned_at):
    source = """
        #include <stdio.h>
        #include <ur_api.h>
        int main(void) {
          ur_adapter_handle_t adapter; ur_platform_handle_t platform; ur_device_handle_t device;
          ur_context_handle_t context; ur_queue_handle_t queue; void* memory; uint32_t chosen;
          const ur_device_binary_t spirv = {.pDeviceTargetSpec = UR_DEVICE_BINARY_TARGET_SPIRV64};
          urLoaderInit(0, 0);
          urAdapterGet(1, &adapter, 0);
          urPlatformGet(adapter, 1, &platform, 0);
          urDeviceGet(platform, UR_DEVICE_TYPE_GPU, 1, &device, 0);
          urDeviceSelectBinary(device, &spirv, 1, &chosen);
          urContextCreate(1, &device, 0, &context);
          fputs("queue", stderr);
          urQueueCreate(context, device, 0, &queue);
          fputs("memory", stderr);
          return urUSMDeviceAlloc(context, device, 0, 0, 8, &memory);
        }"""
    flags = f"-I{machine.build}/generated/include", machine.build / "lib/libur_loader.so.0"
    variables = {"UR_ADAPTERS_FORCE_LOAD": "cuda", "ONEAPI_DEVICE_SELECTOR": selector}
    result = machine.run("run", machine.compile("app", source, *flags), **variables)
    assert result.returncode == 0
    assert re.findall(r"(queue|memory)<CUDA>.*has no kernels", result.stderr) == [warned_at]
